package dev.molt.kit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.tiled.CustomProperties;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads and sets a component's properties by name, through its {@code serialize} and {@code deserialize}. */
final class PropertyValues {
    private PropertyValues() {}

    /**
     * Sets those of the values that the component has a property for, and returns those properties' names by key.
     *
     * @param mayRound whether the number of that name is rounded for a property that holds whole numbers
     */
    static Map<String, String> set(Component component, JsonNode values, Predicate<String> mayRound) {
        ObjectNode present = component.serialize();
        Map<String, String> names = namesFor(component, present, values);
        // A script's own deserialize expects every key. The default would make the other properties' objects anew.
        ObjectNode data = overridesDeserialize(component) ? present : Json.object();
        names.forEach((key, name) -> {
            JsonNode value = values.path(key);
            if (value.isDouble() && present.path(name).isIntegralNumber() && mayRound.test(key)) {
                data.put(name, Math.round(value.doubleValue()));
            } else {
                data.set(name, fitted(present.path(name), typeOf(component.getClass(), name), value));
            }
        });
        if (!names.isEmpty()) {
            component.deserialize(data);
        }
        return names;
    }

    /** What the component holds for the keys of {@code values}. Empty if it cannot say, which {@link #set} would report. */
    static ObjectNode get(Component component, JsonNode values) {
        ObjectNode held = Json.object();
        try {
            ObjectNode present = values.isEmpty() ? Json.object() : component.serialize();
            namesFor(component, present, values).forEach((key, name) -> held.set(key, present.path(name)));
            return held;
        } catch (RuntimeException thrown) {
            return Json.object();
        }
    }

    /**
     * What to set after a change of scripts or prefabs, given what {@link #get} returned before and after it. Each part that
     * Tiled sets gets its earlier value if it was overwritten, and Tiled's value if it is new.
     */
    static ObjectNode lost(JsonNode fromTiled, JsonNode before, JsonNode after) {
        ObjectNode lost = Json.object();
        fromTiled.forEachEntry((key, value) -> {
            JsonNode old = member(before, key);
            JsonNode now = member(after, key);
            if (now.isMissingNode() || Json.same(old, now)) {
                return;
            }
            if (old.isMissingNode()) {
                lost.set(key, value);
            } else if (CustomProperties.hasMembers(value) && old.isContainerNode() && now.isContainerNode()) {
                lost.set(key, lost(value, old, now));
            } else if (old.getNodeType() == now.getNodeType() || old.isNull() || now.isNull()) {
                // Otherwise the field has another type now, and the reload has converted its value.
                lost.set(key, old);
            }
        });
        return lost;
    }

    /** A vector is an array here, and has the members x and y in Tiled. */
    private static JsonNode member(JsonNode value, String key) {
        return value.isArray() ? value.path(List.of("x", "y").indexOf(key)) : value.path(key);
    }

    /** The property for each key that has one. A map goes on using a renamed property's former name. */
    private static Map<String, String> namesFor(Component component, ObjectNode present, JsonNode values) {
        Map<String, String> names = new LinkedHashMap<>();
        values.fieldNames().forEachRemaining(key -> {
            Attribute renamed =
                    present.has(key) ? null : Layout.of(component.getClass()).property(key);
            String name = renamed == null || values.has(renamed.name()) ? key : renamed.name();
            if (present.has(name)) {
                names.put(key, name);
            }
        });
        return names;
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
