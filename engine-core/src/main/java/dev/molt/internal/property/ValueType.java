package dev.molt.internal.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.json.BadValue;
import org.jspecify.annotations.Nullable;

/** How values of one declared type become JSON, and come back. A value that does not fit throws {@link BadValue}. */
public abstract class ValueType {
    ValueType() {}

    public final JsonNode write(@Nullable Object value, Scope scope) {
        return value == null ? NullNode.getInstance() : writePresent(value, scope);
    }

    /**
     * Makes a new value and leaves {@code current} as it is. That only lends what JSON does not say: a collection's
     * class and comparator, or an object's unmentioned fields. In a scope that only checks, the result means nothing.
     */
    public final @Nullable Object read(JsonNode json, @Nullable Object current, Scope scope) {
        return json.isNull() && allowsNull() ? null : readPresent(json, current, scope);
    }

    /** Whether a bare word or number, typed for this type, means text. */
    public boolean isTextual() {
        return false;
    }

    boolean allowsNull() {
        return true;
    }

    abstract JsonNode writePresent(Object value, Scope scope);

    abstract @Nullable Object readPresent(JsonNode json, @Nullable Object current, Scope scope);

    final @Nullable Object readItem(JsonNode json, int index, Scope scope) {
        try {
            return read(json.get(index), null, scope);
        } catch (BadValue problem) {
            throw problem.under(index);
        }
    }
}
