package dev.molt.internal.tools.replay;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.host.ProjectControl;
import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.replay.CheckComparer;
import dev.molt.internal.core.replay.CheckTaker;
import dev.molt.internal.core.replay.Replay;
import dev.molt.internal.core.replay.ReplayPlayer;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.session.Playback;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.guard.Watchdog;
import dev.molt.internal.tools.verdict.ExitGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays one replay on the project's newest code, in an engine of its own. The scripts are loaded as under {@code molt
 * run}, so the time limit and the interception of {@code System.exit} apply.
 */
final class ReplayRun {
    private static final long POLL_MILLIS = 100;

    enum Purpose {
        /** Compares the components' property values with the expected ones that the replay file stores. */
        COMPARE,
        /** Replaces the replay's expected property values with those of this play, for {@code --accept}. */
        ACCEPT,
        /**
         * Fills in the expected property values of a newly recorded replay. A command or script that fails gives a
         * warning, and not an error.
         */
        COMPLETE
    }

    private final Project project;
    private final Replay replay;
    private final Purpose purpose;
    private final Log log = new Log();
    private final CheckTaker taker = new CheckTaker();
    private final CheckComparer comparer;
    private final SortedMap<Long, List<String>> commands;
    private final List<String> warnings = new ArrayList<>();
    private Replay.@Nullable Surroundings surroundings;

    private volatile @Nullable Watchdog watchdog;
    private volatile long frame;
    private @Nullable String thrown;

    ReplayRun(Project project, Replay replay, Purpose purpose, Consumer<String> logged) {
        this.project = project;
        this.replay = purpose == Purpose.COMPARE ? replay : replay.upgraded();
        this.purpose = purpose;
        comparer = new CheckComparer(replay);
        commands = new TreeMap<>(replay.commands());
        if (replay.isFormat1() && !this.replay.isFormat1()) {
            commands.replaceAll((after, lines) ->
                    lines.stream().map(CommandRunner::upgradeFromFormat1).toList());
        }

        log.listen(entry -> {
            if (entry.level() == Log.Level.WARNING) {
                logged.accept(entry.text());
            }
        });
    }

    /**
     * Plays to the end, or throws with what went wrong. The game runs on a separate thread, so that this one can report
     * a script that is stuck.
     */
    void play() {
        // This thread sets the locale and puts it back, as a game thread that is stuck would never do the latter.
        replay.start().runInItsRegion(this::playOnAnotherThread);
    }

    private void playOnAnotherThread() {
        FutureTask<Boolean> task = new FutureTask<>(this::openAndPlay, true);
        Thread game = new Thread(task, "molt-replay");
        game.setDaemon(true);
        game.start();
        while (true) {
            try {
                task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException stillPlaying) {
                Optional<String> stuck = Optional.ofNullable(watchdog).flatMap(Watchdog::stuck);
                if (stuck.isPresent()) {
                    throw new MoltException(atFrame(stuck.get()));
                }
            } catch (ExecutionException e) {
                Throwable cause = requireNonNull(e.getCause());
                throw cause instanceof MoltException refusal
                        ? refusal
                        : new MoltException(atFrame(Failure.of(cause).message("the game failed")), cause);
            } catch (InterruptedException e) {
                throw new MoltException("The replay was interrupted.", e);
            }
        }
    }

    /** Returns a copy of the replay whose expected properties are those that {@link #play} recorded. */
    Replay result() {
        return new Replay(replay.start(), replay.scriptSeed(), surroundings, replay.input(), commands, taker.checks());
    }

    /**
     * Returns the warnings from recording the expected values. They name commands that were left out, and any script
     * failure after which no more values were recorded.
     */
    List<String> warnings() {
        return warnings;
    }

    private void openAndPlay() {
        // The time limit for a script call comes from the current molt.json, as a replay file does not store it.
        Settings today = project.readSettings(unknownKey -> {});
        LiveProject.Options options = new LiveProject.Options(BuildType.DEBUG, false, today.timeLimit());
        LiveProject live = LiveProject.open(project, replay.start().settings(today), options, log);
        Faults faults = live.session().world().faults();
        try (live) {
            watchdog = live.watchdog();
            if (!live.pipeline().errors().isEmpty()) {
                throw new MoltException(String.join("\n", live.pipeline().errors()));
            }

            faults.observe(failure -> thrown = Failure.of(failure).message("a script failed"));
            boolean reachedTheEnd = playFrames(live);
            if (purpose != Purpose.COMPARE) {
                // Update the replay file with the clock values that scripts read in this play, as newer code may read
                // the clock more often. But keep the saved games that the file already holds: a failure may have ended
                // this play before the scripts had read them all.
                surroundings = new Replay.Surroundings(
                        live.session().world().sources().clock(),
                        requireNonNull(replay.surroundings()).savedGames());
            }
            if (!reachedTheEnd) {
                return;
            }
        }
        // Check once more, as closing the project has run onStopped and onDestroyed, which may have failed.
        isSound(faults);
    }

    /** Plays the frames. Returns false if a script's failure ended the play early. */
    private boolean playFrames(LiveProject live) {
        Session session = live.session();
        LiveWorld world = session.world();
        CommandRunner interpreter = ProjectControl.forReplay(live).commands();
        // Turn the history off. It would choose its own random seed, and a replay never rewinds.
        session.setPlayback(Playback.LIVE);
        ReplayPlayer player = new ReplayPlayer(replay, session);
        player.begin();
        while (isSound(world.faults())) {
            Optional<String> difference = check(world, player::draw);
            if (!isSound(world.faults())) {
                return false;
            }
            if (difference.isPresent()) {
                throw new MoltException(difference.get() + " If the change is meant, store it with --accept.");
            }
            if (frame == replay.frames()) {
                return true;
            }
            for (String line : commands.getOrDefault(frame, List.of())) {
                // The random numbers that scripts get during a command are seeded from the command's text. So pass the
                // text as the replay file has it, even if it is in an older format and is upgraded before it runs.
                world.sources().beginCommand(frame, line);
                Reply reply = interpreter.repeat(replay.isFormat1() ? CommandRunner.upgradeFromFormat1(line) : line);
                world.sources().end();
                // A command that failed because a script threw is still a valid command. In that case the script's
                // failure is reported, and not the command's error.
                if (!reply.ok() && world.faults().failures() == 0) {
                    noteRefusal(line, reply);
                }
            }

            frame++;
            player.runFrame();
        }
        return false;
    }

    /**
     * Draws the current frame, and checks or records the components' property values. For {@link Purpose#COMPARE}, it
     * compares them with any that the replay file expects at this frame, and returns a description of the difference,
     * if there is one. Otherwise it records them at some frames, including the last, and returns empty.
     */
    private Optional<String> check(LiveWorld world, Runnable draw) {
        if (purpose == Purpose.COMPARE) {
            return comparer.compare(world, draw);
        } else if (frame == replay.frames()) {
            taker.take(world);
        } else {
            taker.takeIfDue(world);
        }
        draw.run();
        return Optional.empty();
    }

    private void noteRefusal(String line, Reply reply) {
        String refusal = atFrame("the command '" + Wording.shorten(line) + "' no longer applies: " + reply.text());
        if (purpose != Purpose.COMPLETE) {
            throw new MoltException(refusal);
        }
        warnings.add(refusal + " It is left out.");
        List<String> rest = new ArrayList<>(requireNonNull(commands.get(frame)));
        rest.remove(line);
        commands.put(frame, rest);
    }

    /**
     * Returns true if no script has failed or called {@code System.exit}. Otherwise it throws, except while it fills in
     * a newly recorded replay ({@link Purpose#COMPLETE}), when it adds a warning and returns false. That replay then
     * stores no expected values after the failure, so that it passes once the script is fixed.
     */
    private boolean isSound(Faults faults) {
        Optional<String> exit =
                ExitGuard.takeRefusal().map(call -> Failure.of(call).message("the game ended"));
        Optional<String> failure = faults.describeSuspended().stream()
                .findFirst()
                .or(() -> Optional.ofNullable(thrown))
                .or(faults::exitRequest)
                .or(() -> exit)
                .map(this::atFrame);
        if (failure.isPresent() && purpose != Purpose.COMPLETE) {
            throw new MoltException(failure.get());
        }
        failure.ifPresent(
                text -> warnings.add(text + ". The replay fails until that is fixed, and stores no later properties."));
        return failure.isEmpty();
    }

    private String atFrame(String text) {
        return "frame " + frame + ": " + text;
    }
}
