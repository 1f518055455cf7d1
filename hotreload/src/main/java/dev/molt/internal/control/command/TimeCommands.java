package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.History;
import dev.molt.internal.history.TimelineView;
import java.util.Optional;
import java.util.function.Supplier;
import org.joml.Vector2fc;

/** The commands that move through the history of a play. They run on the game thread. */
record TimeCommands(Session session, History history, ActorCommands edits, FollowedNames names) {
    Reply rewind(long frames) {
        return seek(session.world().frame() - frames);
    }

    Reply rewindSeconds(double seconds) {
        return seek(history.nearestReachable(history.frameBefore(seconds)));
    }

    Reply seek(long frame) {
        history.seek(frame);
        return Reply.of(
                Json.object().put("state", session.state().toString()).put("frame", frame), "paused at frame " + frame);
    }

    Reply playback() {
        history.replay();
        return Reply.done("replaying from frame " + session.world().frame());
    }

    Reply loop(long from, long to) {
        history.loop(from, to);
        return Reply.done("looping frames " + from + " to " + to);
    }

    Reply endLoop() {
        history.endLoop();
        return Reply.done("the loop is off");
    }

    Reply hideTrail() {
        history.hideTrail();
        return Reply.done("the trail is off");
    }

    Reply trail(String name, long from, long to) {
        LiveActor actor = session.world().actors().resolve(name);
        ObjectNode result = Json.object();
        ArrayNode points = result.putArray("points");
        for (Optional<Vector2fc> point : history.showTrail(actor, from, to)) {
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

    Reply breakOnChange(String field) {
        edits.get(field);
        history.breakpoints().watch(field, probe(field));
        return Reply.done("the game pauses after a frame that changes " + field);
    }

    Reply breakOnErrors() {
        history.breakpoints().watchErrors();
        return Reply.done("the game pauses after a frame that suspends a component");
    }

    Reply clearBreakpoints() {
        history.breakpoints().clear();
        return Reply.done("nothing pauses the game");
    }

    Reply speed(double factor, String asTyped) {
        session.pace().setSpeed(factor);
        return Reply.done("playing at " + asTyped + " times real time");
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

    /**
     * Returns a supplier of the field's present value. It gives JSON null in a frame where the field or its actor does
     * not exist.
     */
    private Supplier<JsonNode> probe(String field) {
        Supplier<String> path = names.path(field);
        return () -> {
            try {
                return edits.valueOf(path.get());
            } catch (MoltException absent) {
                return NullNode.getInstance();
            }
        };
    }
}
