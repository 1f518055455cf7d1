package dev.molt.internal.core.session;

import dev.molt.internal.core.world.LiveWorld;

/** Stands between a session and its world's frames, to record them or to follow a recording. For the game thread. */
public interface Playback {
    /** Runs frames, and keeps nothing. */
    Playback LIVE = new Playback() {};

    /** The world is about to be cleared, for another scene or for good. */
    default void beforeClear() {}

    /** Play has ended, if there was any, and a scene is about to be built. */
    default void beforeScene() {}

    /** The world is at frame 0. */
    default void playBegan() {}

    default void runFrame(LiveWorld world, float dt) {
        world.runFrame(dt);
    }

    /**
     * Runs a change to the world that a saved file has caused.
     *
     * @param subject names what has changed. Of two changes with one subject between two frames, the later does the work of both
     */
    default void fileChanged(String subject, Runnable change) {
        change.run();
    }

    /** A person has pressed a key or asked to play. That drops a recorded future. Returns whether the game was following a recording. */
    default boolean takeOver() {
        return false;
    }
}
