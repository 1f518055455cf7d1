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
     * Sets the action that runs when the user presses a game key or a pad's button, or pushes a stick, while the game
     * is paused and is not following a recording. Any thread may call this.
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
