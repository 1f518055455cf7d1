package dev.molt.internal.reload;

import dev.molt.MoltException;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.patch.PatchPlanner;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.rename.FormerNameMarks;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Switches the running code during a jump in time: back to an earlier version, and forward again by repeating the
 * reloads. Use it on the game thread, inside {@link #exclusively}.
 */
public final class CodeSwitch {
    private final LiveScripts scripts;
    private final PatchPlanner planner;
    private final BiFunction<Route, ClassMapping, Outcome> commit;

    /** Held during a jump in time, so that no save is planned against the older code that the jump installs. */
    private final Object lock = new Object();

    /**
     * Each version, by number, that has a former name which the next version drops. A repeated reload must pass through
     * these. If {@code hp} was renamed to {@code health} and then to {@code life}, a reload straight from the first
     * version to the last would lose the value.
     */
    private final NavigableMap<Integer, Program> lastWithFormerNames = new TreeMap<>();

    private volatile Program newest;
    private int newestEdition;
    private int edition;
    private @Nullable CodeVersion current;

    CodeSwitch(LiveScripts scripts, PatchPlanner planner, BiFunction<Route, ClassMapping, Outcome> commit) {
        this.scripts = scripts;
        this.planner = planner;
        this.commit = commit;
        newest = scripts.current().program();
    }

    /**
     * Runs the work while no other thread switches or plans code. Any thread may call it. The work must leave the
     * newest code in place, and must not wait for another thread.
     */
    public <T> T exclusively(Supplier<T> work) {
        synchronized (lock) {
            return work.get();
        }
    }

    /** The program that the latest save compiled. */
    public Program newest() {
        return newest;
    }

    public int newestEdition() {
        return newestEdition;
    }

    /** The number of the version that is running. */
    public int edition() {
        return edition;
    }

    public CodeVersion current() {
        if (current == null || current.generation() != scripts.current()) {
            current = CodeVersion.of(scripts.current(), edition);
        }
        return current;
    }

    /** Installs that version of the code. No object is changed, so the caller must restore the state of that time. */
    public void activate(CodeVersion version) {
        planner.reinstall(version.files(), version.generation().program());
        scripts.switchTo(version.generation());
        edition = version.edition();
        current = version;
    }

    /**
     * Reloads from the running code to that later version. It throws with the cause if a reload is undone or waits.
     */
    public void reloadTo(Program wanted, int wantedEdition) {
        lastWithFormerNames
                .subMap(edition, false, wantedEdition, false)
                .forEach((between, program) -> reloadOnce(program, between));
        reloadOnce(wanted, wantedEdition);
    }

    /** Drops the versions that were kept for repeated reloads. Call it once the history has no older state. */
    public void forgetEarlierEditions() {
        lastWithFormerNames.clear();
    }

    private void reloadOnce(Program wanted, int wantedEdition) {
        Program running = scripts.current().program();
        Change change = new Change(
                wanted.units().values().stream()
                        .filter(unit -> running.unit(unit.path()) != unit)
                        .toList(),
                running.units().keySet().stream()
                        .filter(path -> wanted.unit(path) == null)
                        .collect(Collectors.toSet()));
        Outcome outcome = attempt(change);
        while (outcome instanceof Outcome.Refused || outcome instanceof Outcome.Outdated) {
            outcome = attempt(change);
        }
        if (!(outcome instanceof Outcome.Landed)) {
            throw new MoltException(
                    outcome instanceof Outcome.Undone undone
                            ? undone.error().replace(" The old code runs on.", "")
                            : outcome instanceof Outcome.Waits waits
                                    ? waits.error().replace(" The old code runs on.", "")
                                    : "the code of that time cannot be reloaded.");
        }
        edition = wantedEdition;
    }

    /** Records that a save of those files has been applied, which starts a new version. */
    void noteSave(Collection<String> paths) {
        if (paths.stream()
                .anyMatch(
                        path -> !FormerNameMarks.in(scripts.current().program().unit(path))
                                .containsAll(FormerNameMarks.in(newest.unit(path))))) {
            lastWithFormerNames.put(newestEdition, newest);
        }
        newest = scripts.current().program();
        edition = ++newestEdition;
    }

    /**
     * Records that a stop, restart or rerun has loaded a waiting save. The new play has no earlier code to jump back
     * to, so the version number stays.
     */
    void noteRenewal() {
        newest = scripts.current().program();
        forgetEarlierEditions();
    }

    /**
     * Clears the cached {@link CodeVersion}, so that it does not keep alive the class loaders that a swap or a stop has
     * replaced.
     */
    void forgetCurrent() {
        current = null;
    }

    private Outcome attempt(Change change) {
        Route route = planner.route(scripts.current(), change);
        ClassMapping mapping;
        try {
            mapping = route.load();
        } catch (Redefiner.Refusal refusal) {
            route.patch().noteRefusal(refusal);
            return new Outcome.Refused(refusal.getMessage());
        } catch (LinkageError unsound) {
            return new Outcome.Undone("the code of that time cannot be loaded: " + unsound + ".", false);
        }
        return commit.apply(route, mapping);
    }
}
