package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.OutdatedSetUp;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.commit.SetUpVersion.Method;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.plan.ClassSuccessors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Handles a reload's changes to set-up code. If a script gains an {@code onCreated} or {@code start}, that hook runs on
 * its live instances. Edited set-up code is only reported in the log, since running it again would repeat what the old
 * code did, such as spawning enemies.
 */
final class SetUpEdits {
    private final LiveWorld world;
    private final Generation after;
    private final EditedSetUp edits;
    private final List<Slot> toCreate = new ArrayList<>();
    private final List<Slot> toStart = new ArrayList<>();

    /** The names of the edited set-up code, for the log message that says that it has already run. */
    private final Set<String> edited = new LinkedHashSet<>();

    private final Set<Object> instances = Collections.newSetFromMap(new IdentityHashMap<>());

    /**
     * The names of the scripts whose live instances ran an {@code onCreated} or {@code start} that the save has since
     * edited. The log message uses them to suggest a {@code rerun} command.
     */
    private final Set<String> scripts = new TreeSet<>();

    private final Set<String> hookOwners = new TreeSet<>();
    private boolean needsNewPlay;

    /**
     * Finds the added hooks, the edited set-up methods, and the live objects that ran their old versions. Call this
     * before suspended components resume and {@code afterReload} runs. Both may set up components with the new code,
     * and those components must not be reported as outdated.
     */
    SetUpEdits(
            LiveWorld world,
            ClassMapping mapping,
            Patch patch,
            List<PoolMigration> moved,
            Map<Pool, Script> redeclared) {
        this.world = world;
        after = mapping.after();
        Map<Pool, Script> patched = new LinkedHashMap<>(redeclared);
        for (PoolMigration migration : moved) {
            patched.remove(migration.pool);
            noteNewHooks(migration.predecessor, migration.successor, migration::slots);
        }
        patched.forEach((pool, old) -> noteNewHooks(old, pool.script(), () -> pool.slots().stream()));

        Set<String> paths = new HashSet<>(mapping.reloadedFiles());
        paths.addAll(patch.files());
        edits = new EditedSetUp(mapping, paths);
        for (Method method : edits.methods()) {
            edits.entriesOf(method).forEach(entry -> noteInstances(method, entry));
        }
    }

    /**
     * Adds to the report other edited code that has already run, and that runs again only in a new play. Call it before
     * {@link #apply}.
     *
     * @param code the subject of the message's "was edited", such as "Registry's static initializer"
     */
    void note(String code) {
        edited.add(code);
        needsNewPlay = true;
    }

    void apply() {
        OutdatedSetUp outdated = world.lifecycle().setUpRerun().outdated();
        outdated.noteScripts(scripts);
        if (needsNewPlay) {
            outdated.noteOtherCode();
        }
        // A jump in time applies the same edit again, and must not log it again.
        if (!edited.isEmpty() && !world.catchingUp()) {
            world.log().info(message());
        }
        if (!toCreate.isEmpty() || !toStart.isEmpty()) {
            world.lifecycle().setUpRerun().setUpAgain(toCreate, toStart);
        }
    }

    private void noteNewHooks(Script old, Script now, Supplier<Stream<Slot>> slots) {
        for (Hook hook : List.of(Hook.ON_CREATED, Hook.START)) {
            if (now.overrides(hook) && !old.overrides(hook)) {
                (hook == Hook.START ? toStart : toCreate).addAll(past(hook, slots.get()));
            }
        }
    }

    /**
     * Returns the slots of the live components that have already reached {@code hook}, which is {@code onCreated} or
     * {@code start}. The engine will still call that hook on the others.
     */
    private static List<Slot> past(Hook hook, Stream<Slot> slots) {
        return slots.filter(slot -> !slot.removed() && (hook == Hook.START ? slot.started() : slot.created()))
                .toList();
    }

    /**
     * Records which live objects have run the old version of the edited {@code method}. {@code entry} is the hook or
     * constructor through which set-up reaches it, as {@code start} is for a helper that {@code start} calls.
     */
    private void noteInstances(Method method, Method entry) {
        Class<?> type = requireNonNull(after.load(entry.className()));
        if (!Component.class.isAssignableFrom(type)) {
            // No pool lists the objects of a class that is not a component, so finding them takes a slow heap search.
            if (ScriptLoader.isInitialized(type) && after.platform().isPlain()) {
                // In a plain program, the search for objects would force a garbage collection. A log message is not
                // worth that, so report the edit without checking that any object is alive.
                note(nameOf(method));
            } else if (ScriptLoader.isInitialized(type)) {
                noteMade(method, LiveObjects.of(Set.of(type), world, after));
            }
            return;
        }
        Class<?> owner = requireNonNull(after.load(method.className()));
        Class<?> lowest = type.isAssignableFrom(owner) ? owner : type;
        for (Pool pool : world.pools().list(lowest::isAssignableFrom)) {
            String name = ScriptLoader.internalName(pool.script().type());
            if (!edits.runs(name, entry) || owner.isAssignableFrom(lowest) && !edits.runs(name, method)) {
                continue;
            }
            if (entry.isConstructor()) {
                noteMade(method, pool.slots());
                continue;
            }
            List<Slot> slots = past(
                    entry.member().equals(EditedSetUp.START) ? Hook.START : Hook.ON_CREATED, pool.slots().stream());
            if (!slots.isEmpty()) {
                edited.add(nameOf(method));
                instances.addAll(slots);
                scripts.add(pool.script().name());
                hookOwners.add(Script.nameOf(lowest.getName()));
            }
        }
    }

    private void noteMade(Method method, List<?> objects) {
        if (!objects.isEmpty()) {
            note(nameOf(method));
            instances.addAll(objects);
        }
    }

    private String message() {
        boolean isOne = edited.size() == 1;
        if (after.platform().isPlain()) {
            return Wording.list(edited) + (isOne ? " was" : " were")
                    + " edited. Objects that exist already keep what the old code gave them.";
        }
        Set<String> targets = scripts.size() == 1 ? scripts : hookOwners;
        return Wording.list(edited) + (isOne ? " was" : " were") + " edited, and "
                + (instances.isEmpty() ? "this play" : Wording.count(instances.size(), "instance")) + " ran the old "
                + (isOne ? "one" : "code") + ". "
                + (needsNewPlay || targets.size() != 1
                        ? "'rerun' plays again on the new code."
                        : "'rerun " + Script.simpleName(targets.iterator().next())
                                + "' runs the new code, and 'rerun' the whole play.");
    }

    private static String nameOf(Method method) {
        String owner = Script.simpleName(ClassSuccessors.dotted(method.className()));
        return method.isConstructor()
                ? owner + "'s constructor"
                : owner + "." + method.member().substring(0, method.member().indexOf('('));
    }
}
