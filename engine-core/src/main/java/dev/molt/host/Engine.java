package dev.molt.host;

import static java.util.Objects.requireNonNull;

import dev.molt.Canvas;
import dev.molt.World;
import dev.molt.internal.core.replay.ReplayEngine;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.core.shipped.ShippedEngine;
import java.util.List;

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

    /**
     * The game that {@code molt build --library} wrote, whose jar must be on the class path. The engine is stopped, with the
     * first scene open. Messages go to standard error.
     *
     * @param hostObjects what scripts can ask for with {@link World#host}
     * @throws IllegalArgumentException if the class path has no such game, or several
     */
    static Engine openBuilt(Object... hostObjects) {
        return ShippedEngine.open(List.of(hostObjects));
    }

    World world();

    /** Begins play, or resumes it. Beginning resets the world's frame, time and random generator. */
    void play();

    /** Holds play until the next {@link #play}. A stopped engine stays stopped. */
    default void pause() {
        throw new UnsupportedOperationException("This engine cannot pause.");
    }

    /**
     * Lands waiting reloads and commands, then runs one frame of {@code dt} seconds if the world is playing. After the command
     * {@code speed}, it runs more or fewer.
     */
    void tick(float dt);

    /** Plays, then runs that many frames at the project's tick rate. */
    void step(int frames);

    /** Ends play, and rebuilds the scene as it was when play began. Statics begin afresh only with hot reloading; otherwise they last. */
    void stop();

    /** Presses or releases a key or mouse button, as {@link dev.molt.Input} names it, from the next frame on. It may be repeated. */
    void key(String name, boolean down);

    /** Moves the mouse from the next frame on, to a point in the view's pixels from its top left corner. */
    default void mouse(float x, float y) {
        throw new UnsupportedOperationException("This engine has no mouse.");
    }

    /**
     * Has the components draw, back to front, whether or not the world is playing. The canvas gets the view's pixels, with the
     * actors' transforms and the camera applied, unless it is a {@link TransformingCanvas}. Its {@code screen} and
     * {@code camera} are never called, and it is neither cleared nor clipped.
     */
    default void draw(Canvas canvas) {
        throw new UnsupportedOperationException("This engine cannot draw.");
    }

    /** Ends play and removes every actor, with the usual hooks. May be repeated. */
    @Override
    void close();
}
