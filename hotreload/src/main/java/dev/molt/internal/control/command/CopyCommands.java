package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.control.document.Copies;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands {@code duplicate}, {@code copy} and {@code paste}. They run on the game thread. */
record CopyCommands(LiveWorld world, Document document) {
    static String usableName(String name) {
        if (name.isBlank() || name.matches("#\\d+")) {
            throw new MoltException("'" + name + "' cannot be an actor's name: it is blank, or looks like an id.");
        }
        return name;
    }

    Reply duplicate(List<String> actors, @Nullable String name) {
        return made(new Copies(world, document)
                .duplicate(
                        "duplicate " + String.join(",", actors),
                        resolve(actors),
                        name == null ? null : usableName(name)));
    }

    Reply copy(List<String> actors) {
        ObjectNode clip = new Copies(world, document).copy(resolve(actors));
        return Reply.of(clip, Json.line(clip));
    }

    Reply paste(String json) {
        return made(new Copies(world, document).paste(json));
    }

    private List<LiveActor> resolve(List<String> actors) {
        return actors.stream().map(world.actors()::resolve).toList();
    }

    private static Reply made(List<LiveActor> actors) {
        ObjectNode result = Json.object();
        actors.stream()
                .findFirst()
                .ifPresent(first -> result.put("id", first.id()).put("name", first.name()));
        ArrayNode ids = result.putArray("ids");
        actors.forEach(actor -> ids.add(actor.id()));
        return Reply.of(
                result,
                actors.isEmpty()
                        ? "made no actor"
                        : "made "
                                + Wording.list(actors.stream()
                                        .map(actor -> "#" + actor.id() + " " + Printable.name(actor.name()))
                                        .toList()));
    }
}
