package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ActorChange;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.edit.EditNotices;
import dev.molt.internal.edit.ScenePatcher;
import dev.molt.internal.history.Event;
import dev.molt.internal.history.History;
import dev.molt.internal.history.TimelineView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The commands that move through the history of a play, and the recording of those that change the world. They run on the game thread. */
record TimeCommands(Session session, Document document, History history, EditCommands edits) {
    private static final double SLOWEST = 0.01;
    private static final double FASTEST = 100;

    TimeCommands {
        history.onJump(document::forgetPlaySteps);
    }

    /** Carries out a command that changes the world. {@code field} is the field that it sets, if it does. */
    Reply recorded(Words words, @Nullable String field, Supplier<Reply> command) {
        String key = field == null ? null : keyOf(field);
        Event.Command event = new Event.Command(words.recorded(), key, () -> document.unrecorded(command));
        Reply reply = history.command(event, command);
        if (field != null && key != null && history.tunes(key)) {
            history.tune(event, () -> toPresentValue(field, key));
        }
        return reply;
    }

    /** An undo or redo is recorded by its effect, as a jump in time empties the list of steps. */
    Reply recordedStep(Words words, Supplier<Reply> command) {
        List<ActorChange> changes = new ArrayList<>();
        return history.command(
                new Event.Command(words.recorded(), null, () -> {
                    ScenePatcher.apply(session.world(), changes);
                    EditNotices.tell(session.world(), changes);
                }),
                () -> {
                    Reply reply = command.get();
                    changes.addAll(document.lastStep());
                    return reply;
                });
    }

    Reply keep(String field) {
        Reply reply = edits.keep(field);
        String key = keyOf(field);
        history.tune(toPresentValue(field, key), () -> toPresentValue(field, key));
        return reply;
    }

    Reply rewind(String amount) {
        boolean inSeconds = amount.matches("\\d{1,9}(\\.\\d{0,9})?s|\\.\\d{1,9}s");
        if (!inSeconds && !amount.matches("\\d{1,18}")) {
            return Reply.misuse("'" + Wording.shorten(amount)
                    + "' is neither frames, such as 30, nor seconds, such as 2.5s. Usage: " + Verb.REWIND.usage());
        }
        return seek(
                inSeconds
                        ? history.frameBefore(Double.parseDouble(amount.replace("s", "")))
                        : session.world().frame() - Long.parseLong(amount));
    }

    Reply seek(String frame) {
        return seek(frame(frame, Verb.SEEK));
    }

    Reply replay() {
        history.replay();
        return Reply.done("replaying from frame " + session.world().frame());
    }

    Reply loop(Words words) {
        if (words.size() == 2 && words.word(1).equals("off")) {
            history.endLoop();
            return Reply.done("the loop is off");
        } else if (words.size() != 3) {
            return Reply.misuse("Usage: " + Verb.LOOP.usage());
        }
        history.loop(frame(words.word(1), Verb.LOOP), frame(words.word(2), Verb.LOOP));
        return Reply.done("looping frames " + words.word(1) + " to " + words.word(2));
    }

    Reply trail(Words words) {
        if (words.size() == 2 && words.word(1).equals("off")) {
            history.hideTrail();
            return Reply.done("the trail is off");
        } else if (words.size() != 4) {
            return Reply.misuse("Usage: " + Verb.TRAIL.usage());
        }
        LiveActor actor = session.world().actors().resolve(words.word(1));
        ObjectNode result = Json.object();
        ArrayNode points = result.putArray("points");
        for (Optional<Vector2fc> point :
                history.showTrail(actor, frame(words.word(2), Verb.TRAIL), frame(words.word(3), Verb.TRAIL))) {
            point.ifPresentOrElse(at -> points.addArray().add(at.x()).add(at.y()), points::addNull);
        }
        return Reply.of(
                result,
                Wording.count(points.size(), "point") + ", from " + Json.line(points.get(0)) + " to "
                        + Json.line(points.get(points.size() - 1)));
    }

    Reply when(String field) {
        edits.get(field);
        ObjectNode result = history.when(probe(field));
        return Reply.of(
                result,
                result.path("frame").isNull()
                        ? field + " has not changed since frame "
                                + history.view().first()
                        : "frame " + result.path("frame") + " changed it from " + Json.line(result.path("from"))
                                + " to " + Json.line(result.path("to")));
    }

    Reply breakOn(String what) {
        switch (what) {
            case "off" -> history.breakpoints().clear();
            case "errors" -> history.breakpoints().watchErrors();
            default -> {
                edits.get(what);
                history.breakpoints().watch(what, probe(what));
            }
        }
        return Reply.done(
                what.equals("off")
                        ? "nothing pauses the game"
                        : "the game pauses after a frame that "
                                + (what.equals("errors") ? "suspends a component" : "changes " + what));
    }

    Reply speed(String factor) {
        double speed = factor.matches("\\d{0,9}\\.?\\d{1,9}") ? Double.parseDouble(factor) : 0;
        if (speed < SLOWEST || speed > FASTEST) {
            return Reply.misuse(
                    "'" + Wording.shorten(factor) + "' is not a speed from 0.01 to 100. Usage: " + Verb.SPEED.usage());
        }
        session.pace().setSpeed(speed);
        return Reply.done("playing at " + factor + " times real time");
    }

    Reply timeline() {
        TimelineView view = history.view();
        ObjectNode result = Json.object()
                .put("first", view.first() < 0 ? view.frame() : view.first())
                .put("frame", view.frame())
                .put("last", view.last())
                .put("bytes", view.bytes());
        return Reply.of(
                result,
                view.first() < 0
                        ? "there is no history"
                        : "frame " + view.frame() + " of " + view.first() + " to " + view.last() + ", in "
                                + (view.bytes() + 1023) / 1024 + " KB");
    }

    private Reply seek(long frame) {
        history.seek(frame);
        return Reply.of(
                Json.object().put("state", session.state().toString()).put("frame", frame), "paused at frame " + frame);
    }

    /** The field's one spelling, whether its actor was given by name or by id, and its script by full or simple name. */
    private String keyOf(String field) {
        FieldPath path = edits.resolve(field);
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

    /** A command that sets the field to the value that it has now. If the field is gone, the command has no field and does nothing. */
    private Event.Command toPresentValue(String field, String key) {
        try {
            String value = Json.line(edits.valueOf(field));
            return new Event.Command(
                    "set " + field + " " + value, key, () -> document.unrecorded(() -> edits.set(field, value)));
        } catch (MoltException absent) {
            return new Event.Command("", null, () -> {});
        }
    }

    /** Reads the field, as null where it does not exist at that frame. */
    private Supplier<JsonNode> probe(String field) {
        return () -> {
            try {
                return edits.valueOf(field);
            } catch (MoltException absent) {
                return NullNode.getInstance();
            }
        };
    }

    private static long frame(String word, Verb verb) {
        if (!word.matches("-?\\d{1,18}")) {
            throw new MoltException("'" + Wording.shorten(word) + "' is not a frame's number. Usage: " + verb.usage());
        }
        return Long.parseLong(word);
    }
}
