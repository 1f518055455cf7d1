package dev.molt.internal.core.replay;

import static java.util.Objects.requireNonNullElse;

import dev.molt.internal.core.chance.ClockLog;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.project.InputSettings;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.WindowOptions;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.storage.SavedGameRead;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.window.Window;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A recorded play from frame 0: its input and commands, and the property values that resulted.
 *
 * @param scriptSeed the seed for {@code Math.random()}, the scripts' unseeded generators and their objects' hashes
 * @param surroundings the clock readings and saved games that the scripts read. Null for a replay of format 1, which
 *     did not record them
 * @param commands the command lines, keyed by the frame after which they ran
 * @param checks the expected property values, in the order of their frames
 */
public record Replay(
        Start start,
        long scriptSeed,
        @Nullable Surroundings surroundings,
        InputLog input,
        SortedMap<Long, List<String>> commands,
        List<Check> checks) {
    /** The version of the file format that this release writes. */
    public static final int FORMAT = 2;

    /** What the scripts read from outside the game. */
    public record Surroundings(ClockLog clock, List<SavedGameRead> savedGames) {
        /**
         * Returns the clock readings of the world's first {@code frames} frames, and the saved games that its scripts
         * have read. Safe on any thread.
         */
        public static Surroundings of(LiveWorld world, long frames) {
            return new Surroundings(
                    world.sources().clock().copyOf(frames), world.storage().reads());
        }
    }

    /**
     * The scene and the settings that the play began with.
     *
     * @param embedded a copy of the scene if it had unsaved edits or no file, and otherwise null
     * @param locale the default locale for formatting numbers and dates, or null if the file names none
     * @param language the default locale for everything else, or null likewise
     * @param timeZone the ID of the default time zone, or null likewise
     */
    public record Start(
            String scene,
            @Nullable SceneFile embedded,
            int tickRate,
            long seed,
            int width,
            int height,
            Window.Scaling scaling,
            Actions actions,
            @Nullable Locale locale,
            @Nullable Locale language,
            @Nullable String timeZone) {
        public static Start of(String scene, @Nullable SceneData unsaved, Settings settings, RegionalSettings region) {
            return new Start(
                    scene,
                    unsaved == null ? null : SceneFile.parse(scene, SceneWriter.write(unsaved.unlinked())),
                    settings.tickRate(),
                    settings.seed(),
                    settings.width(),
                    settings.height(),
                    settings.window().scaling(),
                    settings.input().actions(),
                    asInAFile(region.format()),
                    asInAFile(region.language()),
                    region.zone().getID());
        }

        private static Locale asInAFile(Locale locale) {
            return Locale.forLanguageTag(locale.toLanguageTag());
        }

        /**
         * Runs the work with the recorded locales and time zone as the JVM's defaults. A score that a German player's game has
         * formatted as "1,5" then comes out the same on any machine.
         */
        public void runInItsRegion(Runnable work) {
            RegionalSettings.runWith(
                    own -> new RegionalSettings(
                            requireNonNullElse(language, own.language()),
                            requireNonNullElse(language, own.display()),
                            requireNonNullElse(locale, own.format()),
                            timeZone == null ? own.zone() : TimeZone.getTimeZone(timeZone)),
                    work);
        }

        /**
         * Returns the settings for playing the replay. They are the recorded ones, as molt.json may have changed since.
         * {@code today} holds the present settings, and supplies only the dead zone and any actions added since the
         * recording, which the newest scripts may ask for.
         */
        public Settings settings(Settings today) {
            return new Settings(
                    scene,
                    tickRate,
                    seed,
                    Settings.DEFAULT.title(),
                    width,
                    height,
                    WindowOptions.DEFAULT.withScaling(scaling),
                    0,
                    "",
                    Settings.DEFAULT.pixelArt(),
                    Settings.DEFAULT.timeLimit(),
                    true,
                    new InputSettings(
                            actions.orElse(today.input().actions()),
                            today.input().deadZone()));
        }

        /** Returns the input of a frame in which no key is down and the mouse has not yet moved. */
        FrameInput idleInput() {
            return FrameInput.idle((float) (1.0 / tickRate));
        }
    }

    public boolean isFormat1() {
        return surroundings == null;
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

    /** The same play with other checks. */
    public Replay withChecks(List<Check> others) {
        return new Replay(start, scriptSeed, surroundings, input, commands, others);
    }

    /** Returns this replay in the newest format. A replay of format 1 gets an empty clock log and no saved games. */
    public Replay upgraded() {
        return surroundings != null
                ? this
                : new Replay(
                        start,
                        scriptSeed,
                        new Surroundings(new ClockLog(start.tickRate()), List.of()),
                        input,
                        commands,
                        checks);
    }
}
