package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.hook.EditListener;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.scene.ActorChange;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.edit.EditNotices;
import dev.molt.internal.edit.ScenePatcher;
import dev.molt.internal.history.Event;
import dev.molt.internal.history.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs each {@link WorldEdit}, and enters it in the history of the play. For the game thread.
 *
 * <p>The edits of a gesture, such as a drag, are one undo step. A drag sets the same field at each move of the mouse.
 * While no frame runs in between, each new value replaces the recorded one, so that the recording has only the last.
 */
final class CommandRecorder {
    /**
     * A recorded {@code set} of the present gesture, which a later {@code set} of the same field may replace.
     * {@code before} is the field's value before it.
     */
    private record Replaceable(Event.CommandRun event, boolean joinsPrevious, JsonNode before) {}

    private final Session session;
    private final Document document;
    private final History history;
    private final ActorCommands actors;

    /** The replaceable {@code set} of each field, keyed by the field's {@link #canonicalPath}. */
    private final Map<String, Replaceable> replaceable = new HashMap<>();

    private boolean inGesture;
    private boolean gestureHasEdits;

    CommandRecorder(Session session, Document document, History history, ActorCommands actors) {
        this.session = session;
        this.document = document;
        this.history = history;
        this.actors = actors;
        history.onJump(() -> {
            document.forgetPlaySteps();
            forgetGestureEdits();
        });
    }

    /** Begins a gesture, unless one is already under way. */
    void beginGesture() {
        inGesture = true;
        document.beginGesture();
    }

    void endGesture() {
        inGesture = false;
        forgetGestureEdits();
        document.endGesture();
    }

    /**
     * Runs {@code change}, which makes the edit. During play the edit is also recorded, so that it runs again whenever
     * this frame is repeated.
     */
    Reply record(WorldEdit edit, Supplier<Reply> change) {
        if (session.state() == PlayState.STOPPED) {
            return change.get();
        }
        RecordedEdit recorded = new RecordedEdit(edit, gestureHasEdits);
        Reply reply;
        if (edit instanceof WorldEdit.SetField set) {
            reply = recordSet(set, change);
        } else if (edit instanceof WorldEdit.Undo || edit instanceof WorldEdit.Redo) {
            reply = recordEffect(recorded, change);
        } else {
            reply = history.command(event(recorded, null, change), change);
        }
        gestureHasEdits = inGesture;
        return reply;
    }

    Reply keep(String field) {
        Reply reply = actors.keep(field);
        if (FieldPath.split(field).size() > 1) {
            String path = canonicalPath(field);
            history.tune(toPresentValue(field, path), () -> toPresentValue(field, path));
        }
        return reply;
    }

    private Reply recordSet(WorldEdit.SetField set, Supplier<Reply> change) {
        String path = canonicalPath(set.field());
        JsonNode before = inGesture && onlyStoresTheValue(set.field()) ? actors.valueOf(set.field()) : null;
        Event.CommandRun event = event(new RecordedEdit(set, gestureHasEdits), path, change);
        Reply reply = history.command(event, change);
        if (before == null) {
            replaceable.clear();
        } else if (!replaceEarlier(set, path, reply.result(), change)) {
            replaceable.put(path, new Replaceable(event, gestureHasEdits, before));
        }
        if (history.tunes(path)) {
            history.tune(event(new RecordedEdit(set, false), path, change), () -> toPresentValue(set.field(), path));
        }
        return reply;
    }

    private boolean replaceEarlier(WorldEdit.SetField set, String path, JsonNode value, Supplier<Reply> change) {
        Replaceable earlier = replaceable.get(path);
        // Do not merge if the drag is back at its starting value. The merged set would change nothing, so a replay
        // would lack the undo step that the drag made here.
        if (earlier == null || Json.same(earlier.before, value)) {
            return false;
        }
        Event.CommandRun merged = event(new RecordedEdit(set, earlier.joinsPrevious), path, change);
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
     * An undo or a redo cannot be run again, as a jump in time empties the undo stack. Its changes are recorded
     * instead.
     */
    private Reply recordEffect(RecordedEdit recorded, Supplier<Reply> change) {
        List<ActorChange> changes = new ArrayList<>();
        return history.command(
                new Event.CommandRun(recorded.line(), null, () -> {
                    ScenePatcher.apply(session.world(), changes);
                    EditNotices.tell(session.world(), changes);
                }),
                () -> {
                    Reply reply = change.get();
                    changes.addAll(document.lastStep());
                    return reply;
                });
    }

    private Event.CommandRun event(RecordedEdit recorded, @Nullable String path, Supplier<Reply> change) {
        return new Event.CommandRun(recorded.line(), path, () -> document.unrecorded(change));
    }

    /** An event that sets the field to the value that it has now. If the field is gone, the event does nothing. */
    private Event.CommandRun toPresentValue(String field, String path) {
        try {
            NewValue value = new NewValue.Typed(Json.line(actors.valueOf(field)));
            return event(
                    new RecordedEdit(new WorldEdit.SetField(field, value), false),
                    path,
                    () -> actors.set(field, value));
        } catch (MoltException absent) {
            return new Event.CommandRun("", null, () -> {});
        }
    }

    /**
     * The path with the actor's id and the script's full name, so that {@code door.Door.range} and
     * {@code #3.Door.range} are equal.
     */
    private String canonicalPath(String field) {
        FieldPath path = actors.resolve(field);
        LiveActor actor = path.actor();
        Slot slot = path.slot();
        return actor == null
                ? field
                : Stream.of(
                                Stream.of("#" + actor.id()),
                                Stream.ofNullable(slot).map(Slot::scriptName),
                                path.steps().stream())
                        .flatMap(parts -> parts)
                        .collect(Collectors.joining("."));
    }

    private void forgetGestureEdits() {
        gestureHasEdits = false;
        replaceable.clear();
    }
}
