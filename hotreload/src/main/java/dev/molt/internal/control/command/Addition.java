package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.report.Wording;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the {@code add} command on one field: it adds an item to a container, or gives a null field a default
 * value.
 */
record Addition(Place place, Scope scope) {
    /**
     * Adds the item. For a map, {@code given} is the new key. For any other container it is the item, or null for a
     * default one.
     */
    void run(@Nullable NewValue given) {
        boolean isContainer = Inspection.kindOf(TypeRules.erasure(place.type())).equals("list");
        if (place.get() == null && (given == null || isContainer)) {
            fill();
            if (given == null) {
                return;
            }
        }
        Object container = place.get();
        if (container == null || !Containers.hasItems(container)) {
            throw new BadValue("it is not a list, set, array or map. Use 'set' to change it.");
        }
        if (container instanceof Map<?, ?> map) {
            put(map, given);
        } else {
            append(container, given);
        }
    }

    private void fill() {
        Object value = fresh(place.type(), Set.of());
        if (value == null) {
            throw new BadValue("it has no default to fill it with. Use 'set', and name an actor for a reference.");
        }
        place.set(value);
    }

    private void put(Map<?, ?> map, @Nullable NewValue given) {
        if (given == null) {
            throw new BadValue("it is a map, so name the new key: add FIELD KEY.");
        }
        ValueType keyType = typeOf(TypeRules.argument(place.type(), 0));
        Object key = keyType.read(given.asJson(keyType), null, scope);
        if (key == null) {
            throw new BadValue("a key cannot be null.");
        }
        if (map.containsKey(key)) {
            throw new BadValue("the map has the key " + Wording.shorten(given.text()) + " already.");
        }
        Object value = fresh(TypeRules.itemOf(place.type()), Set.of());
        Items.changeMap(place, map, entries -> entries.put(key, value));
    }

    private void append(Object container, @Nullable NewValue given) {
        Type itemType = TypeRules.itemOf(place.type());
        List<@Nullable Object> items = Items.of(container);
        if (given == null) {
            items.add(fresh(itemType, container instanceof Set<?> ? new HashSet<>(items) : Set.of()));
        } else {
            JsonNode json = given.asJson(typeOf(itemType));
            place.requireInRange(json);
            items.add(typeOf(itemType).read(json, null, scope));
        }
        Items.replace(place, container, items);
    }

    /**
     * Returns a value of that type for a new item, which is not in {@code taken}. It tries the type's default value
     * first, and then the alternatives that {@link DefaultValues} offers.
     */
    private @Nullable Object fresh(Type type, Set<?> taken) {
        ValueType valueType = typeOf(type);
        String cause = "the set has every default item already.";
        for (int variant = 0; variant <= taken.size() + 1; variant++) {
            JsonNode json = DefaultValues.of(type, place.rangedField(), variant);
            try {
                if (!json.isObject()) {
                    place.requireInRange(json);
                }
                Object value = valueType.read(json, null, scope);
                if (taken.isEmpty() || !taken.contains(value)) {
                    return value;
                }
            } catch (BadValue refused) {
                cause = variant == 0 ? refused.getMessage() : cause;
            }
        }
        throw new BadValue(cause + " Give a value of your own, with 'add FIELD VALUE' or 'set'.");
    }

    private static ValueType typeOf(Type type) {
        ValueType known = TypeRules.of(type);
        if (known == null) {
            throw new BadValue("a " + type.getTypeName() + " cannot be made by a command.");
        }
        return known;
    }
}
