package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Converts Java arrays to and from JSON arrays. */
public final class ArrayType extends ValueType {
    private final Class<?> itemClass;
    public final ValueType item;

    ArrayType(Class<?> itemClass, ValueType item) {
        this.itemClass = itemClass;
        this.item = item;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return scope.nested(() -> {
            ArrayNode json = Json.array();
            for (int i = 0; i < Array.getLength(value); i++) {
                json.add(item.write(Array.get(value, i), scope));
            }
            return json;
        });
    }

    @Override
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        Object array = Array.newInstance(itemClass, Scalars.array(json).size());
        for (int i = 0; i < json.size(); i++) {
            try {
                Array.set(array, i, item.readItem(json, i, scope));
            } catch (BadValue problem) {
                scope.badItem(json, problem);
            }
        }
        return array;
    }
}
