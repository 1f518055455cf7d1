package dev.molt.internal.core.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Reads a JSON object with a fixed set of keys, such as an actor or molt.json. Its errors carry the full JSON path. */
public final class Members {
    /** The key by which a text editor finds a JSON file's schema. It is never reported as an unknown key. */
    public static final String SCHEMA = "$schema";

    private final ObjectNode object;
    private final UnaryOperator<BadValue> locate;
    private final Consumer<BadValue> warnings;

    /**
     * Wraps a file's root object. Each key that is not in {@code keys} gets a warning. An empty list allows any key.
     */
    public Members(JsonNode json, List<String> keys, Consumer<BadValue> warnings) {
        this(json, keys, warnings, problem -> problem);
    }

    private Members(JsonNode json, List<String> keys, Consumer<BadValue> warnings, UnaryOperator<BadValue> locate) {
        this.locate = locate;
        this.warnings = warnings;
        try {
            object = Scalars.object(json);
        } catch (BadValue problem) {
            throw locate.apply(problem);
        }
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            String key = member.getKey();
            if (!keys.isEmpty() && !keys.contains(key) && !key.equals(SCHEMA)) {
                warnings.accept(problem(key, "this key is unknown, and is ignored." + Wording.suggest(key, keys)));
            }
        }
    }

    /** Wraps the root object of a file that another program wrote. Unknown keys get no warning. */
    public static Members open(JsonNode json) {
        return new Members(json, List.of(), unknown -> {});
    }

    public List<String> keys() {
        return object.properties().stream().map(Map.Entry::getKey).toList();
    }

    /** Whether the key has a value other than null. */
    public boolean has(String key) {
        return object.hasNonNull(key);
    }

    /** The value under the key, or the fallback where it is absent or null. */
    public <T> T get(String key, Function<JsonNode, T> reader, T fallback) {
        return object.hasNonNull(key) ? require(key, reader) : fallback;
    }

    public <T> T require(String key, Function<JsonNode, T> reader) {
        if (!object.has(key)) {
            String slip = Wording.nearest(key, keys())
                    .map(found -> " Is \"" + found + "\" a slip for it?")
                    .orElse(" Add it.");
            throw locate.apply(new BadValue("the key \"" + key + "\" is missing." + slip));
        }
        try {
            return reader.apply(object.get(key));
        } catch (BadValue problem) {
            throw locate.apply(problem.under(key));
        }
    }

    /**
     * Returns a reader for the object under {@code key}, whose known keys are {@code keys}. A missing object is treated
     * as empty.
     */
    public Members object(String key, List<String> keys) {
        return new Members(get(key, json -> json, Json.object()), keys, warnings, p -> locate.apply(p.under(key)));
    }

    /** As {@link #object(String, List)}, for an object that may have any keys. */
    public Members object(String key) {
        return object(key, List.of());
    }

    /** As {@link #objects(String, List)}, for objects that may have any keys. */
    public List<Members> objects(String key) {
        return objects(key, List.of());
    }

    /**
     * Returns a reader for each object in the array under {@code key}, whose known keys are {@code keys}. A missing
     * array is treated as empty.
     */
    public List<Members> objects(String key, List<String> keys) {
        List<Members> items = new ArrayList<>();
        for (JsonNode item : get(key, Scalars::array, Json.array())) {
            int index = items.size();
            items.add(new Members(
                    item, keys, warnings, p -> locate.apply(p.under(index).under(key))));
        }
        return items;
    }

    public BadValue problem(String key, String cause) {
        return locate.apply(new BadValue(cause).under(key));
    }
}
