package dev.molt;

import dev.molt.audio.Audio;
import dev.molt.hook.ActorIndex;
import dev.molt.storage.Storage;
import dev.molt.window.Window;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** All actors of one game, and its clock. Only Molt implements this interface, and a release may add methods. */
public interface World {
    Actor spawn(String name);

    /** Adds the actors of {@code scenes/NAME.json} with fresh ids, and returns the first one without a parent. */
    Actor instantiate(String scene);

    /** As {@link #instantiate(String)}, moved so that the returned actor is at x, y before any hook runs. */
    Actor instantiate(String scene, float x, float y);

    /**
     * As {@link #instantiate(String)}. {@code setUp} gets the returned actor once all properties are loaded, before any
     * hook runs.
     */
    Actor instantiate(String scene, Consumer<Actor> setUp);

    /** The oldest actor of that name, or null. */
    @Nullable
    Actor find(String name);

    /** The oldest component of that class, subclass or interface, or null. */
    <T> @Nullable T first(Class<T> type);

    /** A snapshot of the components of that class, subclass or interface, in creation order. */
    <T> List<T> all(Class<T> type);

    /**
     * Returns the world's {@link ActorIndex} of that class, after bringing it up to date. If there is none,
     * {@code create} makes it. An index is a cache, which the history and replays do not store. Molt may drop it at any
     * time, as at a reload, so call this method at each use, and do not keep the result in a field.
     */
    <T extends ActorIndex> T index(Class<T> type, Function<World, T> create);

    /**
     * Replaces the actors by that scene's at the frame's end. Static fields keep their values. A bad scene throws at
     * once.
     */
    void loadScene(String scene);

    /**
     * Pauses or resumes the game, from the next frame on. While it is paused, a component runs only if its
     * {@link Component#runsWhilePaused} returns true.
     */
    void setPaused(boolean paused);

    boolean paused();

    /** Ends play at the frame's end. */
    void quit();

    /** Frames completed since play began. */
    long frame();

    /** The sum of the {@code dt} of all completed frames that were not paused, in seconds. */
    double time();

    /**
     * From the next frame on, multiplies {@code dt}, and with it timers, lerpers, animations and {@link #time}. 0.5 is
     * slow motion. At 0, frames still run, with a {@code dt} of 0. It lasts through {@link #loadScene}, and returns to
     * 1 when play stops. Sound keeps its speed.
     *
     * @throws MoltException unless it is from 0 to 100
     */
    void setTimeScale(double factor);

    double timeScale();

    /** The world's generator, seeded anew when play begins. */
    Random random();

    /** Returns the world's camera, whose position and zoom are reset when play stops. */
    Camera camera();

    /** The view's width and height in pixels. Under {@link Window.Scaling#EXPAND} it may change between frames. */
    Vector2fc viewSize();

    Window window();

    /** The object of that type that the host game gave when it opened the project. It throws if there is none. */
    <T> T host(Class<T> type);

    /**
     * Whether Molt is repeating this frame or hook only to reach another frame, as when a rewind restores an earlier
     * snapshot and runs forward from there. While this is true, skip effects outside the world, such as a host's rumble
     * or an achievement. Do not let the game's state depend on it.
     */
    boolean catchingUp();

    /** The content of {@code assets/NAME}. */
    byte[] asset(String name);

    Audio audio();

    /**
     * Returns the storage for saved games. A built game keeps them in the player's data folder. During development they
     * are under {@code .molt/}, and in tests and replays only in memory.
     */
    Storage storage();

    /**
     * Puts a warning into the engine's log. The same text is not repeated until an asset changes or a scene is opened.
     */
    void warn(String message);
}
