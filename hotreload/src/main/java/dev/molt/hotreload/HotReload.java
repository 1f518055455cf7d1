package dev.molt.hotreload;

import static java.util.Objects.requireNonNull;

import dev.molt.hook.AssetListener;
import dev.molt.host.Engine;
import dev.molt.internal.control.host.HostOptions;
import dev.molt.internal.control.host.HostedEngine;
import dev.molt.internal.core.project.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens projects for a host game. */
public final class HotReload {
    private HotReload() {}

    /**
     * Compiles the project, opens its first scene and watches its scripts. The game is stopped at first: call
     * {@link Engine#play}, and then call {@link Engine#tick} from your game loop. Each tick begins by applying the
     * reloads that are ready. Use the engine from one thread. Scripts see the classes of the calling thread's context
     * class loader, and messages go to standard error.
     *
     * @param hostObjects what scripts can ask for with {@link dev.molt.World#host}
     * @throws IllegalArgumentException if there is no such folder, or molt.json or the scene cannot be loaded
     */
    public static Engine open(Path project, Object... hostObjects) {
        return builder(project).hostObjects(hostObjects).open();
    }

    /** As {@link #open}, with options. */
    public static Builder builder(Path project) {
        return new Builder(requireNonNull(project, "project"));
    }

    /** The options of an engine that is about to be opened. */
    public static final class Builder {
        private final Path project;
        private final List<Object> hostObjects = new ArrayList<>();
        private @Nullable String scene;
        private boolean watch = true;
        private boolean swapOnly;
        private @Nullable Duration timeLimit;
        private Consumer<String> log = System.err::println;
        private AssetListener onAssetChanged = name -> {};
        private boolean control;
        private @Nullable Runnable onQuit;

        private Builder(Path project) {
            this.project = project;
        }

        /**
         * Adds to what scripts can ask for with {@link dev.molt.World#host}. Going back in time leaves these objects
         * alone.
         */
        public Builder hostObjects(Object... objects) {
            hostObjects.addAll(List.of(objects));
            return this;
        }

        /** Opens {@code scenes/NAME.json}, in place of the scene that molt.json names. */
        public Builder scene(String name) {
            scene = requireNonNull(name, "name");
            return this;
        }

        /** Turns off the file watcher. Saved files are then applied only by the command {@code reload}. */
        public Builder noWatch() {
            watch = false;
            return this;
        }

        /**
         * Applies every edit by loading new classes and carrying the state over (a swap), even in a JVM that could
         * redefine the loaded classes in place (a patch).
         */
        public Builder swapOnly() {
            swapOnly = true;
            return this;
        }

        /**
         * How long one call of a script may last before its component is suspended. It takes the place of
         * {@code timeLimit} in molt.json.
         */
        public Builder timeLimit(Duration limit) {
            if (limit.toMillis() < 1) {
                throw new IllegalArgumentException("The time limit is " + limit + ". Give a millisecond or more.");
            }
            timeLimit = limit;
            return this;
        }

        /**
         * Sends the engine's messages to the listener instead of standard error. The listener may be called on any
         * thread. A warning begins with "warning: ", and an error with "error: ".
         */
        public Builder log(Consumer<String> listener) {
            log = requireNonNull(listener, "listener");
            return this;
        }

        /**
         * Sets a listener that {@link Engine#tick} calls for each file in assets/ that has changed, so that the host
         * can load it again.
         */
        public Builder onAssetChanged(AssetListener listener) {
            onAssetChanged = requireNonNull(listener, "listener");
            return this;
        }

        /**
         * Lets other terminals control the engine with {@code molt -C DIR COMMAND}, where DIR is the project's folder.
         * The commands run during {@link Engine#tick}. The engine also records the play, so that commands can go back
         * in time.
         */
        public Builder control() {
            control = true;
            return this;
        }

        /**
         * Sets the action with which the command {@code quit} ends the game. The action runs at the end of a tick. If
         * none is set, the command is refused.
         */
        public Builder onQuit(Runnable action) {
            onQuit = requireNonNull(action, "action");
            return this;
        }

        /**
         * Opens the engine, as {@link HotReload#open} does.
         *
         * @throws IllegalArgumentException also if {@link #control} was asked for, and another engine has the project
         */
        public Engine open() {
            return HostedEngine.open(
                    Project.at(project),
                    new HostOptions(
                            List.copyOf(hostObjects),
                            scene,
                            watch,
                            swapOnly,
                            timeLimit,
                            log,
                            onAssetChanged,
                            control,
                            onQuit));
        }
    }
}
