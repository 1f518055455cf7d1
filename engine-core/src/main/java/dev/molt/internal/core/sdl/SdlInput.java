package dev.molt.internal.core.sdl;

import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.WindowFeed;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.joml.Vector2f;
import org.lwjgl.sdl.SDLEvents;
import org.lwjgl.sdl.SDLKeyboard;
import org.lwjgl.sdl.SDL_Event;
import org.lwjgl.sdl.SDL_KeyboardEvent;
import org.lwjgl.sdl.SDL_MouseButtonEvent;

/**
 * Turns the events of an SDL window and of the gamepads into a session's input. Use it on the thread that polls SDL's
 * events. The input goes through the session's mailbox, so the polling thread need not be the game thread.
 */
public final class SdlInput implements AutoCloseable {
    /** The names of the mouse buttons, in SDL's order. SDL's button 1 is at index 0. */
    private static final List<String> BUTTONS =
            List.of("mouse-left", "mouse-middle", "mouse-right", "mouse-back", "mouse-forward");

    private final WindowFeed feed;
    private final Supplier<ViewTransform> transform;
    private final SdlPads pads;

    /**
     * Creates the input, and starts SDL's gamepad support. If that cannot start, a warning is logged, and the keyboard
     * and mouse still work.
     *
     * @param transform says how the view lies in the window, in the units of SDL's mouse events
     */
    public SdlInput(Session session, Supplier<ViewTransform> transform) {
        this.transform = transform;
        feed = new WindowFeed(session);
        pads = new SdlPads(session);
    }

    /** Passes a keyboard, mouse or gamepad event to the session. Other events are ignored. */
    public void handle(SDL_Event event) {
        switch (event.type()) {
            case SDLEvents.SDL_EVENT_KEY_DOWN, SDLEvents.SDL_EVENT_KEY_UP -> key(event.key());
            case SDLEvents.SDL_EVENT_TEXT_INPUT ->
                feed.type(Objects.requireNonNullElse(event.text().textString(), ""));
            case SDLEvents.SDL_EVENT_MOUSE_MOTION ->
                moveMouse(event.motion().x(), event.motion().y());
            case SDLEvents.SDL_EVENT_MOUSE_BUTTON_DOWN, SDLEvents.SDL_EVENT_MOUSE_BUTTON_UP -> button(event.button());
            case SDLEvents.SDL_EVENT_MOUSE_WHEEL -> feed.turnWheel(event.wheel().y());
            case SDLEvents.SDL_EVENT_WINDOW_FOCUS_LOST -> feed.focusLost();
            default -> pads.handle(event);
        }
    }

    /**
     * Turns SDL's text input on for the window while the game reads typed text, and off otherwise. Call it in each
     * frame, or the game gets no text.
     */
    public void updateTextInput(long window) {
        boolean wanted = feed.wantsText();
        if (wanted == SDLKeyboard.SDL_TextInputActive(window)) {
            return;
        }
        if (wanted) {
            SDLKeyboard.SDL_StartTextInput(window);
        } else {
            SDLKeyboard.SDL_StopTextInput(window);
        }
    }

    /** Closes the gamepads. Call it before {@code SDL_Quit}. */
    @Override
    public void close() {
        pads.close();
    }

    private void key(SDL_KeyboardEvent event) {
        String key = SdlKeys.nameOf(event);
        if (key != null && event.down()) {
            feed.press(key, !event.repeat() && !SdlKeys.isShortcut(event));
        } else if (key != null) {
            feed.release(key);
        }
    }

    private void button(SDL_MouseButtonEvent event) {
        moveMouse(event.x(), event.y());
        int index = event.button() - 1;
        if (index < 0 || index >= BUTTONS.size()) {
            return;
        }
        if (event.down()) {
            feed.press(BUTTONS.get(index), false);
        } else {
            feed.release(BUTTONS.get(index));
        }
    }

    private void moveMouse(float x, float y) {
        Vector2f inView = transform.get().toView(x, y);
        feed.moveMouse(inView.x, inView.y);
    }
}
