package dev.molt.internal.core.session;

import java.util.ArrayList;
import java.util.List;

/** The callbacks through which windows and editors follow a session. They run on the game thread. */
public final class SessionEvents {
    private final List<Runnable> rebuildListeners = new ArrayList<>();
    private Runnable afterStop = () -> {};
    private volatile Runnable afterFrame = () -> {};
    private volatile Runnable onGameKey = () -> {};
    private Runnable onQuit;

    SessionEvents(Runnable onQuit) {
        this.onQuit = onQuit;
    }

    /** Adds a listener that runs at each stop, when the scene has been rebuilt exactly as it was before play. */
    public void afterRebuild(Runnable listener) {
        rebuildListeners.add(listener);
    }

    /** Sets the action that runs at each stop, after the {@link #afterRebuild} listeners. It may change the scene. */
    public void afterStop(Runnable action) {
        afterStop = action;
    }

    /** Sets what draws the world after each frame. Safe on any thread. */
    public void afterFrame(Runnable action) {
        afterFrame = action;
    }

    /**
     * Sets what runs when a game key, a pad's button or a pushed stick finds the game paused, with no recording to take over from. Safe on any
     * thread.
     */
    public void onGameKey(Runnable action) {
        onGameKey = action;
    }

    /** Sets what happens when a script calls {@code world().quit()}. By default, play stops. */
    public void onQuit(Runnable action) {
        onQuit = action;
    }

    /** Draws the world as it is now. Call it after a change that no frame made, such as a jump in time. */
    public void redraw() {
        afterFrame.run();
    }

    void stopped() {
        rebuildListeners.forEach(Runnable::run);
        afterStop.run();
    }

    void gameKey() {
        onGameKey.run();
    }

    void quit() {
        onQuit.run();
    }
}
