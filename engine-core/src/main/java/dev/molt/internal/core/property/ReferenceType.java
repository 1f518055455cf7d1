package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * Converts a reference to an actor or a component to and from JSON, which holds the actor's id. It also serves fields
 * whose type is an interface declared by a script, as a component may implement that interface.
 */
public final class ReferenceType extends ValueType {
    private final Class<?> type;

    ReferenceType(Class<?> type) {
        this.type = type;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return scope.writeReference(value);
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        return scope.resolve(json, type);
    }
}
