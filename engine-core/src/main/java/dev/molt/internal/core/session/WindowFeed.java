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
     * Whether a window with time keys should take this press for itself, and not pass it on. A live game that reads one
     * of these keys gets it, and the time key then needs Ctrl.
     */
    public boolean isTimeKey(String key, boolean withCtrl) {
        return TIME_KEYS.contains(key) && (withCtrl || !isPlayingLive() || !demand.readsKey(key));
    }

    /** Whether this press switches fullscreen on or off: Alt+Enter, or F11 unless the game reads that key. */
    public boolean isFullscreenKey(String key, boolean withAlt) {
        return key.equals("enter") ? withAlt : key.equals("f11") && !(isPlayingLive() && demand.readsKey(key));
    }

    /** Whether the wheel is the game's just now, so that the editor should not zoom with it. */
    public boolean wantsWheel() {
        return isPlayingLive() && demand.readsWheel();
    }

    /**
     * Whether the game takes text just now. Only then should a window turn on the system's input methods, which swallow
     * keys to compose text.
     */
    public boolean wantsText() {
        return session.state() != PlayState.STOPPED && demand.readsText();
    }

    /**
     * Presses a key. That is ignored while the game is stopped, as it is then meant for the editor.
     *
     * @param mayTakeOver whether a game key interrupts a playback. A shortcut should not, so that a person can switch
     *     to the code editor while a loop runs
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

    /** Releases the keyboard and the mouse, whose real release events will go to another window. A pad's still arrive. */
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

    /** Passes on text if the game takes any. Otherwise each held letter would fill the recording with its repeats. */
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
