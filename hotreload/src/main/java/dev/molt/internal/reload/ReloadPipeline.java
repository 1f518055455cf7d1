package dev.molt.internal.reload;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LoadersToScan;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.commit.Commit;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.ClassesByName;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.Retirement;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.ThreadsInOldCode;
import dev.molt.internal.reload.patch.PatchPlanner;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.rename.ReusedNames;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes changed sources all the way to live code. One reload runs at a time, on whichever thread asks for it. */
public final class ReloadPipeline {
    private final ProjectCompiler projectCompiler;
    private final PatchPlanner planner;
    private final LiveScripts scripts;
    private final ReloadTarget target;
    private final ReloadReporter reporter;
    private final CodeSwitch codeSwitch;
    private final SceneMigrator migrator;
    private final DeferredSaves deferred;
    private final StrayThreads strays = new StrayThreads();
    private final Parking parking = new Parking();
    private final Retirement retirement = new Retirement();

    /**
     * The attempt that {@link #preview} has compiled. {@link #filesChanged} goes on with it if the files have not
     * changed since.
     */
    private @Nullable ReloadAttempt previewed;

    private Runnable beforeSave = () -> {};
    private Runnable afterSave = () -> {};
    private Runnable afterFailedSave = () -> {};

    ReloadPipeline(
            ProjectCompiler projectCompiler,
            PatchPlanner planner,
            LiveScripts scripts,
            ReloadTarget target,
            ReloadReporter reporter) {
        this.projectCompiler = projectCompiler;
        this.planner = planner;
        this.scripts = scripts;
        this.target = target;
        this.reporter = reporter;
        migrator = new SceneMigrator(target, scripts);
        deferred = new DeferredSaves(
                scripts, projectCompiler, migrator, reporter, target.world().log());
        codeSwitch = new CodeSwitch(target.world(), scripts, planner, this::commitInAJump);
        scripts.onRenewal(retired -> {
            codeSwitch.noteRenewal();
            deferred.afterRenewal(retired);
            strays.afterPlay();
            codeSwitch.forgetCurrent();
            parking.clear();
            retirement.retire(retired.loaders());
            retired.platform().libraries().newWarnings().forEach(target.world().log()::warn);
        });
    }

    /**
     * Runs every step of one save after the read: compile, plan, load and commit. Only the commit runs on the game
     * thread.
     */
    private Report reload(ReloadAttempt attempt) {
        Build build = compile(attempt);
        ProjectCompiler.Planned planned = projectCompiler.plan(running(), build);
        attempt.queue(planned.plan().changes(), deferred.undone(), target.mostSeparateChanges());

        for (Change change = attempt.next(); change != null; change = attempt.next()) {
            Change next = change;
            Route route = route(change);
            attempt.finished(ReloadStep.PLAN);

            Outcome outcome = load(
                    route,
                    attempt,
                    (mapping, threads) -> target.commit(route, time -> {
                        attempt.finished(ReloadStep.WAIT);
                        // If the save uses a field's former name again, scenes must first store that field's values
                        // under its present name. The second call does so if that rename only arrives with this commit.
                        migrator.migrate(planned.reused());
                        Outcome committed = commitSave(route, mapping, threads, time);
                        Optional<Session> stopped =
                                target.session().filter(session -> session.state() == PlayState.STOPPED);
                        if (committed instanceof Outcome.Waits && stopped.isPresent()) {
                            committed = deferred.rebuildWith(next, planned.reused(), stopped.get());
                        }
                        migrator.migrate(planned.reused());
                        attempt.finished(mapping.reloadedFiles().isEmpty() ? ReloadStep.PATCH : ReloadStep.SWAP);
                        return committed;
                    }));
            attempt.note(change, route, outcome);

            if (change != Change.NONE
                    && !classesByName().outdatedAskers(running()).isEmpty()) {
                // A script's hook has looked up a class by name, and this reload has replaced that class. Queue an
                // empty change, for which the planner swaps the files that did the look-up.
                attempt.queue(List.of(Change.NONE), Map.of(), target.mostSeparateChanges());
            }
        }
        deferred.setUndone(attempt.failures());

        Report report = reporter.report(
                attempt,
                planned,
                projectCompiler
                        .renames()
                        .noteReload(planned.renames(), running().program()));
        deferred.defer(attempt, planned);
        projectCompiler.store(planned);
        if (!planned.plan().changes().isEmpty()) {
            prepare();
        }
        return report;
    }

    /**
     * Sets the listener that runs on the game thread after a {@link SceneMigrator} has renamed the keys in the scenes,
     * because a save uses a former name again.
     */
    public void afterMigration(Consumer<ReusedNames.Migrated> listener) {
        migrator.afterMigration(listener);
    }

    /** Whether a save waits or was undone, and a new play would get it running. Safe on any thread. */
    public boolean hasSaveForNextPlay() {
        return deferred.anyForNextPlay();
    }

    /**
     * Runs the work with reloads blocked, after any reload in progress has ended. Do not call it on the game thread,
     * because a reload waits for that thread.
     */
    public synchronized <T> T holdingSaves(Supplier<T> work) {
        return work.get();
    }

    /**
     * Begins a {@link CodeTrial}, which lets a rerun load the newest code and go back if that fails. Call it on the
     * game thread, inside {@link #holdingSaves}.
     */
    public CodeTrial beginTrial() {
        return new CodeTrial(scripts, deferred, strays, retirement, codeSwitch.versionRestorer());
    }

    /** Fills the caches that the next reload needs, so that it is faster. Safe on any thread. */
    void prepare() {
        if (!scripts.current().platform().isPlain()) {
            new LoadersToScan(scripts.current()).prepare();
        }
        planner.prepare(scripts.current());
    }

    /** The generation of the newest code. It waits for a jump in time to end, as that installs older code. */
    private Generation running() {
        return codeSwitch.exclusively(scripts::current);
    }

    private Route route(Change change) {
        return codeSwitch.exclusively(() -> planner.route(scripts.current(), change));
    }

    private Outcome commitSave(Route route, ClassMapping mapping, ThreadsInOldCode threads, CommitTime time) {
        beforeSave.run();
        Outcome outcome = commit(route, mapping, threads, time);
        if (outcome instanceof Outcome.Landed) {
            codeSwitch.noteSave(route);
            afterSave.run();
        } else if (!(outcome instanceof Outcome.Outdated)) {
            afterFailedSave.run();
        }
        return outcome;
    }

    private Outcome commitInAJump(Route route, ClassMapping mapping, CommitTime time) {
        // When a jump in time repeats a save, do not check whether other threads are running the code that it replaces.
        // The original save has passed that check, and a script's beforeReload hook may stop the threads.
        return commit(
                route, mapping, time == CommitTime.AFTER_A_JUMP ? threadsIn(mapping) : ThreadsInOldCode.NONE, time);
    }

    private ThreadsInOldCode threadsIn(ClassMapping mapping) {
        return new ThreadsInOldCode(
                mapping.classesInUse(),
                thread -> thread != target.world().cursor().thread() && !strays.contains(thread));
    }

    /** On the game thread: patches and swaps, and lets go of the loaders that are no longer needed. */
    private Outcome commit(Route route, ClassMapping mapping, ThreadsInOldCode threads, CommitTime time) {
        if (!classesByName().outdatedAskers(mapping.after()).isEmpty()) {
            // Since the plan was made, a script has looked up by name a class that this commit replaces. Plan again.
            return new Outcome.Outdated();
        }
        Outcome outcome = Commit.run(target.world(), scripts, mapping, route.patch(), parking, threads, time);
        codeSwitch.forgetCurrent();
        retirement.retire(outcome instanceof Outcome.Landed ? mapping.retiring() : mapping.arriving());
        return outcome;
    }

    private ClassesByName classesByName() {
        return scripts.current().platform().classesByName();
    }

    public CodeSwitch codeSwitch() {
        return codeSwitch;
    }

    /** Sets the listener that runs on the game thread just before each change is committed. */
    public void beforeSave(Runnable listener) {
        beforeSave = listener;
    }

    /** Sets the listener that runs on the game thread right after each successful commit. */
    public void afterSave(Runnable listener) {
        afterSave = listener;
    }

    /**
     * Sets the listener that runs on the game thread after a commit that was undone, which may have run reload hooks.
     */
    public void afterFailedSave(Runnable listener) {
        afterFailedSave = listener;
    }

    /** What fails to compile or load at present. Safe on any thread. */
    public List<String> errors() {
        return reporter.errors();
    }

    /** The timings of the latest reload that changed anything. Safe on any thread. */
    public ReloadTimes last() {
        return reporter.last();
    }

    /** The saved values of removed fields. Only the game thread may use them. */
    public Parking parking() {
        return parking;
    }

    /**
     * The replaced loaders that are still in memory. Finding them may take seconds, during which saves still reload.
     */
    public List<Retirement.Leak> leaks(Set<ScriptLoader> keptOnPurpose) {
        return Retirement.lasting(() -> survivors(keptOnPurpose));
    }

    /** Reads every source now, and returns once the game thread has applied what changed. */
    public synchronized Report reloadAll() {
        ReloadAttempt attempt = new ReloadAttempt();
        projectCompiler.sources().readAll();
        deferred.setUndone(Map.of());
        previewed = null;
        reporter.noticeLibraries();
        return reload(attempt);
    }

    /**
     * Compiles a save that may not be complete yet, without logging or loading anything. {@link #filesChanged} must
     * follow.
     */
    synchronized void preview(Set<Path> files) {
        ReloadAttempt attempt = new ReloadAttempt();
        if (projectCompiler.sources().read(files)) {
            compile(attempt);
            previewed = attempt;
        }
    }

    synchronized void filesChanged(Set<Path> files) {
        ReloadAttempt fresh = new ReloadAttempt();
        reporter.noticeLibrariesAmong(files);
        ReloadAttempt attempt = projectCompiler.sources().read(files) ? fresh : previewed;
        previewed = null;
        if (attempt != null) {
            reload(attempt);
        }
    }

    /** Compiles the changed sources, unless {@link #preview} has done so for this attempt. */
    private Build compile(ReloadAttempt attempt) {
        attempt.finished(ReloadStep.READ);
        Build build = attempt.buildOr(() -> projectCompiler.compile(running()));
        attempt.finished(ReloadStep.COMPILE);
        return build;
    }

    /**
     * Defines and verifies the new classes, and then calls {@code commit}, unless the target or the JVM refuses them.
     */
    private Outcome load(
            Route route, ReloadAttempt attempt, BiFunction<ClassMapping, ThreadsInOldCode, Outcome> commit) {
        Optional<Outcome> refused = target.refusal(route);
        if (refused.isPresent()) {
            return refused.get();
        }
        ClassMapping mapping;
        try {
            mapping = codeSwitch.exclusively(route::load);
        } catch (Redefiner.Refusal refusal) {
            route.patch().noteRefusal(refusal);
            return new Outcome.Refused(refusal.getMessage());
        } catch (LinkageError | MoltException unsound) {
            return new Outcome.Undone(
                    Wording.list(route.saved()) + " cannot be loaded: " + unsound + ". The old code runs on.", false);
        }
        ThreadsInOldCode threads = threadsIn(mapping);
        attempt.finished(ReloadStep.LOAD);
        return commit.apply(mapping, threads);
    }

    /**
     * The retired loaders that are still in memory. It is synchronized because a reload in progress still holds the
     * loaders that it replaces, and those would look like leaks.
     */
    private synchronized List<Retirement.Leak> survivors(Set<ScriptLoader> keptOnPurpose) {
        Set<ScriptLoader> kept = new HashSet<>(keptOnPurpose);
        // A jump in time can make a retired loader current again.
        kept.addAll(running().loaders());
        return retirement.survivors(kept);
    }
}
