package dev.molt.internal.tools.replay;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.replay.Replay;
import dev.molt.internal.core.replay.ReplayReader;
import dev.molt.internal.core.replay.ReplayWriter;
import dev.molt.internal.tools.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * The command {@code molt replay}, which plays a project's replays one after another. {@code warnings} receives the
 * warnings that their engines log.
 */
public record ReplaySuite(Project project, Consumer<String> warnings) {
    /** The suite's name in the test report. */
    public static final String NAME = "replays";

    /**
     * Returns the named replays, or all of them if {@code names} is empty. It throws for an unknown name, or if the
     * project has no replays.
     */
    public List<String> select(List<String> names) {
        names.forEach(project::requireReplay);
        List<String> chosen = names.isEmpty() ? project.replayNames() : names;
        if (chosen.isEmpty()) {
            throw new MoltException("There are no replays in " + project.root().resolve("replays")
                    + ". Play with 'molt run', and type 'record NAME'.");
        }
        return chosen.stream().distinct().toList();
    }

    /**
     * Plays one replay. With {@code accept}, a replay that plays to its end is rewritten with the new property values.
     */
    public Result play(String name, boolean accept) {
        long began = System.nanoTime();
        Path file = project.replay(name);
        String failure = null;
        try {
            Replay replay = ReplayReader.read(project, name);
            ReplayRun run = new ReplayRun(
                    project, replay, accept ? ReplayRun.Purpose.ACCEPT : ReplayRun.Purpose.COMPARE, warnings);
            run.play();
            if (accept) {
                ReplayWriter.write(run.result(), file);
            } else if (replay.checks().isEmpty()) {
                failure = "It has no properties to compare with. Store them with --accept.";
            }
        } catch (MoltException refusal) {
            failure = String.valueOf(refusal.getMessage());
        }
        Duration time = Duration.ofNanos(System.nanoTime() - began);
        return failure == null
                ? new Result(NAME, name, time, Result.Status.PASSED, "", "")
                : new Result(NAME, name, time, Result.Status.FAILED, failure, "");
    }

    /**
     * Plays a new recording, and writes the resulting property values into its file. Returns the warnings for the user.
     */
    public List<String> complete(Path file) {
        ReplayRun run =
                new ReplayRun(project, ReplayReader.read(file.toString(), file), ReplayRun.Purpose.COMPLETE, warnings);
        run.play();
        ReplayWriter.write(run.result(), file);
        return run.warnings();
    }
}
