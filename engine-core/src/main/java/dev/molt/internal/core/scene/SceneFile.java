package dev.molt.internal.core.scene;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Scalars;
import java.util.List;
import java.util.Set;
import org.joml.Vector2f;

/**
 * A scene file whose shape is sound. Whether its values fit the scripts is checked apart, as scripts change.
 *
 * @param data in its {@link StoredForm}
 * @param places where each of those actors stands in the file
 * @param unstatedIds the ids that the file leaves to be made up
 * @param unknownKeys where the file has keys that mean nothing to Molt
 */
public record SceneFile(
        SceneData data,
        JsonFile source,
        List<String> warnings,
        List<ActorIndex> places,
        Set<Integer> unstatedIds,
        List<JsonPointer> unknownKeys) {
    /** An index into {@code actors}, and one into that entry's {@code children}, or -1. */
    public record ActorIndex(int entry, int child) {}

    /** Parses the content, or refuses it with file, line and cause. */
    public static SceneFile parse(String name, byte[] content) {
        JsonFile source = new JsonFile(name, content);
        try {
            return new SceneReader(source).read();
        } catch (BadValue problem) {
            throw source.refusal(problem);
        }
    }

    boolean statesId(int id) {
        return !unstatedIds.contains(id);
    }

    /** The JSON of the actor at that index of {@link #data}. */
    JsonNode entryOf(int index) {
        ActorIndex place = places.get(index);
        JsonNode entry = source.root().path("actors").path(place.entry);
        return place.child < 0 ? entry : entry.path("children").path(place.child);
    }

    /** A problem inside the actor at that index of {@link #data}, with its file and line in front. */
    public String describe(int index, BadValue problem) {
        ActorIndex place = places.get(index);
        BadValue inEntry =
                place.child < 0 ? problem : problem.under(place.child).under("children");
        return source.describe(inEntry.under(place.entry).under("actors"));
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
