package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts lists, sets and queues to and from JSON arrays. */
public final class CollectionType extends ValueType {
    private final Class<?> declared;
    private final Class<?> itemClass;
    public final ValueType item;

    CollectionType(Class<?> declared, Class<?> itemClass, ValueType item) {
        this.declared = declared;
        this.itemClass = itemClass;
        this.item = item;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return scope.nested(() -> {
            List<JsonNode> items = new ArrayList<>();
            for (Object each : (Collection<?>) value) {
                items.add(item.write(each, scope));
            }
            if (!Containers.isOrdered(value)) {
                items.sort(Comparator.comparingDouble(JsonNode::doubleValue).thenComparing(Json::line));
            }
            return Json.array().addAll(items);
        });
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        Collection<@Nullable Object> made =
                scope.checksOnly() ? null : Containers.collection(declared, itemClass, current);
        List<@Nullable Object> items = new ArrayList<>();
        List<JsonNode> stored = new ArrayList<>();
        for (int i = 0; i < Scalars.array(json).size(); i++) {
            try {
                Object value = item.readItem(json, i, scope);
                items.add(value);
                if (made != null) {
                    Containers.insert(json.get(i), () -> made.add(value));
                }
                stored.add(json.get(i));
            } catch (BadValue problem) {
                scope.badItem(json, problem);
            }
        }
        if (made != null && made.size() < stored.size()) {
            Containers.requireApart(json, stored, made.size(), items, item, scope);
        }
        return made;
    }
}
