package dev.molt.internal.core.sdl;

import dev.molt.internal.core.display.SdlServices;
import dev.molt.internal.core.display.WindowUse;
import org.lwjgl.BufferUtils;
import org.lwjgl.sdl.SDLEvents;
import org.lwjgl.sdl.SDL_Event;

/** The GPU window's loop. Its thread sleeps until SDL has an event, or the game thread a picture. */
final class SdlWindow implements SdlServices.GpuWindow {
    /**
     * How long the window's loop waits for an event at most. It sets how often the window is redrawn while the game is
     * stopped or paused.
     */
    private static final int IDLE_MILLIS = 100;

    private final SdlScreen screen;
    private final SDL_Event wakeUp = newEvent().type(SDLEvents.SDL_EVENT_USER);
    private volatile boolean ending;

    SdlWindow(SdlScreen screen) {
        this.screen = screen;
    }

    @Override
    public void run(WindowUse use) {
        SDL_Event event = newEvent();
        try (SdlGameView view = new SdlGameView(screen, use, this::wake)) {
            while (!ending) {
                try {
                    boolean hasEvent = SDLEvents.SDL_WaitEventTimeout(event, IDLE_MILLIS);
                    for (; hasEvent; hasEvent = SDLEvents.SDL_PollEvent(event)) {
                        view.handle(event);
                    }
                    view.update();
                } catch (OutOfMemoryError full) {
                    // A script has filled the heap. The engine survives that, so the window must too: try again in the
                    // next iteration.
                }
            }
        }
    }

    @Override
    public void end() {
        ending = true;
        wake();
    }

    @Override
    public void close() {
        screen.close();
    }

    /**
     * Wakes the window's loop, from any thread. It is synchronized because SDL writes a timestamp into the shared
     * event.
     */
    private synchronized void wake() {
        SDLEvents.SDL_PushEvent(wakeUp);
    }

    private static SDL_Event newEvent() {
        return new SDL_Event(BufferUtils.createByteBuffer(SDL_Event.SIZEOF));
    }
}
