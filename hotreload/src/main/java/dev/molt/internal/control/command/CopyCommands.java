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
import java.util.stream.IntStream;

/** duplicate, copy and paste. They run on the game thread. */
record CopyCommands(LiveWorld world, Document document) {
    static String usableName(String name) {
        if (name.isBlank() || name.matches("#\\d+")) {
            throw new MoltException("'" + name + "' cannot be an actor's name: it is blank, or looks like an id.");
        }
        return name;
    }

    Reply duplicate(Words words) {
        List<LiveActor> actors = actorsOf(words.word(1));
        if (words.size() == 3 && actors.size() > 1) {
            return Reply.misuse("Several copies cannot have one name. Leave it out, and each gets a free one.");
        }
        String name = words.size() == 3 ? usableName(words.word(2)) : null;
        return made(new Copies(world, document).duplicate("duplicate " + words.word(1), actors, name));
    }

    Reply copy(Words words) {
        ObjectNode clip = new Copies(world, document)
                .copy(IntStream.range(1, words.size())
                        .mapToObj(i -> actorsOf(words.word(i)))
                        .flatMap(List::stream)
                        .toList());
        return Reply.of(clip, Json.line(clip));
    }

    Reply paste(Words words) {
        return made(new Copies(world, document).paste(words.rest(1)));
    }

    /** One actor, or ids with commas between them. */
    private List<LiveActor> actorsOf(String word) {
        List<String> ids = List.of(word.split(",", -1));
        return (ids.stream().allMatch(id -> id.matches("#\\d+")) ? ids : List.of(word))
                .stream().map(world.actors()::resolve).toList();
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
