package dev.molt.kit;

import dev.molt.internal.core.tiled.CustomProperties;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.molt.internal.core.property.Layout;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Sets a component's properties by name, through its {@code serialize} and {@code deserialize}. */
final class PropertyValues {
    private PropertyValues() {}

    /**
     * Sets those of the values that the component has a property for, and returns their names.
     *
     * @param mayRound whether the number of that name is rounded for a property that holds whole numbers
     */
    static List<String> set(Component component, JsonNode values, Predicate<String> mayRound) {
        ObjectNode present = component.serialize();
        List<String> keys = values.propertyStream()
                .map(Map.Entry::getKey)
                .filter(present::has)
                .toList();
        // A script's own deserialize expects every key. The default would make the other properties' objects anew.
        ObjectNode data = overridesDeserialize(component) ? present : Json.object();
        for (String key : keys) {
            JsonNode value = values.path(key);
            if (value.isDouble() && present.path(key).isIntegralNumber() && mayRound.test(key)) {
                data.put(key, Math.round(value.doubleValue()));
            } else {
                data.set(key, fitted(present.path(key), typeOf(component.getClass(), key), value));
            }
        }
        if (!keys.isEmpty()) {
            component.deserialize(data);
        }
        return keys;
    }

    /** A reference to the actor, in the JSON form of scene files. */
    static JsonNode reference(Actor actor) {
        return Json.object().put("actor", actor.id());
    }

    /**
     * Merges a value from Tiled into a property's present value, since Tiled omits the members that have their defaults.
     * For example, <code>{"x": 5}</code> turns the vector {@code [1, 2]} into {@code [5, 2]}.
     *
     * @param type the field's, or {@code Object} if that is not known
     */
    private static JsonNode fitted(JsonNode present, Class<?> type, JsonNode value) {
        if (!CustomProperties.hasMembers(value)) {
            return fittedEnums(present, type, value);
        } else if (present.isArray() && present.size() == 2 && isVector(value)) {
            return Json.array()
                    .add(value.has("x") ? value.path("x") : present.path(0))
                    .add(value.has("y") ? value.path("y") : present.path(1));
        } else if (value.path("actor").isInt() && (!present.isObject() || present.has("script"))) {
            return value;
        }
        ObjectNode merged = present.isObject() ? present.deepCopy() : Json.object();
        value.forEachEntry((key, member) -> merged.set(key, fitted(present.path(key), typeOf(type, key), member)));
        return merged;
    }

    /** A number field takes an enum's number. A collection takes the constants that Tiled lists, as in {@code "NORTH,SOUTH"}. */
    private static JsonNode fittedEnums(JsonNode present, Class<?> type, JsonNode value) {
        if (present.isNumber() || type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return CustomProperties.withNumbers(value);
        }
        JsonNode named = CustomProperties.withEnumTexts(value);
        if (!named.isTextual() || !(type.isArray() || Collection.class.isAssignableFrom(type))) {
            return named;
        }
        ArrayNode constants = Json.array();
        Arrays.stream(named.asText().split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .forEach(constants::add);
        return constants;
    }

    private static Class<?> typeOf(Class<?> holder, String key) {
        Field field = Layout.of(holder).declaredField(key);
        return field == null ? Object.class : field.getType();
    }

    private static boolean isVector(JsonNode value) {
        return value.propertyStream().allMatch(member -> member.getKey().matches("[xy]"));
    }

    private static boolean overridesDeserialize(Component component) {
        try {
            return component
                            .getClass()
                            .getMethod("deserialize", ObjectNode.class)
                            .getDeclaringClass()
                    != Component.class;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
