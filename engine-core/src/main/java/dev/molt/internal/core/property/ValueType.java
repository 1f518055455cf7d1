package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.core.json.BadValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** How values of one declared type become JSON, and come back. A value that does not fit throws {@link BadValue}. */
public abstract class ValueType {
    ValueType() {}

    public final JsonNode write(@Nullable Object value, Scope scope) {
        return value == null ? NullNode.getInstance() : writePresent(value, scope);
    }

    /**
     * Creates a new value from the JSON. {@code current} is the value being replaced, and is not modified. It only
     * supplies what the JSON lacks: a collection's class and comparator, or the fields that the JSON omits. If
     * {@link Scope#checksOnly} is true, the JSON is only validated, and the result must not be used.
     */
    public final @Nullable Object read(JsonNode json, @Nullable Object current, Scope scope) {
        return json.isNull() && allowsNull() ? null : readPresent(json, current, scope);
    }

    /** As {@link #write}, without the parked values of the objects in it. */
    public final JsonNode show(@Nullable Object value, Scope scope) {
        return scope.writeLive(this, value, new ArrayList<>());
    }

    /**
     * Reads a value that a user entered to replace {@code current}. The user does not see parked values, so each new
     * object inherits those of an equal object in {@code current}. Reordering a list therefore loses none.
     */
    public final @Nullable Object readTyped(JsonNode json, @Nullable Object current, Scope scope) {
        Object value = read(json, current, scope);
        ParkedParts parked = scope.parkedParts();
        if (!parked.isEmpty()) {
            Map<List<Object>, Queue<Object>> olds = new HashMap<>();
            for (Scope.Found old : scope.objectsIn(this, current)) {
                olds.computeIfAbsent(List.of(old.object().getClass(), old.fields()), unused -> new ArrayDeque<>())
                        .add(old.object());
            }
            for (Scope.Found made : scope.objectsIn(this, value)) {
                Queue<Object> alike = olds.get(List.of(made.object().getClass(), made.fields()));
                if (alike != null && !alike.isEmpty()) {
                    Object repeated = alike.remove();
                    if (parked.of(made.object()).isEmpty()) {
                        parked.put(made.object(), parked.of(repeated));
                    }
                }
            }
        }
        return value;
    }

    /** Whether an unquoted word or number that a user enters for this type is read as a string. */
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
