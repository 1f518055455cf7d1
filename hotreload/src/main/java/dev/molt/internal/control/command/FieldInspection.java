package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.property.TypeRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The command {@code inspect FIELD}. It describes one widget, with details that an actor's whole inspection leaves out.
 * A reference lists its {@code choices}, and {@code FIELD[200..]} gives the rows of a long list from that index on.
 */
record FieldInspection(ActorCommands edits) {
    private static final Pattern FROM_INDEX = Pattern.compile("(.+)\\[(\\d{1,9})\\.\\.]", Pattern.DOTALL);
    private static final Pattern ACTOR_AND_MORE = Pattern.compile("([^.]+)\\..+", Pattern.DOTALL);

    static boolean isField(String text, ActorRegistry actors) {
        Matcher parts = ACTOR_AND_MORE.matcher(text);
        return parts.matches() && (parts.group(1).matches("#\\d+") || actors.oldestNamed(parts.group(1)) != null);
    }

    Reply of(String text) {
        Matcher from = FROM_INDEX.matcher(text);
        boolean paged = from.matches();
        String field = paged ? from.group(1) : text;
        Place place = edits.resolve(field).place();
        if (place instanceof ComponentPlace || place instanceof WidgetPlace || TypeRules.of(place.type()) == null) {
            throw new MoltException(
                    "'inspect' takes an actor, or a field that a scene can hold. Try 'get " + field + "'.");
        }
        ObjectNode widget = edits.session()
                .world()
                .faults()
                .onRequest(
                        "reading " + field + " failed",
                        () -> Inspection.ofField(place, field, paged ? Integer.parseInt(from.group(2)) : 0));
        if (!paged) {
            addChoices(widget, place);
        }
        return Reply.of(widget, InspectionText.ofField(widget));
    }

    private void addChoices(ObjectNode widget, Place place) {
        List<LiveActor> actors =
                new ArrayList<>(edits.session().world().actors().list());
        if (widget.path("kind").asText().equals("reference")) {
            if (place instanceof ActorPlace parent) {
                actors.removeAll(new HashSet<>(parent.owner().subtree()));
            }
            widget.set("choices", ReferenceChoices.of(actors, TypeRules.erasure(place.type())));
        } else if (widget.at("/asks/kind").asText().equals("reference")) {
            widget.set("choices", ReferenceChoices.of(actors, TypeRules.erasure(TypeRules.argument(place.type(), 0))));
        }
    }
}
