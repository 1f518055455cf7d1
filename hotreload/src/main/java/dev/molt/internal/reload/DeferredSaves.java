package dev.molt.internal.reload;

import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.rename.DetectedRenames;
import dev.molt.internal.reload.rename.ReusedNames;
import java.util.Collection;
import java.util.Map;

/** The saves that wait or were undone. The next stop, restart or rerun applies them, as it loads all classes anew. */
final class DeferredSaves {
    private final LiveScripts scripts;
    private final ProjectCompiler projectCompiler;
    private final SceneMigrator migrator;
    private final ReloadReporter reporter;
    private final Log log;

    /**
     * The outcome of each change that waits or was undone, by {@link Change#identity}, so that an unrelated save does
     * not try it again.
     */
    private volatile Map<String, Outcome> undone = Map.of();

    /** Clears the errors of the changes in {@link #undone}. It runs once a stop or a restart has applied them. */
    private volatile Runnable afterDeferred = () -> {};

    private boolean isOnTrial;

    DeferredSaves(
            LiveScripts scripts,
            ProjectCompiler projectCompiler,
            SceneMigrator migrator,
            ReloadReporter reporter,
            Log log) {
        this.scripts = scripts;
        this.projectCompiler = projectCompiler;
        this.migrator = migrator;
        this.reporter = reporter;
        this.log = log;
    }

    Map<String, Outcome> undone() {
        return undone;
    }

    void setUndone(Map<String, Outcome> outcomes) {
        undone = outcomes;
    }

    /** Whether a save waits or was undone, and a new play would get it running. Safe on any thread. */
    boolean anyForNextPlay() {
        Collection<Outcome> failures = undone.values();
        boolean allNeedRestart = !failures.isEmpty()
                && failures.stream().allMatch(each -> each instanceof Outcome.Waits waits && waits.needsRestart());
        return !scripts.deferred().equals(Change.NONE) && !allNeedRestart;
    }

    /** Leaves the changes that wait or were undone for the next stop, restart or rerun to apply. */
    void defer(ReloadAttempt attempt, ProjectCompiler.Planned planned) {
        Collection<String> errors = attempt.errors().values();
        DetectedRenames renames = planned.renames();
        ReusedNames reused = planned.reused();
        afterDeferred = () -> {
            migrator.migrate(reused);
            undone = Map.of();
            reporter.withdraw(errors);
            projectCompiler
                    .renames()
                    .noteReload(renames, scripts.current().program())
                    .followed()
                    .forEach(log::info);
        };
        scripts.deferToRenewal(attempt.forNextPlay());
    }

    /**
     * Applies a change to a stopped game by reopening its scene with the new code. That loses nothing, as a stopped
     * game has no state outside its scene.
     */
    Outcome rebuildWith(Change change, ReusedNames reused, Session session) {
        afterDeferred = () -> migrator.migrate(reused);
        scripts.deferToRenewal(change);
        session.open(session.world().scenes().capture().scene());
        return new Outcome.Rebuilt();
    }

    /**
     * Sets whether a {@link CodeTrial} is open. While one is, the newly loaded classes may still be discarded, so the
     * waiting saves that they include do not count as applied yet.
     */
    void setOnTrial(boolean onTrial) {
        isOnTrial = onTrial;
    }

    /**
     * Clears the error messages of the waiting saves, if the new classes include those saves and no {@link CodeTrial}
     * is open. Call it after a stop, restart or rerun has replaced all classes of {@code retired}.
     */
    void afterRenewal(Generation retired) {
        if (!isOnTrial && retired.program() != scripts.current().program()) {
            afterDeferred.run();
        }
    }
}
