package dev.molt.internal.reload;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.HostRegistries;
import dev.molt.internal.reload.carry.StaleCallbacks;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.PatchPlanner;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.rename.RenameLog;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Switches the running code during a jump in time: back to an earlier version, and forward again by repeating the
 * reloads. Use it on the game thread, inside {@link #exclusively}.
 */
public final class CodeSwitch {
    /** Applies a change whose classes have been loaded. */
    interface Committer {
        Outcome commit(Route route, ClassMapping mapping, CommitTime time);
    }

    private static final List<Hook> RELOAD_HOOKS =
            List.of(Hook.BEFORE_RELOAD, Hook.SERIALIZE, Hook.DESERIALIZE, Hook.AFTER_RELOAD);

    private final LiveWorld world;
    private final LiveScripts scripts;
    private final PatchPlanner planner;
    private final Committer committer;

    /** Held during a jump in time, so that no save is planned against the older code that the jump installs. */
    private final Object lock = new Object();

    private final RenameLog renames = new RenameLog();

    private Revision newest;
    private Revision running;
    private @Nullable CodeVersion current;

    CodeSwitch(LiveWorld world, LiveScripts scripts, PatchPlanner planner, Committer committer) {
        this.world = world;
        this.scripts = scripts;
        this.planner = planner;
        this.committer = committer;
        newest = new Revision(0, scripts.current().program());
        running = newest;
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

    public int newestRevision() {
        return newest.number;
    }

    /** The number of the version that is running. */
    public int revision() {
        return running.number;
    }

    public RenameLog renames() {
        return renames;
    }

    public Generation generation() {
        return scripts.current();
    }

    public CodeVersion current() {
        if (current == null || current.generation() != scripts.current()) {
            current = new CodeVersion(scripts.current(), running);
        }
        return current;
    }

    /** Installs that version of the code. No object is changed, so the caller must restore the state of that time. */
    public void activate(CodeVersion version) {
        planner.reinstall(version.files(), version.generation().program());
        if (scripts.current() != version.generation()) {
            StaleCallbacks.suspectAll(version.generation());
            HostRegistries.switchClasses(scripts.current(), version.generation());
        }
        scripts.switchTo(version.generation());
        running = version.revision;
        current = version;
    }

    /**
     * Repeats the saves from the running version up to version {@code wanted}, one after another. A single reload to
     * the last version could give a different result: it may not recognise a lambda that was edited twice, or a field
     * that was renamed twice.
     *
     * <p>If an intermediate save cannot be applied to the game's present state, it is skipped, and its edits go live
     * with the next save, as they would have in a running game. If the last save fails, this method throws a
     * {@link MoltException} with the cause.
     *
     * @param beforeEach is given the number of each version before it is loaded
     */
    public void reloadTo(int wanted, IntConsumer beforeEach) {
        while (running.number < wanted) {
            Revision next = requireNonNull(running.next);
            // A user who tries out values for a number may save dozens of times. If several saves in a row change no
            // game state, load only the last of them, which includes the edits of the others.
            while (next.number < wanted && leavesStateAlone(next) && leavesStateAlone(requireNonNull(next.next))) {
                next = requireNonNull(next.next);
            }
            beforeEach.accept(next.number);
            Outcome outcome = reload(changeTo(next.program), CommitTime.BETWEEN_FRAMES);
            if (next.number == wanted) {
                requireLanded(outcome);
            }
            running = next;
            current = null;
        }
    }

    /**
     * Reloads the classes that were first initialized after the frame to which a jump has gone back. The JVM
     * initializes a class only once, so their files are swapped, and the fresh classes are initialized at their next
     * use. Returns whether there were any such classes.
     */
    public boolean renewUndoneClasses() {
        boolean isDue = !scripts.current().filesToInitializeAgain().isEmpty();
        if (isDue) {
            requireLanded(reload(Change.NONE, CommitTime.AFTER_A_JUMP));
        }
        return isDue;
    }

    /** Records that a save has been applied, which starts a new version. */
    void noteSave(Route route) {
        List<String> paths = Stream.concat(route.step().reloaded().stream(), route.patch().files().stream())
                .toList();
        Revision next = new Revision(newest.number + 1, scripts.current().program());
        renames.noteSave(next.number, newest.program, next.program, paths);
        next.onlyCodeOf = route.changesOnlyCode() ? route.patch().concernedFiles() : null;
        newest.next = next;
        newest = next;
        running = next;
    }

    /**
     * Records that a stop, restart or rerun has loaded fresh classes. If those include a save that had to wait, a new
     * version begins, so that recorded commands follow the save's renames. The previous version is not linked to the
     * new one, because a jump in time never goes from one play to another.
     */
    void noteRenewal() {
        Program program = scripts.current().program();
        if (program != newest.program) {
            renames.noteSave(
                    newest.number + 1, newest.program, program, program.units().keySet());
            newest = new Revision(newest.number + 1, program);
            running = newest;
        }
    }

    /** Returns an action that forgets the versions which are recorded from now on, for a rerun that fails. */
    Runnable versionRestorer() {
        Revision kept = newest;
        return () -> {
            renames.forgetAfter(kept.number);
            newest = kept;
            running = kept;
        };
    }

    /**
     * Clears the cached {@link CodeVersion}, so that it does not keep alive the class loaders that a swap or a stop has
     * replaced.
     */
    void forgetCurrent() {
        current = null;
    }

    private boolean leavesStateAlone(Revision revision) {
        Set<String> files = revision.onlyCodeOf;
        return files != null
                && world.faults().suspended().isEmpty()
                && world.pools().list().stream()
                        .map(Pool::script)
                        .noneMatch(script -> RELOAD_HOOKS.stream().anyMatch(script::overrides)
                                && ScriptLoader.of(script.type()) != null
                                && files.contains(requireNonNull(ScriptLoader.of(script.type()))
                                        .anyPath()));
    }

    private Change changeTo(Program wanted) {
        Program present = scripts.current().program();
        return new Change(
                wanted.units().values().stream()
                        .filter(unit -> present.unit(unit.path()) != unit)
                        .toList(),
                present.units().keySet().stream()
                        .filter(path -> wanted.unit(path) == null)
                        .collect(Collectors.toSet()));
    }

    private Outcome reload(Change change, CommitTime time) {
        Outcome outcome = attempt(change, time);
        while (outcome instanceof Outcome.Refused || outcome instanceof Outcome.Outdated) {
            outcome = attempt(change, time);
        }
        return outcome;
    }

    private static void requireLanded(Outcome outcome) {
        if (!(outcome instanceof Outcome.Landed)) {
            String error = outcome instanceof Outcome.Waits waits ? waits.error() : ((Outcome.Undone) outcome).error();
            throw new MoltException(error.replace(" The old code runs on.", ""));
        }
    }

    private Outcome attempt(Change change, CommitTime time) {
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
        return committer.commit(route, mapping, time);
    }
}
