package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.Color;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts maps to and from JSON. A map whose keys are text, numbers or enum constants becomes a JSON object, and any
 * other a list of {@code [key, value]} pairs.
 */
public final class MapType extends ValueType {
    private final Class<?> declared;
    private final Class<?> keyClass;
    public final ValueType key;
    public final ValueType item;

    MapType(Class<?> declared, Class<?> keyClass, ValueType key, ValueType item) {
        this.declared = declared;
        this.keyClass = keyClass;
        this.key = key;
        this.item = item;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return scope.nested(() -> {
            List<JsonNode> pairs = new ArrayList<>();
            ((Map<?, ?>) value)
                    .forEach((k, v) -> pairs.add(scope.nested(
                            () -> Json.array().add(key.write(k, scope)).add(item.write(v, scope)))));
            if (!Containers.isOrdered(value)) {
                pairs.sort(Comparator.comparing(pair -> Json.line(pair.get(0))));
            }
            boolean namedKeys = (key instanceof ScalarType && keyClass != Color.class) || key instanceof EnumType;
            if (!namedKeys || pairs.stream().anyMatch(pair -> pair.get(0).isNull())) {
                return Json.array().addAll(pairs);
            }
            ObjectNode json = Json.object();
            pairs.forEach(pair -> json.set(pair.get(0).asText(), pair.get(1)));
            return json;
        });
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        Map<@Nullable Object, @Nullable Object> made =
                scope.checksOnly() ? null : Containers.map(declared, keyClass, current);
        if (json.isArray()) {
            List<@Nullable Object> keys = new ArrayList<>();
            for (int i = 0; i < json.size(); i++) {
                JsonNode pair = json.get(i);
                if (!pair.isArray() || pair.size() != 2) {
                    throw BadValue.expected("a pair, [key, value]", pair).under(i);
                }
                keys.add(put(made, json, String.valueOf(i), pair.get(0), pair.get(1), scope));
            }
            if (made != null && made.size() < json.size()) {
                Containers.requireApart(
                        json, json.valueStream().map(pair -> pair.path(0)).toList(), made.size(), keys, key, scope);
            }
            return made;
        }
        for (Map.Entry<String, JsonNode> member : Scalars.object(json).properties()) {
            JsonNode text = TextNode.valueOf(member.getKey());
            JsonNode keyJson =
                    key.isTextual() ? text : Json.parse(member.getKey()).orElse(text);
            put(made, json, member.getKey(), keyJson, member.getValue(), scope);
        }
        return made;
    }

    /**
     * Reads one map entry from JSON, puts it into {@code map} unless that is null, and returns its key. If the entry
     * cannot be read, the error goes to {@link Scope#badItem}, and the result is null.
     */
    private @Nullable Object put(
            @Nullable Map<@Nullable Object, @Nullable Object> map,
            JsonNode container,
            String place,
            JsonNode keyJson,
            JsonNode valueJson,
            Scope scope) {
        try {
            Object k = key.read(keyJson, null, scope);
            Object v = item.read(valueJson, null, scope);
            if (map != null) {
                Containers.insert(keyJson, () -> map.put(k, v));
            }
            return k;
        } catch (BadValue problem) {
            scope.badItem(container, problem.under(place));
            return null;
        }
    }
}
