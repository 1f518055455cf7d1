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
     * Sets each entry of {@code values} for which the component has a property. Returns a map from each key that was
     * used to the name of its property.
     *
     * @param mayRound tests whether a key's value may be rounded when its property holds whole numbers
     */
    static Map<String, String> set(Component component, JsonNode values, Predicate<String> mayRound) {
        ObjectNode present = component.serialize();
        Map<String, String> names = namesFor(component, present, values);
        // If the script overrides deserialize, pass all its properties, as it may expect every key. Pass the default
        // deserialize only the properties to set, because it would replace the others' objects with new copies.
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

    /**
     * Returns the component's current values for the keys of {@code values}. If {@code serialize} throws, the result is
     * empty and nothing is logged. {@link #set} calls {@code serialize} too, so the error is reported from there.
     */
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
     * Returns the values that must be set again on a map object's component after a reload or a prefab's update.
     * {@code before} and {@code after} are the results of {@link #get} around that change. Only keys in
     * {@code fromTiled} count. If the change overwrote a property, the result has its earlier value. If the change
     * added the property, the result has Tiled's value.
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
                // Restore the old value only if its JSON type still fits. If the field's type has changed, the reload
                // has converted the value, and that result must stay.
                lost.set(key, old);
            }
        });
        return lost;
    }

    /**
     * Returns the named member of a value. Molt stores a vector as an array, so Tiled's x and y select its elements.
     */
    private static JsonNode member(JsonNode value, String key) {
        return value.isArray() ? value.path(List.of("x", "y").indexOf(key)) : value.path(key);
    }

    /**
     * Maps each key of {@code values} to the name of the component's property, and omits keys that have none. A key may
     * be a former name, because a Tiled map is not updated when a property is renamed.
     */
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
     * Merges a value from Tiled into a property's present value, since Tiled omits the members that have their
     * defaults. For example, <code>{"x": 5}</code> turns the vector {@code [1, 2]} into {@code [5, 2]}.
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

    /**
     * Converts Tiled's enum values to suit the field. A numeric field gets the enum's number. An array or collection
     * gets one element for each constant in a text such as {@code "NORTH,SOUTH"}. Other fields get the text.
     */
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
