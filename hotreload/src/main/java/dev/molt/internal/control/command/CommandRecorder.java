package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.hook.EditListener;
import dev.molt.internal.control.document.SceneEdits;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.edit.ActorChange;
import dev.molt.internal.edit.EditNotices;
import dev.molt.internal.edit.ScenePatcher;
import dev.molt.internal.history.Event;
import dev.molt.internal.history.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs each {@link WorldEdit}, and enters it in the history of the play. For the game thread.
 *
 * <p>The edits of a gesture, such as a drag, are one undo step. A drag sets the same field at each move of the mouse.
 * While no frame runs in between, each new value replaces the recorded one, so that the recording has only the last.
 */
final class CommandRecorder {
    /**
     * A {@code set} command that was recorded during the current gesture, such as a drag. A later {@code set} of the
     * same field may replace it in the recording. {@code before} is the value that the field had before the command.
     */
    private record Replaceable(Event.CommandRun event, boolean joinsPrevious, JsonNode before) {}

    private final Session session;
    private final SceneEdits edits;
    private final History history;
    private final ActorCommands actors;
    private final FollowedNames names;

    /** The replaceable {@code set} of each field, keyed by the field's {@link FollowedNames#canonicalPath}. */
    private final Map<String, Replaceable> replaceable = new HashMap<>();

    private boolean inGesture;
    private boolean gestureHasEdits;

    CommandRecorder(Session session, SceneEdits edits, History history, ActorCommands actors, FollowedNames names) {
        this.names = names;
        this.session = session;
        this.edits = edits;
        this.history = history;
        this.actors = actors;
        history.onJump(() -> {
            edits.forgetPlaySteps();
            forgetGestureEdits();
        });
    }

    /**
     * Begins a gesture, unless one is already under way. A gesture is a series of edits, such as those of a drag, that
     * form one undo step.
     */
    void beginGesture() {
        inGesture = true;
        edits.beginGesture();
    }

    void endGesture() {
        inGesture = false;
        forgetGestureEdits();
        edits.endGesture();
    }

    /**
     * Makes the edit with {@code apply}. During play the edit is also recorded, so that it runs again whenever
     * this frame is repeated.
     */
    Reply record(WorldEdit edit, Function<WorldEdit, Reply> apply) {
        Supplier<Reply> change = () -> apply.apply(edit);
        if (session.state() == PlayState.STOPPED) {
            return change.get();
        }

        Reply reply;
        if (edit instanceof WorldEdit.SetField set) {
            reply = recordSet(set, apply);
        } else if (edit instanceof WorldEdit.Undo || edit instanceof WorldEdit.Redo) {
            reply = recordEffect(new RecordedEdit(edit, gestureHasEdits), change);
        } else {
            reply = history.command(event(names.edit(edit), gestureHasEdits, null, apply), change);
        }
        gestureHasEdits = inGesture;
        return reply;
    }

    Reply keep(String field) {
        Reply reply = actors.keep(field);
        if (FieldPath.split(field).size() > 1) {
            Supplier<Event.CommandRun> setting = toPresentValue(field, names.canonicalPath(field));
            history.tune(setting.get(), setting);
        }
        return reply;
    }

    private Reply recordSet(WorldEdit.SetField set, Function<WorldEdit, Reply> apply) {
        String path = names.canonicalPath(set.field());
        Supplier<WorldEdit> edit = names.edit(set);
        JsonNode before = inGesture && onlyStoresTheValue(set.field()) ? actors.valueOf(set.field()) : null;
        Event.CommandRun event = event(edit, gestureHasEdits, path, apply);
        Reply reply = history.command(event, () -> apply.apply(set));
        if (before == null) {
            replaceable.clear();
        } else if (!replaceEarlier(edit, path, reply.result(), apply)) {
            replaceable.put(path, new Replaceable(event, gestureHasEdits, before));
        }
        if (history.tunes(path)) {
            history.tune(event(edit, false, path, apply), toPresentValue(set.field(), path));
        }
        return reply;
    }

    private boolean replaceEarlier(
            Supplier<WorldEdit> set, String path, JsonNode value, Function<WorldEdit, Reply> apply) {
        Replaceable earlier = replaceable.get(path);
        // Do not merge if the drag is back at its starting value. The merged set would change nothing, so a replay
        // would lack the undo step that the drag made here.
        if (earlier == null || Json.same(earlier.before, value)) {
            return false;
        }
        Event.CommandRun merged = event(set, earlier.joinsPrevious, path, apply);
        if (!history.mergeLatestInto(earlier.event, merged)) {
            return false;
        }
        replaceable.put(path, new Replaceable(merged, earlier.joinsPrevious, earlier.before));
        return true;
    }

    /**
     * Whether setting the field has no side effect, so that the intermediate values of a drag need not be recorded.
     * That may be false if a script sees each value, in {@code editor} or {@code onEdited}, or if the field is inside a
     * container, such as a set whose order depends on its values.
     */
    private boolean onlyStoresTheValue(String field) {
        Place place = actors.resolve(field).place();
        LiveActor owner = place.owner();
        if (owner == null || field.contains("[") || !(place instanceof ActorPlace || place instanceof FieldPlace)) {
            return false;
        }
        // A change to an actor's own attribute, such as its position, never calls onEdited.
        return place.holder() instanceof LiveActor
                || owner.slots().stream().noneMatch(slot -> slot.component() instanceof EditListener);
    }

    /**
     * Runs an undo or a redo, and records the changes that it made to the actors. The command itself could not be
     * repeated later, as a jump in time empties the undo stack.
     */
    private Reply recordEffect(RecordedEdit recorded, Supplier<Reply> change) {
        List<ActorChange> changes = new ArrayList<>();
        return history.command(
                new Event.CommandRun(recorded.line(), null, () -> {
                    ScenePatcher.apply(session.world(), changes);
                    EditNotices.send(session.world(), changes);
                }),
                () -> {
                    Reply reply = change.get();
                    changes.addAll(edits.lastStep());
                    return reply;
                });
    }

    private Event.CommandRun event(
            Supplier<WorldEdit> edit, boolean joinsPrevious, @Nullable String path, Function<WorldEdit, Reply> apply) {
        Supplier<String> line = () -> new RecordedEdit(edit.get(), joinsPrevious).line();
        return new Event.CommandRun(line.get(), path, () -> edits.unrecorded(() -> apply.apply(edit.get())), line);
    }

    /**
     * Returns a supplier of history events. Each time the supplier is called, it reads the field's current value, and
     * returns an event that sets the field to that value. If the field no longer exists, the event does nothing.
     */
    private Supplier<Event.CommandRun> toPresentValue(String field, String path) {
        Supplier<String> name = names.path(field);
        return () -> {
            try {
                NewValue value = new NewValue.Typed(Json.line(actors.valueOf(name.get())));
                return event(
                        () -> new WorldEdit.SetField(name.get(), value),
                        false,
                        path,
                        unused -> actors.set(name.get(), value));
            } catch (MoltException absent) {
                return new Event.CommandRun("", null, () -> {});
            }
        };
    }

    private void forgetGestureEdits() {
        gestureHasEdits = false;
        replaceable.clear();
    }
}
