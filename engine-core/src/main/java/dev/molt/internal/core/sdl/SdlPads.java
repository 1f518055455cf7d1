package dev.molt.internal.core.sdl;

import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.WindowFeed;
import java.util.Arrays;
import org.lwjgl.sdl.SDLError;
import org.lwjgl.sdl.SDLEvents;
import org.lwjgl.sdl.SDLGamepad;
import org.lwjgl.sdl.SDLInit;
import org.lwjgl.sdl.SDL_Event;
import org.lwjgl.sdl.SDL_GamepadAxisEvent;
import org.lwjgl.sdl.SDL_GamepadButtonEvent;

/**
 * Feeds SDL's gamepads to a session, and makes them rumble. A pad gets the lowest free number, and keeps it until it is
 * unplugged. The methods are synchronized because the game thread asks for rumble while another may handle the events.
 */
final class SdlPads implements AutoCloseable {
    /**
     * A stick's or trigger's position is rounded to this many steps between rest and full deflection. A thumb cannot
     * hold a stick more exactly, and the sensor's noise would otherwise be recorded as input in every frame.
     */
    private static final float STEPS = 128;

    private static final int FULL_RUMBLE = 0xFFFF;

    private final Session session;
    private final WindowFeed feed;
    private final boolean started;

    /**
     * SDL's handle for each gamepad, indexed by the pad's number, which starts at 1. It is 0 where no pad is plugged
     * in.
     */
    private final long[] handles = new long[PadNames.MAX_PADS + 1];

    /**
     * Starts SDL's gamepads, or logs why it cannot. SDL then sends an event for each pad that is already plugged in.
     */
    SdlPads(Session session) {
        this.session = session;
        feed = new WindowFeed(session);
        started = SDLInit.SDL_InitSubSystem(SDLInit.SDL_INIT_GAMEPAD);
        if (started) {
            session.world().input().onRumble(this::rumble);
        } else {
            session.world().log().warn("Gamepads will not work, as SDL cannot start them: " + SDLError.SDL_GetError());
        }
    }

    boolean isStarted() {
        return started;
    }

    synchronized boolean isAnyPlugged() {
        return Arrays.stream(handles).anyMatch(handle -> handle != 0);
    }

    /** Passes a gamepad event to the session. Other events are ignored. */
    synchronized void handle(SDL_Event event) {
        switch (event.type()) {
            case SDLEvents.SDL_EVENT_GAMEPAD_ADDED -> plugIn(event.gdevice().which());
            case SDLEvents.SDL_EVENT_GAMEPAD_REMOVED ->
                unplug(numberOf(event.gdevice().which()));
            case SDLEvents.SDL_EVENT_GAMEPAD_BUTTON_DOWN, SDLEvents.SDL_EVENT_GAMEPAD_BUTTON_UP ->
                button(event.gbutton());
            case SDLEvents.SDL_EVENT_GAMEPAD_AXIS_MOTION -> axis(event.gaxis());
            default -> {}
        }
    }

    @Override
    public synchronized void close() {
        for (int pad = 1; pad < handles.length; pad++) {
            unplug(pad);
        }
        if (started) {
            SDLInit.SDL_QuitSubSystem(SDLInit.SDL_INIT_GAMEPAD);
        }
    }

    private void plugIn(int device) {
        int pad = numberWithHandle(0);
        if (pad > 0 && numberOf(device) == 0) {
            handles[pad] = SDLGamepad.SDL_OpenGamepad(device);
            if (handles[pad] != 0) {
                SDLGamepad.SDL_SetGamepadPlayerIndex(handles[pad], pad - 1);
                feed.plug(pad, true);
            }
        }
    }

    private void unplug(int pad) {
        if (handles[pad] != 0) {
            SDLGamepad.SDL_CloseGamepad(handles[pad]);
            handles[pad] = 0;
            feed.plug(pad, false);
        }
    }

    private void button(SDL_GamepadButtonEvent event) {
        int pad = numberOf(event.which());
        if (pad > 0 && event.button() < PadNames.BUTTON_PARTS.size()) {
            String key = PadNames.name(pad, PadNames.BUTTON_PARTS.get(event.button()));
            if (event.down()) {
                feed.press(key, true);
            } else {
                feed.release(key);
            }
        }
    }

    private void axis(SDL_GamepadAxisEvent event) {
        int pad = numberOf(event.which());
        int axis = event.axis();
        if (pad == 0 || axis >= PadNames.AXIS_PARTS.size()) {
            return;
        }
        float value = scaled(event.value());
        if (PadNames.isStick(axis)) {
            // A stick's dead zone is a circle, so a move along one axis changes the value of the other too.
            int otherAxis = axis ^ 1;
            float other = scaled(SDLGamepad.SDL_GetGamepadAxis(handles[pad], otherAxis));
            double distance = Math.hypot(value, other);
            send(pad, axis, value, distance);
            send(pad, otherAxis, other, distance);
        } else {
            send(pad, axis, Math.max(0, value), value);
        }
    }

    /**
     * Sends an axis's value to the session, with the dead zone applied. {@code distance} is how far the stick or
     * trigger is from rest. It is rescaled to be 0 at the dead zone's edge and 1 at full deflection.
     */
    private void send(int pad, int axis, float value, double distance) {
        double deadZone = session.world().context().settings().input().deadZone();
        double stretched =
                distance <= deadZone ? 0 : value / distance * Math.min(1, (distance - deadZone) / (1 - deadZone));
        feed.axis(PadNames.name(pad, PadNames.AXIS_PARTS.get(axis)), Math.round(stretched * STEPS) / STEPS);
    }

    private synchronized void rumble(int pad, double strength, double seconds) {
        if (handles[pad] != 0) {
            // SDL takes a duration of 0 to mean "without end".
            int millis = (int) Math.ceil(seconds * 1000);
            short speed = (short) (millis == 0 ? 0 : Math.round(strength * FULL_RUMBLE));
            SDLGamepad.SDL_RumbleGamepad(handles[pad], speed, speed, millis);
        }
    }

    /** Returns the number of the pad that has this id in SDL, or 0. */
    private int numberOf(int device) {
        long handle = SDLGamepad.SDL_GetGamepadFromID(device);
        return handle == 0 ? 0 : numberWithHandle(handle);
    }

    private int numberWithHandle(long handle) {
        for (int pad = 1; pad < handles.length; pad++) {
            if (handles[pad] == handle) {
                return pad;
            }
        }
        return 0;
    }

    private static float scaled(short position) {
        return Math.max(-1, position / (float) Short.MAX_VALUE);
    }
}
