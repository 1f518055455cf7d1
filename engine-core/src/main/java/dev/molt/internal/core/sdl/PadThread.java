package dev.molt.internal.core.sdl;

import dev.molt.internal.core.session.Session;
import org.lwjgl.sdl.SDLEvents;
import org.lwjgl.sdl.SDLHints;
import org.lwjgl.sdl.SDL_Event;

/**
 * Polls the gamepads through SDL on a thread of its own. AWT and Swing windows need this, as AWT has no gamepad events.
 */
public final class PadThread {
    private static final int POLL_MILLIS = 4;

    /** The pause between polls while no pad is plugged in, so that an idle editor stays idle. */
    private static final int SEARCH_MILLIS = 250;

    private PadThread() {}

    /** Starts a thread that ends with the session. Where SDL cannot be loaded, it logs one warning instead. */
    public static void start(Session session) {
        Thread thread = new Thread(
                () -> {
                    try {
                        poll(session);
                    } catch (LinkageError missing) {
                        session.world().log().warn("Gamepads will not work, as SDL cannot be loaded: " + missing);
                    } catch (InterruptedException ended) {
                        Thread.currentThread().interrupt();
                    }
                },
                "molt-gamepads");
        thread.setDaemon(true);
        // A new thread inherits its creator's context class loader. If that were a script's loader, this thread would
        // keep it from being unloaded.
        thread.setContextClassLoader(PadThread.class.getClassLoader());
        thread.start();
    }

    private static void poll(Session session) throws InterruptedException {
        // SDL would otherwise turn Ctrl-C into one of its own events.
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        try (SdlPads pads = new SdlPads(session);
                SDL_Event event = SDL_Event.calloc()) {
            while (pads.isStarted() && !session.isClosed()) {
                while (SDLEvents.SDL_PollEvent(event)) {
                    pads.handle(event);
                }
                Thread.sleep(pads.isAnyPlugged() ? POLL_MILLIS : SEARCH_MILLIS);
            }
        }
    }
}
