package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One component as plain data.
 *
 * @param values the property values, as read from a file or serialized from a live component
 * @param pinned the names of the properties that the scene file lists. A save keeps those even if they equal the
 *     script's defaults
 * @param defaults the script's default values at the time when {@code values} was captured
 * @param overrides null unless the component comes from a prefab
 */
@NotRewound
public record ComponentData(
        String script,
        boolean enabled,
        ObjectNode values,
        Set<String> pinned,
        Defaults defaults,
        @Nullable Overrides overrides) {
    /** A new instance's property values, and a fingerprint of the initializer that gave each. */
    public record Defaults(ObjectNode values, Map<String, String> initializers) {
        public static final Defaults UNKNOWN = new Defaults(Json.object(), Map.of());
    }

    /**
     * Makes the data for a component that was read from a file. All of its properties count as listed in the file
     * ({@link #pinned}), so a save keeps them, and the script's default values are marked as unknown.
     */
    public static ComponentData stored(String script, boolean enabled, ObjectNode values) {
        return new ComponentData(script, enabled, values, keysOf(values), Defaults.UNKNOWN, null);
    }

    public static Set<String> keysOf(ObjectNode values) {
        String[] keys = new String[values.size()];
        Iterator<String> names = values.fieldNames();
        Arrays.setAll(keys, unused -> names.next());
        return Set.of(keys);
    }

    /**
     * Whether the value equals the script's default and the scene's file does not list it. A save omits such a value.
     */
    public boolean isImplicit(String key) {
        return !pinned.contains(key) && Json.same(values.get(key), defaults.values.get(key));
    }

    /**
     * Whether both components have the same script, enabled flag, prefab overrides and values. It does not compare the
     * script's defaults, nor which properties the scene's file lists ({@link #pinned}).
     */
    public boolean sameAs(ComponentData other) {
        return script.equals(other.script)
                && enabled == other.enabled
                && Objects.equals(overrides, other.overrides)
                && Json.same(values, other.values);
    }

    public ComponentData withOverrides(@Nullable Overrides others) {
        return new ComponentData(script, enabled, values, pinned, defaults, others);
    }

    public ComponentData withValues(ObjectNode others) {
        return new ComponentData(script, enabled, others, pinned, defaults, overrides);
    }

    public ComponentData withScript(String other) {
        return other.equals(script) ? this : new ComponentData(other, enabled, values, pinned, defaults, overrides);
    }

    /**
     * Returns a copy whose property names are mapped through {@code rename}. The keys in {@code defaults} are not
     * renamed.
     */
    public ComponentData withKeys(UnaryOperator<String> rename) {
        ObjectNode renamed = Json.object();
        values.forEachEntry((key, value) -> renamed.set(rename.apply(key), value));
        return new ComponentData(
                script,
                enabled,
                renamed,
                pinned.stream().map(rename).collect(Collectors.toSet()),
                defaults,
                overrides == null ? null : overrides.renamed(rename));
    }

    /** The values that a scene file holds. */
    public ObjectNode saved() {
        ObjectNode saved = Json.object();
        for (Map.Entry<String, JsonNode> value : values.properties()) {
            if (!isImplicit(value.getKey())) {
                saved.set(value.getKey(), value.getValue());
            }
        }
        return saved;
    }
}
