package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The names that commands use for a map's keys. A key is named by its text, such as {@code gold}, or by its JSON if two
 * keys have the same text.
 */
record MapKeys(Place place, Map<?, ?> map) {
    static String textOf(@Nullable Object key) {
        return key instanceof Enum<?> constant ? constant.name() : String.valueOf(key);
    }

    /** A name for each key, in the map's order. */
    List<String> names() {
        Map<String, Long> uses =
                map.keySet().stream().collect(Collectors.groupingBy(MapKeys::textOf, Collectors.counting()));
        return map.keySet().stream()
                .map(key -> uses.getOrDefault(textOf(key), 0L) > 1 ? Json.line(jsonOf(key)) : textOf(key))
                .toList();
    }

    /**
     * Returns the key that a step of a path names, or throws. Besides the {@link #names}, it accepts a key in the form
     * that {@code add} takes.
     */
    @Nullable
    Object meant(String step) {
        List<String> names = names();
        List<@Nullable Object> keys = new ArrayList<>(map.keySet());
        int index = names.indexOf(step);
        if (index < 0) {
            index = indexOfTyped(step, keys);
        }
        if (index < 0) {
            throw new MoltException("The map has no key '" + Wording.shorten(step) + "'." + Wording.suggest(step, names)
                    + " 'add' puts a new key into a map.");
        }
        return keys.get(index);
    }

    /**
     * Returns the key's label for the inspector: a referenced actor's name, or the key's JSON without quotes and
     * brackets.
     */
    String caption(@Nullable Object key) {
        JsonNode json = jsonOf(key);
        return ReferenceChoices.caption(key)
                .orElseGet(() -> json.isContainerNode()
                        ? Json.line(json).replaceAll("[\"{}\\[\\]]", "").replaceAll("[,:]", "$0 ")
                        : json.asText());
    }

    private int indexOfTyped(String step, List<@Nullable Object> keys) {
        ValueType type = keyType();
        try {
            return type == null
                    ? -1
                    : keys.indexOf(type.read(
                            new NewValue.Typed(step).asJson(type),
                            null,
                            place.world().scope()));
        } catch (BadValue notAKey) {
            return -1;
        }
    }

    private JsonNode jsonOf(@Nullable Object key) {
        ValueType type = keyType();
        return type == null
                ? TextNode.valueOf(textOf(key))
                : type.show(key, place.world().scope());
    }

    private @Nullable ValueType keyType() {
        return TypeRules.of(TypeRules.argument(place.type(), 0));
    }
}
