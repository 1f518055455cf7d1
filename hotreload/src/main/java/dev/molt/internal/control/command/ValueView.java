package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts any value to JSON for the command {@code get}. A value that a scene can store looks as it would in a scene
 * file. Any other is shown by its fields, or by its {@code toString}.
 */
final class ValueView {
    private static final int MAX_DEPTH = 50;

    /** The limit on values in one output. Objects that refer to each other could otherwise make it huge. */
    private static final int MAX_VALUES = 2_000_000;

    private final Scope scope;
    private final Set<Object> path = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Class<?>, Optional<ValueType>> simpleTypes = new HashMap<>();
    private int shown;

    ValueView(Scope scope) {
        this.scope = scope;
    }

    JsonNode of(Place place) {
        return place instanceof ComponentPlace component ? fields(component.get()) : of(place.get());
    }

    private JsonNode of(@Nullable Object value) {
        if (value == null) {
            return NullNode.getInstance();
        }
        shown++;
        Class<?> type = value instanceof Enum<?> constant
                ? constant.getDeclaringClass()
                : value instanceof Actor ? Actor.class : value.getClass();
        Optional<ValueType> simple = simpleTypes.computeIfAbsent(
                type,
                unused -> Containers.hasItems(value) || isPlainObject(value)
                        ? Optional.empty()
                        : Optional.ofNullable(TypeRules.of(type)));
        if (simple.isPresent()) {
            return simple.get().show(value, scope);
        }
        if (path.size() >= MAX_DEPTH || shown > MAX_VALUES || !path.add(value)) {
            return TextNode.valueOf(path.contains(value) ? "(cycle)" : "(...)");
        }
        JsonNode json = inside(value);
        path.remove(value);
        return json;
    }

    private JsonNode inside(Object value) {
        if (value instanceof Map<?, ?> map) {
            return entries(map);
        }
        if (Containers.hasItems(value)) {
            Object items = value instanceof Collection<?> collection ? collection.toArray() : value;
            ArrayNode json = Json.array();
            IntStream.range(0, Array.getLength(items)).forEach(i -> json.add(of(Array.get(items, i))));
            return json;
        }
        if (value instanceof Optional<?> optional) {
            return of(optional.orElse(null));
        }
        if (value instanceof AtomicReference<?> reference) {
            return of(reference.get());
        }
        if (value instanceof Forwarder || value.getClass().isHidden()) {
            return TextNode.valueOf("(callback)");
        }
        if (isPlainObject(value)) {
            return fields(value);
        }
        String text = String.valueOf(value);
        return value instanceof Number || value instanceof AtomicBoolean
                ? Json.parse(text).orElse(TextNode.valueOf(text))
                : TextNode.valueOf(text);
    }

    private JsonNode entries(Map<?, ?> map) {
        ArrayNode pairs = Json.array();
        map.forEach((key, item) -> pairs.addArray().add(of(key)).add(of(item)));
        ObjectNode named = Json.object();
        pairs.valueStream()
                .filter(pair -> pair.get(0).isValueNode())
                .forEach(pair -> named.set(pair.get(0).asText(), pair.get(1)));
        return named.size() == pairs.size() ? named : pairs;
    }

    private JsonNode fields(Object value) {
        ObjectNode json = Json.object();
        Layout.of(value.getClass()).instanceFields().stream()
                .filter(field -> !field.isSynthetic())
                .forEach(field -> json.set(field.getName(), of(Reflect.get(field, value))));
        return json;
    }

    private static boolean isPlainObject(Object value) {
        return ScriptLoader.of(value.getClass()) != null && !(value instanceof Component || value instanceof Enum<?>);
    }
}
