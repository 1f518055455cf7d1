package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector2f;

/** A scene file whose shape is sound. Whether its values fit the scripts is checked apart, as scripts change. */
public record SceneFile(SceneData data, JsonFile source, List<String> warnings) {
    private static final List<String> TOP_KEYS = List.of("format", "actors");
    private static final List<String> ACTOR_KEYS =
            List.of("id", "name", "parent", "position", "rotation", "scale", "layer", "components");
    private static final List<String> COMPONENT_KEYS = List.of("script", "enabled", "properties");
    private static final int MAX_ID = 1_000_000_000;

    /** Parses the content, or refuses it with file, line and cause. */
    public static SceneFile parse(String name, byte[] content) {
        JsonFile source = new JsonFile(name, content);
        List<String> warnings = new ArrayList<>();
        try {
            Members top = new Members(source.root(), TOP_KEYS, problem -> warnings.add(source.describe(problem)));
            long format = top.get("format", json -> Scalars.whole(json, 1, Long.MAX_VALUE), 1L);
            if (format > SceneData.FORMAT) {
                throw top.problem(
                        "format",
                        "this scene has format " + format + ", and this Molt reads up to " + SceneData.FORMAT
                                + ". Open it with a newer Molt.");
            }
            top.require("actors", Scalars::array);
            return new SceneFile(readActors(top.objects("actors", ACTOR_KEYS)), source, warnings);
        } catch (BadValue problem) {
            throw source.refusal(problem);
        }
    }

    private static SceneData readActors(List<Members> entries) {
        Set<Integer> ids = new HashSet<>();
        int highest = 0;
        for (Members entry : entries) {
            int id = entry.get("id", SceneFile::readId, -1);
            if (id >= 0 && !ids.add(id)) {
                throw entry.problem("id", "two actors have the id " + id + ". Give one another id, or leave it out.");
            }
            highest = Math.max(highest, id);
        }
        List<ActorData> actors = new ArrayList<>(entries.size());
        for (Members entry : entries) {
            int id = entry.get("id", SceneFile::readId, -1);
            int parent = entry.get("parent", SceneFile::readId, ActorData.NO_PARENT);
            if (parent != ActorData.NO_PARENT && !ids.contains(parent)) {
                throw entry.problem("parent", "no actor in this scene has the id " + parent + ".");
            }
            actors.add(new ActorData(
                    id < 0 ? ++highest : id,
                    entry.get("name", Scalars::text, "actor"),
                    parent,
                    readPlacement(entry),
                    entry.objects("components", COMPONENT_KEYS).stream()
                            .map(SceneFile::readComponent)
                            .toList()));
        }
        refuseParentCycles(actors, entries);
        return new SceneData(actors);
    }

    private static void refuseParentCycles(List<ActorData> actors, List<Members> entries) {
        Map<Integer, Integer> parents = new HashMap<>();
        actors.stream()
                .filter(actor -> actor.parent() != ActorData.NO_PARENT)
                .forEach(actor -> parents.put(actor.id(), actor.parent()));
        for (int i = 0; i < actors.size() && !parents.isEmpty(); i++) {
            Set<Integer> path = new HashSet<>();
            for (Integer id = actors.get(i).id(); id != null; id = parents.get(id)) {
                if (!path.add(id)) {
                    throw entries.get(i)
                            .problem(
                                    "parent",
                                    "the parents form a cycle through the id " + id + ". Remove one \"parent\".");
                }
            }
            path.forEach(parents::remove);
        }
    }

    private static ActorData.Placement readPlacement(Members entry) {
        Vector2f position = entry.get("position", SceneFile::readVector, new Vector2f());
        Vector2f scale = entry.get("scale", SceneFile::readVector, new Vector2f(1));
        return new ActorData.Placement(
                position.x,
                position.y,
                entry.get("rotation", Scalars::single, 0f),
                scale.x,
                scale.y,
                entry.get("layer", Scalars::integer, 0));
    }

    private static ComponentData readComponent(Members entry) {
        return ComponentData.stored(
                entry.require("script", Scalars::text),
                entry.get("enabled", Scalars::truth, true),
                entry.get("properties", Scalars::object, Json.object()));
    }

    private static int readId(JsonNode json) {
        return (int) Scalars.whole(json, 0, MAX_ID);
    }

    /** Reads {@code [x, y]}, or an object with those keys. */
    public static Vector2f readVector(JsonNode json) {
        JsonNode x = json.isObject() ? json.get("x") : json.get(0);
        JsonNode y = json.isObject() ? json.get("y") : json.get(1);
        if (x == null || y == null || json.size() != 2) {
            throw BadValue.expected("[x, y]", json);
        }
        return new Vector2f(Scalars.single(x), Scalars.single(y));
    }
}
