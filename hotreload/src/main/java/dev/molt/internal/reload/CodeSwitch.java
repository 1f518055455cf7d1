package dev.molt.internal.reload;

import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.patch.PatchPlanner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Program;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts earlier code back in place, and reloads from there to later code. For the game thread, inside {@link #exclusively}. */
public final class CodeSwitch {
    private final LiveScripts scripts;
    private final PatchPlanner planner;
    private final BiFunction<Route, ClassMapping, Outcome> commit;

    /** Keeps a save from being planned while the loaders have other code for a moment. */
    private final Object lock = new Object();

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

    /** What the latest save made of the sources. */
    public Program newest() {
        return newest;
    }

    public int newestEdition() {
        return newestEdition;
    }

    /** The edition that is in place. */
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
        planner.reinstall(version.files());
        scripts.switchTo(version.generation());
        edition = version.edition();
        current = version;
    }

    /** An ordinary reload, from the code that is in place to that edition. If it is undone, the refusal says why. */
    public void reloadTo(Program wanted, int wantedEdition) {
        Program running = scripts.current().program();
        Change change = new Change(
                wanted.units().values().stream()
                        .filter(unit -> running.unit(unit.path()) != unit)
                        .toList(),
                running.units().keySet().stream()
                        .filter(path -> wanted.unit(path) == null)
                        .collect(Collectors.toSet()));
        Outcome outcome = attempt(change);
        if (outcome instanceof Outcome.Refused || outcome instanceof Outcome.Outdated) {
            outcome = attempt(change);
        }
        if (!(outcome instanceof Outcome.Landed)) {
            throw new MoltException(
                    outcome instanceof Outcome.Undone undone
                            ? undone.error()
                            : "the code of that time cannot be reloaded.");
        }
        edition = wantedEdition;
    }

    /** A save has landed. */
    void noteSave() {
        newest = scripts.current().program();
        edition = ++newestEdition;
    }

    /** Lets go of the loaders that a swap or a stop has replaced. */
    void forgetCurrent() {
        current = null;
    }

    private Outcome attempt(Change change) {
        Route route = planner.route(scripts.current(), change);
        return commit.apply(route, route.load());
    }
}
