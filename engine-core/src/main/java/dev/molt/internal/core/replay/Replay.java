package dev.molt.internal.core.replay;

import dev.molt.MoltException;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A recorded play from frame 0: its input and commands, and the property values that resulted.
 *
 * @param scriptSeed the seed for {@code Math.random()} and the scripts' unseeded generators. It is null if a built game
 *     made the recording, as that does not seed them
 * @param commands the command lines, keyed by the frame after which they ran
 * @param checks the expected property values, in the order of their frames
 */
public record Replay(
        Start start,
        @Nullable Long scriptSeed,
        InputLog input,
        SortedMap<Long, List<String>> commands,
        List<Check> checks) {
    /** The version of the file format that this release writes. */
    public static final int FORMAT = 1;

    /**
     * The scene and the settings that the play began with.
     *
     * @param embedded a copy of the scene if it had unsaved edits or no file, and otherwise null
     */
    public record Start(String scene, @Nullable SceneFile embedded, int tickRate, long seed, int width, int height) {
        public static Start of(String scene, @Nullable SceneData unsaved, Settings settings) {
            return new Start(
                    scene,
                    unsaved == null ? null : SceneFile.parse(scene, SceneWriter.write(unsaved.unlinked())),
                    settings.tickRate(),
                    settings.seed(),
                    settings.width(),
                    settings.height());
        }

        /** The settings to play with. They take the place of molt.json, which may have changed since. */
        public Settings settings() {
            return new Settings(
                    scene,
                    tickRate,
                    seed,
                    Settings.DEFAULT.title(),
                    width,
                    height,
                    0,
                    "",
                    Settings.DEFAULT.pixelArt(),
                    Settings.DEFAULT.timeLimit());
        }

        /** What a frame gets before any key or mouse has moved. */
        FrameInput idleInput() {
            return new FrameInput(0, 0, 0, 0, 0, (float) (1.0 / tickRate));
        }
    }

    public long frames() {
        return input.frames();
    }

    /** Returns the property values at the last check. They are empty if the replay has no checks. */
    public ActorValues lastValues() {
        ActorValues values = new ActorValues();
        checks.forEach(values::apply);
        return values;
    }

    /** Opens the scene in a session that has {@link Start#settings}, and begins play. */
    public void begin(Session session) {
        SceneFile embedded = start.embedded();
        if (embedded == null) {
            session.open(session.world().scenes().read(start.scene()));
        } else {
            session.open(session.world().scenes().prefabs().accept(embedded));
        }
        // Ignore quit(). By default it stops play, which would clear the world that the caller is about to inspect.
        session.events().onQuit(() -> {});
        session.play();
    }

    /** Runs the session's next frame with the recorded input. */
    public void runFrame(Session session) {
        LiveWorld world = session.world();
        if (world.quitWanted()) {
            throw new MoltException("The game quit after frame " + world.frame() + ", but the replay has "
                    + Wording.count(frames(), "frame") + ". Record it again if that is meant.");
        }
        FrameInput next = input.at(world.frame());
        world.input().setPending(next);
        session.runFrame(next.dt());
    }
}
