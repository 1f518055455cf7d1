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

/** Puts earlier code back in place, and reloads from there to later code. For the game thread, inside {@link #exclusively}. */
public final class CodeSwitch {
    private final LiveScripts scripts;
    private final PatchPlanner planner;
    private final BiFunction<Route, ClassMapping, Outcome> commit;

    /** Held during a jump in time, so that no save is planned against the older code that the jump installs. */
    private final Object lock = new Object();

    /**
     * The versions that have a former name which the next version drops. A replayed reload must pass through each:
     * going straight from {@code hp} to {@code life} would miss that {@code health} linked them.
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

    /** Any thread may ask. The work must leave the newest code in place, and must not wait for another thread. */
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

    /** Makes that version the one that runs. It touches no object, so the caller restores the state of that time. */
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

    /** Call it once the history holds no state of an older version. */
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

    /** A save of those files has landed. */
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

    /** Fresh classes have taken up a save that could not land. Their play has no earlier code, so the edition stays. */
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
