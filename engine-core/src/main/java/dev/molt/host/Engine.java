package dev.molt.host;

import static java.util.Objects.requireNonNull;

import dev.molt.World;
import dev.molt.internal.core.replay.ReplayEngine;
import dev.molt.internal.core.session.SessionEngine;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.core.shipped.ShippedEngine;
import java.util.List;

/** Drives one world on the caller's thread. Only Molt implements this interface, and a release may add methods. */
public interface Engine extends AutoCloseable {
    /**
     * For a project's tests: an engine that is playing an empty world, with the project's scripts, scenes and settings.
     * If a script throws, {@link #step} or {@link #tick} rethrows that once the frame has ended, which fails the test.
     */
    static Engine forTest() {
        return new SessionEngine(TestEngine.open(null));
    }

    /** As {@link #forTest()}, playing {@code scenes/NAME.json}. */
    static Engine forTest(String scene) {
        return new SessionEngine(TestEngine.open(requireNonNull(scene, "scene")));
    }

    /**
     * As {@link #forTest()}, but first plays {@code replays/NAME.json} to its end, so that the test goes on from there.
     * A property whose value differs from the replay's gives only a warning. It throws if the replay holds commands.
     *
     * <p>In classes that Maven or an IDE has compiled, Molt cannot make the clock, hash order or static fields
     * repeatable. If the scripts depend on one of those and the replay then plays differently, this method throws too.
     */
    static Engine forReplay(String name) {
        return new SessionEngine(ReplayEngine.open(requireNonNull(name, "name")));
    }

    /**
     * The game that {@code molt build --library} wrote, whose jar must be on the class path. The engine is stopped,
     * with the first scene open. Messages go to standard error.
     *
     * @param hostObjects what scripts can ask for with {@link World#host}
     * @throws IllegalArgumentException if the class path has no such game, or several
     */
    static Engine openBuilt(Object... hostObjects) {
        return new SessionEngine(ShippedEngine.open(List.of(hostObjects)));
    }

    World world();

    /** Begins play, or resumes it. Beginning resets the world's frame, time and random generator. */
    void play();

    /** Pauses until the next {@link #play}. A stopped engine stays stopped. */
    void pause();

    /**
     * Applies pending reloads and commands, then runs one frame of {@code dt} seconds if the world is playing. If the
     * {@code speed} command has changed the game's speed, one call may run several frames, or none.
     */
    void tick(float dt);

    /** Plays, then runs that many frames at the project's tick rate. */
    void step(int frames);

    /** Ends play, and rebuilds the scene as it was when play began. The scripts' static fields begin afresh. */
    void stop();

    /**
     * Presses or releases a key or button, as {@link dev.molt.Input} names it, from the next frame on. Repeating a call
     * is harmless. The key {@code "pad-connected"} plugs the first gamepad in or out, and {@code "pad2-connected"} the
     * second.
     */
    void key(String name, boolean down);

    /** Moves the mouse from the next frame on, to a point in the view's pixels from its top left corner. */
    void mouse(float x, float y);

    /**
     * Moves a stick to a value from -1 to 1, or a trigger to one from 0 to 1, from the next frame on. Scripts get
     * exactly that value, so a host applies its own dead zone.
     */
    void axis(String name, float value);

    /** Turns the wheel for the next frame. Positive notches are away from the user. */
    void wheel(float notches);

    /** Types text for the next frame. Control characters are dropped, and no key is pressed. */
    void type(String text);

    /**
     * Sets the listener through which the host makes its gamepads vibrate. Without one, a script's
     * {@link dev.molt.Input#rumble} does nothing.
     */
    void onRumble(RumbleListener listener);

    /**
     * Reports the size of the area that shows the game. Under {@link dev.molt.window.Window.Scaling#EXPAND}, the view
     * takes that shape from the next frame on. A size of zero, as a minimized window has, is ignored.
     */
    void resize(int width, int height);

    /**
     * Draws the components on the back end, back to front, whether or not the world is playing. Clearing the picture
     * and clipping it to the view are left to the host.
     */
    void draw(RenderBackend<?> backend);

    /** Ends play and removes every actor, with the usual hooks. A second call does nothing. */
    @Override
    void close();
}
