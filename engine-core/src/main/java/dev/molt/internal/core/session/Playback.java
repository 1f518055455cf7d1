package dev.molt.internal.core.session;

import dev.molt.internal.core.world.LiveWorld;

/**
 * Runs the frames on behalf of a {@link Session}, so that they can be recorded, or fed from a recording. The history
 * implements it. Call it only on the game thread.
 */
public interface Playback {
    /** The playback that runs each frame with live input, and records nothing. */
    Playback LIVE = new Playback() {};

    /** Called just before the world is cleared, either to open another scene or to shut down. */
    default void beforeClear() {}

    /** Called when the world has been cleared, just before a scene is built. */
    default void beforeScene() {}

    /** Called when play begins, with the world at frame 0. */
    default void playBegan() {}

    default void runFrame(LiveWorld world, float dt) {
        world.runFrame(dt);
    }

    /**
     * Applies a change to the world that a saved file has caused.
     *
     * @param subject what has changed, such as "assets". If it changes twice between two frames, only the later change
     *     needs to be recorded
     */
    default void fileChanged(String subject, Runnable change) {
        change.run();
    }

    /** Called when a prefab, scene or asset may have been saved, even one that the world does not use just now. */
    default void filesSaved() {}

    /**
     * Switches to live input, because the user has pressed a key or asked to play. The rest of the recording is
     * discarded. Returns whether the game was following a recording.
     */
    default boolean takeOver() {
        return false;
    }
}
