package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** An actor, a component, or a script's interface that a component may implement: stored by id. */
final class ReferenceType extends ValueType {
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
