package dev.molt.internal.core.session;

import dev.molt.internal.core.world.LiveWorld;

/** Stands between a session and its world's frames, to record them or to follow a recording. For the game thread. */
public interface Playback {
    /** Runs frames, and keeps nothing. */
    Playback LIVE = new Playback() {};

    /** Play has ended, if there was any, and a scene is about to be built. */
    default void beforeScene() {}

    /** The world is at frame 0. */
    default void playBegan() {}

    default void runFrame(LiveWorld world, float dt) {
        world.runFrame(dt);
    }

    /** A person has pressed a key or asked to play. That drops a recorded future. Returns whether the game was following a recording. */
    default boolean takeOver() {
        return false;
    }
}
