package dev.molt.host;

import static java.util.Objects.requireNonNull;

import dev.molt.World;
import dev.molt.internal.core.replay.ReplayEngine;
import dev.molt.internal.core.session.TestEngine;

/** Drives one world on the caller's thread. */
public interface Engine extends AutoCloseable {
    /**
     * For a project's tests: an engine that is playing an empty world, with the project's scripts, scenes and settings.
     * What a script throws is thrown on from the engine's call, once the frame has ended, and so fails the test.
     */
    static Engine forTest() {
        return TestEngine.open(null);
    }

    /** As {@link #forTest()}, playing {@code scenes/NAME.json}. */
    static Engine forTest(String scene) {
        return TestEngine.open(requireNonNull(scene, "scene"));
    }

    /**
     * As {@link #forTest()}, playing at the end of {@code replays/NAME.json}. A property that differs from the replay's is
     * only warned of. A replay that holds commands is refused.
     */
    static Engine forReplay(String name) {
        return ReplayEngine.open(requireNonNull(name, "name"));
    }

    World world();

    /** Begins play, or resumes it. Beginning resets the world's frame, time and random generator. */
    void play();

    /** Lands waiting reloads, then runs one frame of {@code dt} seconds if the world is playing. */
    void tick(float dt);

    /** Plays, then runs that many frames at the project's tick rate. */
    void step(int frames);

    /** Ends play, and rebuilds the scene as it was when play began. */
    void stop();

    /** Presses or releases a key, as {@link dev.molt.Input} names it, from the next frame on. */
    void key(String name, boolean down);

    /** Ends play and removes every actor, with the usual hooks. May be repeated. */
    @Override
    void close();
}
