package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Actor;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.ScriptOrigin;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a parked value whose class may differ from the declared type, as in a field of type {@code Object}. If it does
 * differ, the JSON includes the class's name.
 */
final class TaggedType extends ValueType {
    private static final String CLASS = "@class";
    private static final String VALUE = "value";

    private final Class<?> declared;

    TaggedType(Class<?> declared) {
        this.declared = declared;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        Class<?> type = storedClassOf(value);
        JsonNode json = typeOf(type).write(value, scope);
        return type == declared
                ? json
                : Json.object().put(CLASS, type.getName()).set(VALUE, json);
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        if (!json.has(CLASS)) {
            return typeOf(declared).read(json, null, scope);
        }
        Class<?> type = scope.classNamed(json.get(CLASS).asText());
        if (type == null || !declared.isAssignableFrom(type)) {
            throw new BadValue("there is no " + declared.getSimpleName() + " of the class "
                    + json.get(CLASS).asText() + ".");
        }
        return typeOf(type).read(json.path(VALUE), null, scope);
    }

    private static ValueType typeOf(Class<?> type) {
        ValueType exact = TypeRules.exactly(type);
        if (exact == null) {
            throw new BadValue("a " + type.getSimpleName() + " cannot be written as JSON.");
        }
        return exact;
    }

    private static Class<?> storedClassOf(Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass();
        }
        return Stream.<Class<?>>of(Actor.class, List.class, Set.class, Map.class)
                .filter(kind -> kind.isInstance(value) && !ScriptOrigin.owns(value.getClass()))
                .findFirst()
                .orElse(value.getClass());
    }
}
