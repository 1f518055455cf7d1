package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Maps the actor ids in stored values to other ids, as when actors are copied or a prefab is instantiated. */
public final class References {
    private References() {}

    /**
     * Returns a copy of the JSON in which the actor id of each reference is mapped through {@code ids}. A reference
     * becomes null if its new id is negative.
     *
     * @param type the value's type, or null if it is unknown. It keeps an ordinary object that has a number named
     *     "actor" from being mistaken for a reference
     */
    public static JsonNode withIds(@Nullable ValueType type, JsonNode json, IntUnaryOperator ids) {
        if ((type == null || type instanceof ReferenceType) && isReference(json)) {
            int id = ids.applyAsInt(json.path("actor").intValue());
            return id < 0 ? NullNode.getInstance() : json.<ObjectNode>deepCopy().put("actor", id);
        } else if (json.isObject()) {
            ObjectNode copy = Json.object();
            json.forEachEntry((key, value) -> copy.set(key, withIds(typeUnder(type, key), value, ids)));
            return copy;
        } else if (json.isArray()) {
            ArrayNode copy = Json.array();
            json.forEach(item -> copy.add(
                    type instanceof MapType map && item.size() == 2
                            ? Json.array()
                                    .add(withIds(map.key, item.path(0), ids))
                                    .add(withIds(map.item, item.path(1), ids))
                            : withIds(itemOf(type), item, ids)));
            return copy;
        }
        return json;
    }

    private static boolean isReference(JsonNode json) {
        return json.path("actor").isNumber() && json.size() == (json.has("script") ? 2 : 1);
    }

    private static @Nullable ValueType typeUnder(@Nullable ValueType type, String key) {
        Attribute part = type instanceof ObjectType object ? object.part(key) : null;
        return part != null ? part.type() : type instanceof MapType map ? map.item : null;
    }

    private static @Nullable ValueType itemOf(@Nullable ValueType type) {
        return type instanceof ArrayType array
                ? array.item
                : type instanceof CollectionType collection ? collection.item : null;
    }
}
