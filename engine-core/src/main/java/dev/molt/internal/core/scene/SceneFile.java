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
 * A parsed scene file with a valid structure. {@link SceneCheck} checks its values against the scripts separately,
 * because scripts change while the file does not.
 *
 * @param data the scene in its {@link StoredForm}
 * @param places for each actor of {@code data}, where it is in the file
 * @param unstatedIds the ids that were generated for actors to which the file gives none
 * @param unknownKeys the paths of the keys that Molt does not know
 */
public record SceneFile(
        SceneData data,
        JsonFile source,
        List<String> warnings,
        List<ActorIndex> places,
        Set<Integer> unstatedIds,
        List<JsonPointer> unknownKeys) {
    /**
     * Where an actor stands in the scene file's JSON.
     *
     * @param entry the index in the file's {@code "actors"} array of the actor, or of its prefab instance's root
     * @param child the index in that entry's {@code "children"} array, or -1 if the actor is the entry itself
     */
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

    /** Returns the message for a problem in the actor at that index of {@link #data}, prefixed with file and line. */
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
