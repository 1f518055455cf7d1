package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import org.jspecify.annotations.Nullable;

/** The commands that add, remove and move the items of a container. They run on the game thread. */
record ItemCommands(ActorCommands edits) {
    Reply add(String field, @Nullable NewValue keyOrItem) {
        FieldPath path = resolve(field);

        edits.change("add", field, path, scope -> new Addition(path.place(), scope).run(keyOrItem));
        JsonNode value = edits.session()
                .world()
                .faults()
                .onRequest(
                        "reading " + field + " failed",
                        () -> new ValueView(path.place().world().scope()).of(path.place()));
        return Reply.of(value, field + " = " + Wording.shorten(Json.line(value)));
    }

    Reply remove(String field) {
        FieldPath path = resolve(field);
        ItemPlace item = item(field, path);
        edits.change("remove", field, path, scope -> item.remove());
        return Reply.done("removed " + field);
    }

    Reply move(String field, String index) {
        FieldPath path = resolve(field);
        ItemPlace item = item(field, path);
        edits.change("move", field, path, scope -> item.moveTo(index));
        return Reply.done("moved " + field + " to index " + index);
    }

    /**
     * Resolves the path of a container or item that is about to be edited. It throws if the property has parked
     * references, which point to components whose script is missing. Its stored JSON is kept until that script returns,
     * and an edit of the live container, which lacks those references, would overwrite it.
     */
    private FieldPath resolve(String field) {
        FieldPath path = edits.resolve(field);
        Slot slot = path.slot();
        ObjectNode parked = slot == null ? null : slot.parked();
        if (parked != null
                && !path.steps().isEmpty()
                && parked.path(path.steps().get(0)).findParent("actor") != null) {
            throw new MoltException(field + " has parked references, which this would drop. "
                    + "Bring their script back, or drop them with 'prune'.");
        }
        return path;
    }

    private static ItemPlace item(String field, FieldPath path) {
        if (path.place() instanceof ItemPlace item) {
            return item;
        }
        throw new MoltException(field + " is not an item of a list, set, array or map. End it in [index] or [key].");
    }
}
