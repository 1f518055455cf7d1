package dev.molt.internal.reload;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LoadersToScan;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.commit.Commit;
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
import dev.molt.internal.reload.rename.DetectedRenames;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes changed sources all the way to live code. One reload runs at a time, on whichever thread asks for it. */
public final class ReloadPipeline {
    private final ProjectCompiler projectCompiler;
    private final PatchPlanner planner;
    private final LiveScripts scripts;
    private final Session session;
    private final ReloadReporter reporter;
    private final CodeSwitch codeSwitch;
    private final Parking parking = new Parking();
    private final Retirement retirement = new Retirement();

    /** The outcome of each change that waits or was undone, by {@link Change#identity}, so that an unrelated save does not try it again. */
    private volatile Map<String, Outcome> undone = Map.of();

    /** Clears the errors of those changes. It runs once a stop or a restart has applied them. */
    private volatile Runnable afterDeferred = () -> {};

    /** The attempt that {@link #preview} has compiled. {@link #filesChanged} goes on with it if the files have not changed since. */
    private @Nullable ReloadAttempt previewed;

    /**
     * The threads that an earlier play has left running. They are ignored, as a stack trace cannot tell their old
     * classes from today's.
     */
    private volatile Set<Thread> strays = ThreadsInOldCode.inScripts();

    /** Whether a {@link Trial} is open. */
    private boolean isOnTrial;

    private Runnable beforeSave = () -> {};
    private Runnable afterSave = () -> {};

    ReloadPipeline(
            ProjectCompiler projectCompiler,
            PatchPlanner planner,
            LiveScripts scripts,
            Session session,
            ReloadReporter reporter) {
        this.projectCompiler = projectCompiler;
        this.planner = planner;
        this.scripts = scripts;
        this.session = session;
        this.reporter = reporter;
        codeSwitch =
                new CodeSwitch(scripts, planner, (route, mapping) -> commit(route, mapping, ThreadsInOldCode.NONE));
        scripts.onRenewal(retired -> {
            if (!isOnTrial) {
                acceptRenewal(retired);
            }
            strays = ThreadsInOldCode.inScripts();
            codeSwitch.forgetCurrent();
            parking.clear();
            retirement.retire(retired.loaders());
            retired.platform().libraries().newWarnings().forEach(session.world().log()::warn);
        });
    }

    /** The way of one save, from sources that have just been read. Only the commit holds up the game. */
    private Report reload(ReloadAttempt attempt) {
        Build build = compile(attempt);
        ProjectCompiler.Planned planned = projectCompiler.plan(running(), build);
        attempt.queue(planned.plan().changes(), undone);

        for (Change change = attempt.next(); change != null; change = attempt.next()) {
            Change next = change;
            Route route = route(change);
            attempt.finished(ReloadStep.PLAN);

            Outcome outcome = load(
                    route,
                    attempt,
                    (mapping, threads) -> session.mailbox().call(() -> {
                        attempt.finished(ReloadStep.WAIT);
                        Outcome committed = commitSave(route, mapping, threads);
                        if (committed instanceof Outcome.Waits && session.state() == PlayState.STOPPED) {
                            committed = rebuildWith(next);
                        }
                        attempt.finished(mapping.reloadedFiles().isEmpty() ? ReloadStep.PATCH : ReloadStep.SWAP);
                        return committed;
                    }));
            attempt.note(change, route, outcome);

            if (change != Change.NONE
                    && !classesByName().outdatedAskers(running()).isEmpty()) {
                // A hook has looked up a class that the same reload replaced. The planner swaps the files that asked.
                attempt.queue(List.of(Change.NONE), Map.of());
            }
        }
        undone = attempt.failures();

        Report report = reporter.report(
                attempt,
                planned,
                projectCompiler
                        .renames()
                        .noteReload(planned.renames(), running().program()));
        defer(attempt, planned);
        projectCompiler.store(planned);
        prepare();
        return report;
    }

    /** Has the next stop, restart or rerun apply the changes that could not land. */
    private void defer(ReloadAttempt attempt, ProjectCompiler.Planned planned) {
        Collection<String> errors = attempt.errors().values();
        DetectedRenames renames = planned.renames();
        afterDeferred = () -> {
            undone = Map.of();
            reporter.withdraw(errors);
            projectCompiler
                    .renames()
                    .noteReload(renames, scripts.current().program())
                    .followed()
                    .forEach(session.world().log()::info);
        };
        scripts.deferToRenewal(attempt.forNextPlay());
    }

    private void acceptRenewal(Generation retired) {
        if (retired.program() != scripts.current().program()) {
            codeSwitch.noteRenewal();
            afterDeferred.run();
        }
    }

    /** Whether a save waits or was undone, which fresh classes would take up. Safe on any thread. */
    public boolean hasDeferredSave() {
        return !scripts.deferred().equals(Change.NONE);
    }

    /** Waits for a reload in progress, and has later ones wait until the work is done. Not for the game thread. */
    public synchronized <T> T holdingSaves(Supplier<T> work) {
        return work.get();
    }

    /** Makes the fresh classes of the scenes that are opened from now on provisional. For the game thread, during {@link #holdingSaves}. */
    public final class Trial {
        private final Generation before = scripts.current();
        private final Change deferred = scripts.deferred();
        private final Set<Thread> straysBefore = strays;

        public Trial() {
            isOnTrial = true;
        }

        public void accept() {
            isOnTrial = false;
            acceptRenewal(before);
        }

        /** The save that waited waits again. The caller then puts the earlier code back, with its state. */
        public void reject() {
            isOnTrial = false;
            if (scripts.current() != before) {
                retirement.retire(scripts.current().loaders());
                // The renewal took the earlier play's threads for strays. In truth, those that have come since are.
                Set<Thread> left = new HashSet<>(ThreadsInOldCode.inScripts());
                left.removeAll(strays);
                left.addAll(straysBefore);
                strays = left;
            }
            scripts.deferToRenewal(deferred);
        }
    }

    /** A stopped game is all in its scene, so nothing is lost by building that anew. */
    private Outcome rebuildWith(Change change) {
        afterDeferred = () -> {};
        scripts.deferToRenewal(change);
        session.open(session.world().scenes().capture().scene());
        return new Outcome.Rebuilt();
    }

    /** Does the work that the next reload would otherwise begin with. Safe on any thread. */
    void prepare() {
        new LoadersToScan(scripts.current()).prepare();
        planner.prepare(scripts.current());
    }

    /** The newest code. During a jump in time, the game thread puts older code in place for a moment. */
    private Generation running() {
        return codeSwitch.exclusively(scripts::current);
    }

    private Route route(Change change) {
        return codeSwitch.exclusively(() -> planner.route(scripts.current(), change));
    }

    private Outcome commitSave(Route route, ClassMapping mapping, ThreadsInOldCode threads) {
        beforeSave.run();
        Outcome outcome = commit(route, mapping, threads);
        if (outcome instanceof Outcome.Landed) {
            codeSwitch.noteSave(Stream.concat(route.step().reloaded().stream(), route.patch().files().stream())
                    .toList());
            afterSave.run();
        }
        return outcome;
    }

    /** On the game thread: patches and swaps, and lets go of the loaders that are no longer needed. */
    private Outcome commit(Route route, ClassMapping mapping, ThreadsInOldCode threads) {
        if (!classesByName().outdatedAskers(mapping.after()).isEmpty()) {
            // A script has looked up a class since the plan was made.
            return new Outcome.Outdated();
        }
        Outcome outcome = Commit.run(session.world(), scripts, mapping, route.patch(), parking, threads);
        codeSwitch.forgetCurrent();
        retirement.retire(outcome instanceof Outcome.Landed ? mapping.retiring() : mapping.arriving());
        if (outcome instanceof Outcome.Landed landed) {
            scripts.current().platform().libraries().newWarnings().forEach(landed.warnings()::warn);
        }
        return outcome;
    }

    private ClassesByName classesByName() {
        return scripts.current().platform().classesByName();
    }

    public CodeSwitch codeSwitch() {
        return codeSwitch;
    }

    /** Runs on the game thread, just before a change is tried. */
    public void beforeSave(Runnable listener) {
        beforeSave = listener;
    }

    /** Runs on the game thread, as soon as a change has landed. */
    public void afterSave(Runnable listener) {
        afterSave = listener;
    }

    /** What fails to compile or load at present. Safe on any thread. */
    public List<String> errors() {
        return reporter.errors();
    }

    /** The latest reload that changed anything. Safe on any thread. */
    public ReloadTimes last() {
        return reporter.last();
    }

    /** The saved values of removed fields. Only the game thread may use them. */
    public Parking parking() {
        return parking;
    }

    /** The replaced loaders that are still in memory. Finding them may take seconds, during which saves still reload. */
    public List<Retirement.Leak> leaks(Set<ScriptLoader> keptOnPurpose) {
        return Retirement.lasting(() -> survivors(keptOnPurpose));
    }

    /** Reads every source now, and returns once the game thread has applied what changed. */
    public synchronized Report reloadAll() {
        ReloadAttempt attempt = new ReloadAttempt();
        projectCompiler.sources().readAll();
        undone = Map.of();
        previewed = null;
        reporter.noticeLibraries();
        return reload(attempt);
    }

    /** Compiles a save that may not be complete yet, without logging or loading anything. {@link #filesChanged} must follow. */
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

    /** Defines and verifies the new classes, and goes on to the commit if the JVM takes them. */
    private Outcome load(
            Route route, ReloadAttempt attempt, BiFunction<ClassMapping, ThreadsInOldCode, Outcome> commit) {
        ClassMapping mapping;
        try {
            mapping = codeSwitch.exclusively(route::load);
        } catch (Redefiner.Refusal refusal) {
            route.patch().noteRefusal(refusal);
            return new Outcome.Refused(refusal.getMessage());
        } catch (LinkageError | MoltException refused) {
            return new Outcome.Undone(
                    Wording.list(route.saved()) + " cannot be loaded: " + refused + ". The old code runs on.", false);
        }
        ThreadsInOldCode threads = new ThreadsInOldCode(
                mapping.classesInUse(),
                thread -> thread != session.world().cursor().thread() && !strays.contains(thread));
        attempt.finished(ReloadStep.LOAD);
        return commit.apply(mapping, threads);
    }

    /** Waits for a reload in progress, which still holds the loaders that it replaces. */
    private synchronized List<Retirement.Leak> survivors(Set<ScriptLoader> keptOnPurpose) {
        Set<ScriptLoader> kept = new HashSet<>(keptOnPurpose);
        // A jump in time can make a retired loader current again.
        kept.addAll(running().loaders());
        return retirement.survivors(kept);
    }
}
