package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.actor.Suspension;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.MapObjectUpdates;
import dev.molt.internal.reload.carry.Carry;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.ParkedCallbacks;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.load.ThreadsInOldCode;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.source.SourceFile;
import dev.molt.internal.reload.update.ValueUpdates;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies one change to the running game, on the game thread: its patch, its swap, or both. Every step before {@link
 * #settle} can be undone.
 */
public final class Commit {

    private final LiveWorld world;
    private final LiveScripts scripts;
    private final ClassMapping mapping;
    private final Patch patch;
    private final CommitTime time;
    private final PatchedComponents patched;
    private final FieldUpdates updates;
    private final Journal journal = new Journal();
    private final Parking.Draft draft;
    private final ParkedCallbacks parkedCallbacks;
    private final Carry carry;
    private final RemovedScripts removedScripts;
    private final List<PoolMigration> moving = new ArrayList<>();
    private final List<Slot> owedAfterReload = new ArrayList<>();
    private String stage = "the reload";

    private Commit(
            LiveWorld world, LiveScripts scripts, ClassMapping mapping, Patch patch, Parking parking, CommitTime time) {
        this.time = time;
        this.world = world;
        this.scripts = scripts;
        this.mapping = mapping;
        this.patch = patch;
        patched = new PatchedComponents(world, patch, mapping);
        draft = parking.new Draft(world.scope());
        carry = new Carry(mapping, journal, draft, parking.callbacks(), world.cursor());
        carry.leaveToSetUp(patch::isLate);
        updates = new FieldUpdates(world, mapping, patch, journal, draft, carry.warnings(), time);
        parkedCallbacks = parking.callbacks();
        removedScripts = new RemovedScripts(world, parking, draft, carry.warnings());
    }

    /**
     * Runs the commit. {@code threads} lists the other threads that were just seen running code which the commit
     * replaces.
     */
    public static Outcome run(
            LiveWorld world,
            LiveScripts scripts,
            ClassMapping mapping,
            Patch patch,
            Parking parking,
            ThreadsInOldCode threads,
            CommitTime time) {
        if (mapping.before() != scripts.current() || !PremiseCheck.hold(patch, world, mapping.before())) {
            return new Outcome.Outdated();
        }
        List<Outcome> outcome = new ArrayList<>();
        // A reload hook may destroy an actor. Its onDestroyed is deferred until the commit has ended, so that it sees
        // no half-swapped objects.
        world.lifecycle()
                .deferringRemovals(
                        () -> outcome.add(new Commit(world, scripts, mapping, patch, parking, time).run(threads)));
        return outcome.get(0);
    }

    private Outcome run(ThreadsInOldCode threads) {
        boolean isSave = time != CommitTime.AFTER_A_JUMP;
        Runnable restoreMapValues = isSave ? MapObjectUpdates.holdValues(world) : () -> {};
        try {
            if (isSave) {
                callBeforeReload();
            } else {
                replacedPools()
                        .forEach(pool ->
                                moving.add(new PoolMigration(world, pool, requireNonNull(successorOf(pool.script())))));
            }
            requireHarmless(threads);
            world.faults().run(() -> {
                stage = "an old initializer";
                ValueUpdates values = new ValueUpdates(world, mapping, journal);
                if (time == CommitTime.ANY_TIME) {
                    values.requireNoDrawing();
                }
                values.runOldCode(draft);
                patch();
                if (mapping.reloadedFiles().isEmpty()) {
                    switchGeneration();
                } else {
                    swap(values);
                }
                update(values);
                deserialize();
                stage = "a coroutine's new variable or duration";
                WaitingCoroutines.follow(world, mapping, journal, carry.warnings());
            });
        } catch (Redefiner.Refusal refusal) {
            patch.noteRefusal(refusal);
            undo(Failure.of(refusal));
            return new Outcome.Refused(refusal.getMessage());
        } catch (SaveWaits wait) {
            undo(Failure.of(wait));
            return new Outcome.Waits(requireNonNull(wait.getMessage()), wait.needsRestart());
        } catch (Throwable thrown) {
            world.faults().logStack(thrown);
            return undo(Failure.of(thrown));
        }
        if (isSave) {
            settle(restoreMapValues);
        } else {
            draft.keep();
        }
        return new Outcome.Landed(
                moving.stream().mapToInt(PoolMigration::count).sum() + patched.count(), carry.warnings());
    }

    /** Throws {@link SaveWaits} for the dangers to the running game that can be detected before anything is changed. */
    private void requireHarmless(ThreadsInOldCode threads) {
        threads.nameRemaining((thread, place) -> {
            throw new SaveWaits(
                    place, "the thread '" + thread.getName() + "' is running code here that a swap would replace");
        });
        for (Class<?> bound : mapping.before().platform().libraries().boundClasses()) {
            if (mapping.replaces(bound)) {
                throw SaveWaits.untilMoltRestarts(
                        SourceFacts.placeOf(bound, ""),
                        "a library has looked up " + bound.getName()
                                + " in a way that the JVM remembers, and would go on finding the old class");
            }
        }
        LostCallbacks.requireNone(mapping.editedFiles(), world, mapping);
        LostCallbacks.requireNoneThatWouldThrow(patch, mapping);
        UnclearRenames.requireNone(world, mapping);
        HeldAnnotations.requireNoneEdited(world, mapping);
    }

    private void patch() {
        stage = "an edited initializer";
        long slots = world.pools().numbered();
        journal.onUndo(() -> world.pools()
                .list(patch::concerns)
                .forEach(pool -> world.pools().addedSince(slots, pool).forEach(world.lifecycle()::remove)));
        List<Runnable> propertyChecks = patched.redeclared().keySet().stream()
                .map(pool -> removedScripts.beforePatch(pool, patch.diff()))
                .toList();
        if (patch.diff().fields().stream()
                .anyMatch(change -> change instanceof FieldChange.Removed removed
                        && !Component.class.isAssignableFrom(requireNonNull(
                                mapping.before().load(removed.field().className()))))) {
            world.pools().list(patch::concerns).forEach(removedScripts::noteDefaultObjects);
        }

        updates.readOldValues();
        journal.onUndo(patch.install(mapping.before().program(), mapping.after().program()));
        HeldCallbacks.follow(patch, journal, carry.warnings());
        patched.reschedule(mapping.after(), journal);
        propertyChecks.forEach(Runnable::run);
    }

    /**
     * Calls the old code's {@code beforeReload} and {@code serialize}. If they throw, that is only a warning, since
     * refusing the reload would make the faulty code impossible to fix.
     */
    private void callBeforeReload() {
        poolsWith(Hook.BEFORE_RELOAD)
                .forEach(pool ->
                        pool.slots().forEach(slot -> callOldCode(slot, "beforeReload", Component::beforeReload)));
        poolsWith(Hook.AFTER_RELOAD).forEach(pool -> owedAfterReload.addAll(pool.slots()));
        for (Pool pool : replacedPools()) {
            Script successor = successorOf(pool.script());
            if (successor == null) {
                removedScripts.noteScriptGone(pool, mapping);
                continue;
            }
            removedScripts.notePropertiesGone(pool, successor);
            PoolMigration migration = new PoolMigration(world, pool, successor);
            migration.serialize(this::serializeOld);
            moving.add(migration);
        }
        patched.serialize(this::serializeOld);
        removedScripts.noteReferences();
    }

    private @Nullable ObjectNode serializeOld(Slot slot) {
        @Nullable ObjectNode[] data = new ObjectNode[1];
        callOldCode(slot, "serialize", component -> data[0] = component.serialize());
        return data[0];
    }

    /**
     * Performs the swap: allocates the new classes' components and static fields without running constructors or static
     * initializers, and then copies the game's state into them.
     */
    private void swap(ValueUpdates values) {
        stage = "carrying state over";
        carry.statics().initialize();
        moving.forEach(migration -> migration.allocate(carry));
        visit(values);
        switchGeneration();
        world.pools().forgetLookUps();
        moving.forEach(migration -> migration.swap(carry, journal));
        carry.write();
    }

    /**
     * Gives new and edited fields their values, after a patch or a swap. The order matters, as each step may read what
     * the earlier ones have set.
     */
    private void update(ValueUpdates values) {
        // Collect the objects that need set-up before any new code runs. Objects that the new code constructs already
        // have their new fields set, and must not be among them.
        NewFieldSetUp setUp = new NewFieldSetUp(patch, world, mapping, time);
        setUp.requirePossible(draft);
        stage = "a static initializer";
        values.updateStatics(Stream.concat(updates.freshStatics(), carry.statics().fresh().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new)));
        stage = "an initializer";
        values.updateObjects();
        updates.apply(mapping.classesInUse().isEmpty() ? object -> object : carry::resolve);
        carry.initializeFields();
        values.keepFlippedFields();
        stage = "a constructor";
        carry.awaitingConstructor().forEach((component, fields) -> {
            world.cursor().index++;
            ValueUpdates.takeFromConstructor(component, Reflect.construct(component.getClass()), fields);
        });
        stage = "set-up code";
        setUp.run(draft, values::isUpToDate);
        stage = "carrying state over";
        PremiseCheck.requireNoNewClass(patch, values, mapping);
        carry.finish();
        moving.forEach(PoolMigration::noteDefaults);
    }

    private void visit(ValueUpdates values) {
        if (mapping.classesInUse().isEmpty()) {
            carry.statics().visit();
            return;
        }
        List<Object> otherRoots = LiveObjects.otherRoots(world, mapping.before());
        moving.forEach(migration -> migration.visit(carry));
        for (Pool pool :
                world.pools().list(type -> !mapping.canSkip(type) && !mapping.replaces(type) && !carry.isLeaf(type))) {
            pool.slots().forEach(slot -> carry.visit(requireNonNull(slot.component())));
        }
        otherRoots.forEach(carry::visit);
        carry.statics().visit();
        carry.visitTheRest(values.carried());
    }

    private void switchGeneration() {
        scripts.switchTo(mapping.after());
        journal.onUndo(() -> scripts.switchTo(mapping.before()));
    }

    private void deserialize() {
        stage = "deserialize";
        moving.forEach(migration -> migration.deserialize(carry));
        patched.deserialize(updates, journal);
    }

    private Outcome undo(Failure failure) {
        journal.undo(step -> {
            try {
                world.faults().run(step);
            } catch (Throwable thrown) {
                world.log().error(Failure.of(thrown).message("a container could not be put back as it was"));
                world.faults().logStack(thrown);
            }
        });
        // Before the failure, the new code may have added components of the new classes. Those classes are being
        // discarded, so remove their components.
        for (Pool pool : world.pools().list()) {
            if (mapping.arriving().contains(ScriptLoader.of(pool.script().type()))) {
                pool.slots().forEach(world.lifecycle()::remove);
                world.pools().drop(pool);
            }
        }

        owedAfterReload.forEach(this::afterReload);
        List<String> paths = Stream.concat(patch.files().stream(), mapping.reloadedFiles().stream())
                .toList();
        String files = failure.places().isEmpty() ? " of " + Wording.list(paths) : "";
        return new Outcome.Undone(
                failure.message("the reload" + files + " was undone, as " + stage + " failed", "The old code runs on."),
                true);
    }

    private void settle(Runnable restoreMapValues) {
        SetUpEdits setUp = new SetUpEdits(world, mapping, patch, moving, patched.redeclared());
        draft.keep();
        removedScripts.apply();
        Set<Slot> revived = removedScripts.bringBack();
        parkedCallbacks.bringBack(mapping.after(), carry.warnings());
        Set<Slot> returned = new LinkedHashSet<>(revived);
        patched.forgetChangedDefaults();
        moving.forEach(migration -> world.faults().forgetReports(migration.successor.name()));
        world.pools()
                .listOf(patch.classesInUse())
                .forEach(pool -> world.faults().forgetReports(pool.script().name()));
        resumeSuspended(returned);
        restoreMapValues.run();
        world.pools().parked().stream()
                .filter(slot -> slot.component() != null && slot.suspension() == null)
                .forEach(world.scenes().loader()::retryParked);
        moving.stream()
                .filter(migration -> migration.successor.overrides(Hook.AFTER_RELOAD))
                .flatMap(PoolMigration::slots)
                .forEach(this::afterReload);
        patched.poolsWith(Hook.AFTER_RELOAD)
                .forEach(pool -> pool.slots().stream()
                        .filter(slot -> !revived.contains(slot))
                        .forEach(this::afterReload));
        returned.forEach(world.lifecycle()::callOnCreated);
        removedScripts.returnedMidway().forEach(this::afterReload);
        setUp.apply();
    }

    /**
     * Resumes each suspended component that the edit may have fixed: it has new code, or a reloaded file is in its
     * exception's stack trace. The resumed slots are added to {@code returned}.
     */
    private void resumeSuspended(Set<Slot> returned) {
        List<Slot> suspended = world.faults().suspended();
        if (suspended.isEmpty()) {
            return;
        }
        Set<String> files = Stream.concat(mapping.reloadedFiles().stream(), patch.concernedFiles().stream())
                .map(SourceFile::fileName)
                .collect(Collectors.toSet());
        for (Slot slot : suspended) {
            Suspension why = requireNonNull(slot.suspension());
            Component component = slot.component();
            if (component != null
                    && !returned.contains(slot)
                    && (mapping.arriving().contains(ScriptLoader.of(component.getClass()))
                            || patch.concerns(component.getClass())
                            || why.failure().passesThrough(files))) {
                world.scenes().loader().resume(slot);
                returned.add(slot);
            }
        }
    }

    private void afterReload(Slot slot) {
        Script script = slot.script();
        if (script != null && script.overrides(Hook.AFTER_RELOAD) && !slot.removed()) {
            world.faults().call(slot, "afterReload", Component::afterReload);
        }
    }

    private void callOldCode(Slot slot, String hook, Consumer<Component> call) {
        try {
            world.faults().run(() -> call.accept(requireNonNull(slot.component())));
        } catch (Throwable thrown) {
            carry.warnings()
                    .warn(Failure.of(thrown)
                            .message("the old " + hook + " of " + slot.scriptName()
                                    + " failed, and the reload went on without it"));
            world.faults().logStack(thrown);
        }
    }

    private List<Pool> poolsWith(Hook hook) {
        return Stream.concat(
                        replacedPools().stream().filter(pool -> pool.script().overrides(hook)),
                        patched.poolsWith(hook).stream())
                .toList();
    }

    private List<Pool> replacedPools() {
        return world.pools().listOf(mapping.classesInUse());
    }

    private @Nullable Script successorOf(Script script) {
        Class<?> successor = mapping.successor(script.type());
        return successor == null ? null : mapping.after().script(Script.nameOf(successor.getName()));
    }
}
