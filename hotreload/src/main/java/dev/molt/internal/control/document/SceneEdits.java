package dev.molt.internal.control.document;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.ActorChange;
import dev.molt.internal.edit.DerivedEdits;
import dev.molt.internal.edit.EditNotices;
import dev.molt.internal.edit.OverrideMarks;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.edit.ScenePatcher;
import dev.molt.internal.reload.rename.NameMigration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The edits to the open scene: the undo stacks, the unsaved changes, and the values that {@code keep} carries past the
 * end of play.
 */
public final class SceneEdits {
    private final Session session;
    private final LiveWorld world;
    private final Supplier<String> openScene;
    private final Runnable onChange;
    private final UndoStack undoStack = new UndoStack();

    /** The undo steps of the edits that were made during play. They are dropped when play stops. */
    private final UndoStack playUndoStack = new UndoStack();

    private final UnsavedChanges unsaved = new UnsavedChanges();
    private final KeptValues kept;
    private final OtherScenes others;
    private @Nullable EditRecorder running;
    private List<ActorChange> lastStep = List.of();
    private boolean unrecorded;
    private boolean joining;
    private UndoStack.@Nullable UndoStep gestureStep;

    /** {@code onChange} runs whenever {@link #scene} may have changed. */
    SceneEdits(Session session, Supplier<String> openScene, OtherScenes others, Runnable onChange) {
        this.session = session;
        this.openScene = openScene;
        this.others = others;
        this.onChange = onChange;
        world = session.world();
        kept = new KeptValues(session, others);
    }

    /** Whether the open scene has unsaved edits. */
    boolean isDirty() {
        return unsaved.any() || !kept.changes().isEmpty();
    }

    /** The scene as a save would write it: with its edits and, during play, the kept values. */
    SceneData scene() {
        return isStopped() ? world.scenes().capture().scene() : kept.appliedToOpenScene();
    }

    /**
     * Returns, by name, each scene other than the open one in which {@code keep} has marked values during this play.
     * The scenes' data includes those values.
     */
    Map<String, SceneData> keptElsewhere() {
        return kept.appliedElsewhere();
    }

    UnsavedChanges unsaved() {
        return unsaved;
    }

    /**
     * Runs an edit as one undo step. {@code concerned} are the existing actors that it may change. No step is added if
     * their saved data stays the same and no actor is created. If the edit throws, its changes are undone. The values
     * that it changes in a prefab instance are marked as overrides.
     */
    public <T> T edit(String label, Collection<LiveActor> concerned, Supplier<T> edit) {
        return unrecorded ? repeat(concerned, edit) : record(label, concerned, edit);
    }

    /** As {@link #edit}, but marks no values as prefab overrides. Revert and apply set those marks themselves. */
    <T> T editOverrides(String label, Collection<LiveActor> concerned, Supplier<T> edit) {
        return unrecorded ? repeat(concerned, edit) : recordOverrides(label, concerned, edit);
    }

    /** As {@link #editOverrides}, but adds an undo step even while a jump in time repeats a recorded command. */
    <T> T recordOverrides(String label, Collection<LiveActor> concerned, Supplier<T> edit) {
        return record(label, concerned, edit, change -> change);
    }

    /** Runs a command without adding undo steps. A jump in time uses this to repeat a recorded command. */
    public <T> T unrecorded(Supplier<T> command) {
        unrecorded = true;
        try {
            return command.get();
        } finally {
            unrecorded = false;
        }
    }

    /** While the game is stopped, refuses an edit of an actor or slot that the scene does not hold. */
    public void requireEditable(Object target) {
        if (isStopped()) {
            DerivedEdits.requireEditable(target);
        }
    }

    /** While the game is stopped, refuses a reference to an actor or slot that the scene does not hold. */
    public void requireReferable(Object target) {
        if (isStopped()) {
            DerivedEdits.requireReferable(target);
        }
    }

    /**
     * Runs a recorded edit again during a jump in time. It adds no undo step, but calls {@code onEdited} as the
     * original edit did.
     */
    private <T> T repeat(Collection<LiveActor> concerned, Supplier<T> edit) {
        if (!EditNotices.hasListeners(world)) {
            return edit.get();
        }
        EditRecorder recording = new EditRecorder(world, concerned);
        T result = edit.get();
        EditNotices.send(world, recording.changes());
        return result;
    }

    /** Runs a part of the current edit that lies outside the open scene, and adds it to the same undo step. */
    void also(SideEdit edit) {
        edit.run();
        requireNonNull(running).sideEdits.add(edit);
    }

    private <T> T record(String label, Collection<LiveActor> concerned, Supplier<T> edit) {
        return record(label, concerned, edit, change -> OverrideMarks.mark(world.actors(), change));
    }

    private <T> T record(
            String label, Collection<LiveActor> concerned, Supplier<T> edit, UnaryOperator<ActorChange> marking) {
        EditRecorder recording = new EditRecorder(world, concerned);
        EditRecorder outer = running;
        running = recording;
        T result;
        List<ActorChange> changes;
        try {
            result = edit.get();
            changes = recording.changes();
            if (isStopped()) {
                changes.forEach(OverrideMarks::requireStorable);
            }
        } catch (RuntimeException refusal) {
            carryOut(new UndoStack.UndoStep(label, recording.changes(), recording.sideEdits).reversed());
            throw refusal;
        } finally {
            running = outer;
        }
        if (EditNotices.send(world, changes)) {
            // The onEdited listeners may have changed more values. Compare again, so that those join this undo step.
            changes = recording.changes();
        }
        if (isStopped() && changes.stream().anyMatch(SceneEdits::removesSomething)) {
            if (Referrers.clearParked(changes, world.pools())) {
                changes = recording.changes();
            }
            // References to removed actors are saved as null. Load the saved values back, so that the live fields are
            // null too.
            ScenePatcher.apply(
                    world,
                    changes.stream()
                            .filter(change -> change.before() != null && change.after() != null)
                            .toList());
        }
        if (!changes.isEmpty() || !recording.sideEdits.isEmpty()) {
            UndoStack.UndoStep step =
                    new UndoStack.UndoStep(label, changes.stream().map(marking).toList(), recording.sideEdits);
            gestureStep = (isStopped() ? undoStack : playUndoStack).add(step, joining ? gestureStep : null);
            note(step.changes());
        }
        return result;
    }

    /** Until {@link #endGesture}, edits join one undo step. */
    public void beginGesture() {
        gestureStep = joining ? gestureStep : null;
        joining = true;
    }

    public void endGesture() {
        joining = false;
        onChange.run();
    }

    /** Applies a migration's renames to the undo steps and the kept values. */
    void migrate(NameMigration migration) {
        undoStack.migrate(migration);
        playUndoStack.migrate(migration);
        kept.migrate(migration);
    }

    boolean isJoining() {
        return joining;
    }

    /** Undoes the latest undo step, and returns its label. */
    public String undo() {
        return (isStopped() ? undoStack : playUndoStack).undo(this::applyStep);
    }

    public String redo() {
        return (isStopped() ? undoStack : playUndoStack).redo(this::applyStep);
    }

    /**
     * Marks a live value to be kept in the scene when play stops. {@code steps} is its path in the component, such as
     * {@code [target, x]}. With a null {@code slot}, the path names one of the actor's attributes, or is empty for the
     * whole actor.
     */
    public void keep(LiveActor actor, @Nullable Slot slot, List<String> steps) {
        kept.mark(openScene.get(), actor, slot, steps);
        onChange.run();
    }

    /**
     * Applies the values that {@code keep} has marked, as one undo step. Call it after play has stopped and the scene
     * has been rebuilt.
     */
    void afterStop() {
        List<ActorChange> changes = withFreeIds(kept.changes());
        Map<String, SceneData> elsewhere = kept.appliedElsewhere();
        kept.clear();
        playUndoStack.clear();
        record("keep", actorsOf(changes), () -> {
            elsewhere.forEach((name, scene) -> also(others.editOf(name, scene)));
            ScenePatcher.apply(world, changes);
            requireNonNull(running).includeNew(actorsOf(changes));
            return true;
        });
    }

    /**
     * Returns the changes with a fresh id for each added actor whose id is already in use. For example, {@code keep}
     * adds an actor with id 7, but after the stop an {@code onCreated} has spawned another actor with id 7.
     */
    private List<ActorChange> withFreeIds(List<ActorChange> changes) {
        List<Integer> added = changes.stream()
                .filter(change -> change.before() == null)
                .map(ActorChange::id)
                .toList();
        added.forEach(world.actors()::reserveId);
        Map<Integer, Integer> moved = new HashMap<>();
        added.stream()
                .filter(id -> world.actors().withId(id) != null)
                .forEach(id -> moved.put(id, world.actors().freshId()));
        StoredNames names = new StoredNames(world.context().scripts());
        return changes.stream()
                .map(change -> change.map(actor -> names.withIds(actor, id -> moved.getOrDefault(id, id))))
                .map(change ->
                        new ActorChange(moved.getOrDefault(change.id(), change.id()), change.before(), change.after()))
                .toList();
    }

    /** What the latest undo or redo changed. */
    public List<ActorChange> lastStep() {
        return lastStep;
    }

    /** Drops the undo steps of the edits that were made during play. Call it after a jump in time. */
    public void forgetPlaySteps() {
        playUndoStack.clear();
        kept.afterJump();
    }

    void clear() {
        undoStack.clear();
        playUndoStack.clear();
        unsaved.clear();
        kept.clear();
    }

    /**
     * Applies an undo or redo step. Scripts may have changed since it was recorded, so its real effect is measured
     * again.
     */
    private void applyStep(UndoStack.UndoStep step) {
        Map<Integer, ActorChange.@Nullable ActorState> before = new HashMap<>();
        step.changes().forEach(change -> before.put(change.id(), stateOf(change.id())));
        carryOut(step);
        EditNotices.send(world, step.changes());
        lastStep = step.changes();
        note(step.changes().stream()
                .map(change -> new ActorChange(change.id(), before.get(change.id()), stateOf(change.id())))
                .toList());
        // Update the prefab instances, as they may no longer match their files. The undo or redo may have written a
        // prefab's file, or restored values from an older version of a prefab.
        if (!step.sideEdits().isEmpty() || actorsOf(step.changes()).stream().anyMatch(this::isBehindItsPrefab)) {
            SavedFiles.applyPrefabs(session);
        }
    }

    private void carryOut(UndoStack.UndoStep step) {
        step.sideEdits().forEach(SideEdit::run);
        ScenePatcher.apply(world, step.changes());
    }

    private boolean isBehindItsPrefab(LiveActor actor) {
        PrefabLink link = actor.link();
        return link != null
                && !Objects.equals(link.prefab(), world.scenes().prefabs().newest(link.prefabName()));
    }

    private void note(List<ActorChange> changes) {
        if (isStopped()) {
            changes.forEach(change -> world.actors().reserveId(change.id()));
            unsaved.note(changes);
        } else {
            kept.follow(changes);
        }
        onChange.run();
    }

    private ActorChange.@Nullable ActorState stateOf(int id) {
        return ActorChange.stateOf(world, world.actors().withId(id));
    }

    private List<LiveActor> actorsOf(List<ActorChange> changes) {
        return changes.stream()
                .map(change -> world.actors().withId(change.id()))
                .filter(Objects::nonNull)
                .toList();
    }

    private static boolean removesSomething(ActorChange change) {
        return change.before() != null
                && (change.after() == null
                        || change.after().data().components().size()
                                < change.before().data().components().size());
    }

    private boolean isStopped() {
        return session.state() == PlayState.STOPPED;
    }
}
