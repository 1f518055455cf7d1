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

/**
 * One {@code rerun} of the whole play. It runs on the game thread in short slices, so that commands such as
 * {@code status} and {@code pause} can run in between.
 */
final class Rerun {
    static final Reply UNDER_WAY = Reply.failure("A rerun is under way. Wait for it, or stop it with 'pause'.");

    private static final Set<Command.Simple> ALLOWED_MEANWHILE = Set.of(
            Command.Simple.STATUS,
            Command.Simple.LIST_ACTORS,
            Command.Simple.LIST_SCRIPTS,
            Command.Simple.LIST_SCENES,
            Command.Simple.TIMELINE,
            Command.Simple.STATS,
            Command.Simple.LOG,
            Command.Simple.PAUSE,
            Command.Simple.STOP,
            Command.Simple.RESTART,
            Command.Simple.QUIT,
            Command.Simple.RELOAD);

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

    /**
     * Whether the command may run during a rerun. It may if it only reads, or ends the rerun. {@code reload} is allowed
     * too, and waits until the rerun is over.
     */
    static boolean allowsMeanwhile(Command command) {
        return command instanceof Command.Simple simple && ALLOWED_MEANWHILE.contains(simple)
                || command instanceof Command.GetField
                || command instanceof Command.Inspect
                || command instanceof Command.TakeScreenshot
                || command instanceof Command.Help;
    }

    static Reply run(LiveProject project, History history, GameThread game) {
        Rerun rerun = new Rerun(project.session(), history);
        // A reload in progress would wait for ever for a stuck game thread. This empty call throws instead if it is
        // stuck.
        game.call(() -> true);
        return project.pipeline().holdingSaves(() -> {
            try {
                return game.call(rerun::runSlice, rerun::reply);
            } finally {
                // If this thread gave up waiting, the rerun is unfinished and will run no more frames. Stopping it
                // restores the game as it was before the rerun.
                project.session().mailbox().post(rerun::stop);
            }
        });
    }

    /** Runs the rerun's next frames for about {@link #SLICE_NANOS}, and returns whether any frames remain. */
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
        // The PlayRerun holds a snapshot of the game from before the rerun, which keeps the old classes loaded. Drop
        // it, so that they can be unloaded as soon as the reply is sent.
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
