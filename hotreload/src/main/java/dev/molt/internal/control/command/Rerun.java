package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.History;
import dev.molt.internal.history.PlayRerun;
import dev.molt.internal.reload.LiveProject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One {@code rerun} of the whole play. It takes the game thread in slices, so that {@code status} and {@code pause} get through. */
final class Rerun {
    static final Reply UNDER_WAY = Reply.failure("A rerun is under way. Wait for it, or stop it with 'pause'.");

    /** The commands that only look, those that end the rerun, and {@code reload}, which waits for it. */
    static final Set<Verb> ALLOWED_MEANWHILE = Set.of(
            Verb.STATUS,
            Verb.LS,
            Verb.SCRIPTS,
            Verb.SCENES,
            Verb.GET,
            Verb.INSPECT,
            Verb.SCREENSHOT,
            Verb.TIMELINE,
            Verb.STATS,
            Verb.LOG,
            Verb.HELP,
            Verb.PAUSE,
            Verb.STOP,
            Verb.RESTART,
            Verb.QUIT,
            Verb.RELOAD);

    private static final long SLICE_NANOS = 20_000_000;
    private static final long PROGRESS_NANOS = 2_000_000_000;

    private final Session session;
    private final History history;
    private @Nullable PlayRerun run;
    private long lastReport;

    private Rerun(Session session, History history) {
        this.session = session;
        this.history = history;
    }

    static Reply run(LiveProject project, History history, GameThread game) {
        Rerun rerun = new Rerun(project.session(), history);
        // A reload in progress waits for the game thread without a limit, so make sure that it answers.
        game.call(() -> true);
        return project.pipeline().holdingSaves(() -> {
            try {
                return game.call(rerun::runSlice, rerun::reply);
            } finally {
                // If the waiting was given up, no further slice comes.
                project.session().mailbox().post(rerun::stop);
            }
        });
    }

    /** Runs some of the frames, and says whether more are due. */
    private boolean runSlice() {
        if (run == null) {
            run = history.rerun();
            lastReport = System.nanoTime();
        }
        run.runFor(SLICE_NANOS);
        if (!run.isOver() && System.nanoTime() - lastReport > PROGRESS_NANOS) {
            lastReport = System.nanoTime();
            session.world()
                    .log()
                    .info("Rerunning: frame " + session.world().frame() + " of " + run.frames()
                            + ". 'pause', or Ctrl-C at the prompt that began it, takes it back.");
        }
        return !run.isOver();
    }

    private Reply reply() {
        PlayRerun over = requireNonNull(run);
        // It holds the first play, whose classes must be free to go once the reply is out.
        run = null;
        String failure = over.failure();
        return failure != null
                ? Reply.failure(failure)
                : Reply.of(
                        Json.object().put("state", session.state().toString()).put("frame", over.frames()),
                        "played " + Wording.count(over.frames(), "frame") + " again on the newest code");
    }

    private boolean stop() {
        if (run != null) {
            run.stop();
        }
        return true;
    }
}
