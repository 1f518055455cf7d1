package dev.molt.internal.reload;

import dev.molt.internal.carry.Bystanders;
import dev.molt.internal.carry.Notes;
import dev.molt.internal.carry.Parking;
import dev.molt.internal.carry.Succession;
import dev.molt.internal.commit.Commit;
import dev.molt.internal.commit.Outcome;
import dev.molt.internal.compile.CompiledFile;
import dev.molt.internal.compile.ProjectLibraries;
import dev.molt.internal.load.LiveScripts;
import dev.molt.internal.plan.Change;
import dev.molt.internal.plan.Unit;
import dev.molt.internal.play.Session;
import dev.molt.internal.report.Log;
import dev.molt.internal.report.MoltException;
import dev.molt.internal.report.Wording;
import dev.molt.internal.retire.Retirement;
import dev.molt.internal.source.Diagnostic;
import dev.molt.internal.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes changed sources all the way to live code. One reload runs at a time, on whichever thread asks for it. */
public final class Reloader {
    /** How the log's line for a good reload begins. */
    public static final String RELOADED = "Reloaded ";

    /** Each commit walks the world, so this many unrelated changes are first tried as one. */
    private static final int MANY_CHANGES = 16;

    private final Workbench workbench;
    private final ProjectLibraries.Snapshot libraries;
    private final LiveScripts scripts;
    private final Session session;
    private final Log log;
    private final Parking parking = new Parking();
    private final Retirement retirement = new Retirement();

    /** The changes that were undone, so that an unrelated save does not try them again. */
    private Map<String, String> undone = Map.of();

    /** A reload of sources that have been read, compiled while their save might still have been going on. */
    private @Nullable Landing previewed;

    private Set<String> announced = Set.of();
    private List<String> restartWarnings = List.of();
    private volatile Map<String, Long> lastSteps = Map.of();
    private volatile List<String> errors = List.of();

    Reloader(Workbench workbench, ProjectLibraries.Snapshot libraries, LiveScripts scripts, Session session, Log log) {
        this.workbench = workbench;
        this.libraries = libraries;
        this.scripts = scripts;
        this.session = session;
        this.log = log;
        scripts.onRenewal(retired -> {
            parking.clear();
            retirement.retire(retired.loaders());
        });
    }

    /** What fails to compile or load at present. Safe on any thread. */
    public List<String> errors() {
        return errors;
    }

    /** The nanoseconds that each step of the latest reload took, in order. Only "swap" holds up the game. */
    public Map<String, Long> lastSteps() {
        return lastSteps;
    }

    /** For the game thread alone. */
    public Parking parking() {
        return parking;
    }

    /** May take seconds, during which saves are still taken up. */
    public List<Retirement.Leak> leaks() {
        return Retirement.lasting(this::survivors);
    }

    /** Waits for a reload in progress, which still holds the loaders that it replaces. */
    private synchronized List<Retirement.Leak> survivors() {
        return retirement.survivors();
    }

    /** Looks at every source now, and returns once the game thread has taken up what changed. */
    public synchronized Report reloadAll() {
        long began = System.nanoTime();
        workbench.sources().readAll();
        undone = Map.of();
        noticeLibraries();
        return reload(new Landing(began));
    }

    /** Compiles the files as they are now, and says and changes nothing. {@link #filesChanged} must follow. */
    synchronized void preview(Set<Path> files) {
        long began = System.nanoTime();
        if (workbench.sources().read(files)) {
            previewed = new Landing(began);
        }
    }

    synchronized void filesChanged(Set<Path> files) {
        long began = System.nanoTime();
        if (files.stream().anyMatch(libraries::covers)) {
            noticeLibraries();
        }
        Landing landing = workbench.sources().read(files) ? new Landing(began) : previewed;
        if (landing != null) {
            landing.finished("read");
            reload(landing);
        }
    }

    /** Logs each warning once. Every report repeats those that still hold. */
    private void noticeLibraries() {
        List<String> now = libraries.restartWarnings();
        now.stream().filter(warning -> !restartWarnings.contains(warning)).forEach(log::warn);
        restartWarnings = now;
    }

    /** The way of one save, once it is compiled and planned: load, carry, commit and retire. */
    private Report reload(Landing landing) {
        previewed = null;
        Workbench.Planned planned = landing.planned;
        List<Change> changes = planned.plan().changes();
        if (changes.size() <= MANY_CHANGES || !landing.land(Change.merge(changes))) {
            landing.failures.clear();
            changes.forEach(landing::land);
        }
        undone = landing.failures;
        if (!landing.reloaded.isEmpty()) {
            lastSteps = Collections.unmodifiableMap(landing.steps);
            List<String> names = landing.reloaded.stream()
                    .map(path -> SourceFile.fileName(path).replaceFirst("\\.java$", ""))
                    .toList();
            log.info(RELOADED + Wording.list(names) + ": " + Wording.count(landing.instances, "instance") + " in "
                    + (landing.stepBegan - landing.began) / 1_000_000 + " ms");
        }
        List<String> warnings = new ArrayList<>(landing.notes.stream()
                .flatMap(notes -> notes.warnings().stream())
                .toList());
        warnings.forEach(log::warn);
        warnings.addAll(restartWarnings);
        warnings.addAll(announce(planned));
        workbench.store(planned);
        new Bystanders(scripts.current()).prepare();
        return new Report(planned.build().compiled(), List.copyOf(landing.reloaded), warnings, errors);
    }

    /** Publishes the errors, and logs what has not been said about these versions of the files. Returns the compiler's warnings. */
    List<String> announce(Workbench.Planned planned) {
        Set<String> said = new HashSet<>();
        Predicate<String> isNews = key -> said.add(key) && !announced.contains(key);
        List<String> failing = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (CompiledFile file : planned.build().fresh().values()) {
            for (Diagnostic diagnostic : file.diagnostics()) {
                (diagnostic.isError() ? failing : warnings).add(diagnostic.toString());
                if (isNews.test(file.sourceHash() + diagnostic)) {
                    (diagnostic.isError() ? (Consumer<String>) log::error : (Consumer<String>) log::warn)
                            .accept(diagnostic.toString());
                }
            }
        }
        Set<String> waiting = planned.plan().waiting();
        if (!waiting.isEmpty() && isNews.test(waiting.toString())) {
            log.info("Held back until the errors are fixed: " + Wording.list(waiting));
        }
        undone.forEach((change, error) -> {
            failing.add(error);
            if (isNews.test(change + error)) {
                log.error(error);
            }
        });
        announced = said;
        errors = List.copyOf(failing);
        return warnings;
    }

    /** One reload: its plan, its commits, and what they add up to. */
    private final class Landing {
        final Set<String> reloaded = new TreeSet<>();
        final List<Notes> notes = new ArrayList<>();
        final Map<String, String> failures = new LinkedHashMap<>();
        final Map<String, Long> steps = new LinkedHashMap<>();
        final long began;
        final Workbench.Planned planned;
        int instances;
        long stepBegan;

        /** Compiles and plans the sources, which have just been read. */
        Landing(long began) {
            previewed = null;
            this.began = began;
            stepBegan = began;
            finished("read");
            planned = workbench.plan(scripts.current());
            finished("compile");
        }

        void finished(String step) {
            long now = System.nanoTime();
            steps.merge(step, now - stepBegan, Long::sum);
            stepBegan = now;
        }

        boolean land(Change change) {
            String error = undone.get(change.identity());
            Outcome outcome = error == null ? commit(change) : new Outcome.Undone(error);
            if (outcome instanceof Outcome.Landed landed) {
                instances += landed.instances();
                notes.add(landed.notes());
                return true;
            }
            failures.put(change.identity(), ((Outcome.Undone) outcome).error());
            return false;
        }

        private Outcome commit(Change change) {
            Succession prepared;
            try {
                prepared = new Succession(scripts.current(), change);
                prepared.prepare();
            } catch (LinkageError | MoltException refused) {
                return new Outcome.Undone(
                        Wording.list(change.units().stream().map(Unit::path).toList()) + " cannot be loaded: " + refused
                                + ". The old code runs on.");
            }
            finished("load");
            return session.mailbox().call(() -> {
                finished("wait");
                // A stop in the meantime has given every file a fresh loader.
                Succession succession =
                        prepared.before() == scripts.current() ? prepared : new Succession(scripts.current(), change);
                Outcome outcome = Commit.run(session.world(), scripts, succession, parking);
                if (outcome instanceof Outcome.Landed) {
                    reloaded.addAll(succession.reloadedFiles());
                }
                retirement.retire(outcome instanceof Outcome.Landed ? succession.retiring() : succession.arriving());
                finished("swap");
                return outcome;
            });
        }
    }
}
