package dev.molt.internal.core.session;

import dev.molt.internal.core.input.InputDemand;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.keys.PadNames;
import java.util.Set;
import java.util.function.Consumer;

/** Posts the events of a window or a gamepad to a session, whichever toolkit they come from. Safe on any thread. */
public final class WindowFeed {
    private static final Set<String> TIME_KEYS = Set.of("page-up", "page-down", "home", "end");

    private final Session session;
    private final InputDemand demand;

    public WindowFeed(Session session) {
        this.session = session;
        demand = session.world().input().demand();
    }

    /**
     * Whether the window should use this press to move through the history, instead of passing it to the game. The time
     * keys are Page Up, Page Down, Home and End. If a game that is playing live reads one of them, the game gets it,
     * unless Ctrl is down.
     */
    public boolean isTimeKey(String key, boolean withCtrl) {
        return TIME_KEYS.contains(key) && (withCtrl || !isPlayingLive() || !demand.readsKey(key));
    }

    /** Whether this press switches fullscreen on or off: Alt+Enter, or F11 unless the game reads that key. */
    public boolean isFullscreenKey(String key, boolean withAlt) {
        return key.equals("enter") ? withAlt : key.equals("f11") && !(isPlayingLive() && demand.readsKey(key));
    }

    /** Whether the game is playing live and reads the mouse wheel, so that the editor should not zoom with it. */
    public boolean wantsWheel() {
        return isPlayingLive() && demand.readsWheel();
    }

    /**
     * Whether the game currently reads typed text. Only then should a window turn on the system's input methods, which
     * swallow keys to compose text.
     */
    public boolean wantsText() {
        return session.state() != PlayState.STOPPED && demand.readsText();
    }

    /**
     * Passes a key press to the game. While the game is stopped the press is ignored, as keys are then meant for the
     * editor.
     *
     * @param mayTakeOver whether the press may interrupt the playback of a recording, and switch to live input. Pass
     *     false for a shortcut such as Alt+Tab, so that the user can switch to the code editor during a playback
     */
    public void press(String key, boolean mayTakeOver) {
        if (session.state() == PlayState.STOPPED) {
            return;
        }
        if (mayTakeOver && KeyNames.isGameKey(key)) {
            post(input -> input.key(key, true));
        } else {
            post(input -> input.noteKey(key, true));
        }
    }

    public void release(String key) {
        post(input -> input.noteKey(key, false));
    }

    /**
     * Releases all keys and mouse buttons, as their real release events will go to another window. Gamepad buttons stay
     * as they are, because their events still arrive.
     */
    public void focusLost() {
        post(input -> KeyNames.KEYBOARD_AND_MOUSE.forEach(key -> input.noteKey(key, false)));
    }

    /** Moves the mouse to a point in the view's pixels. */
    public void moveMouse(float x, float y) {
        post(input -> input.moveMouse(x, y));
    }

    public void turnWheel(float notches) {
        postIfPlaying(input -> input.turnWheel(notches));
    }

    /**
     * Passes typed text to the game, but only if the game reads text. Otherwise the auto-repeat of each held letter
     * would fill the recording.
     */
    public void type(String text) {
        if (wantsText()) {
            postIfPlaying(input -> input.type(text));
        }
    }

    public void plug(int pad, boolean connected) {
        post(input -> input.noteKey(PadNames.connection(pad), connected));
    }

    public void axis(String name, float value) {
        post(input -> input.axis(name, value));
    }

    private boolean isPlayingLive() {
        return session.state() == PlayState.PLAYING && demand.isLive();
    }

    /**
     * Posts an event that accumulates, such as typed text, and drops it unless the game is playing. Otherwise all such
     * events of a pause would arrive at once when it ends. The state is checked on the game thread, as a key press just
     * before this event may resume the game.
     */
    private void postIfPlaying(Consumer<RealInput> change) {
        post(input -> {
            if (session.state() == PlayState.PLAYING) {
                change.accept(input);
            }
        });
    }

    private void post(Consumer<RealInput> change) {
        session.mailbox().post(() -> {
            change.accept(session.realInput());
            return true;
        });
    }
}
