package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Range;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field whose value can be written as JSON and read back. The attributes that scenes store are called properties. */
public record Attribute(Field field, ValueType type) {
    public String name() {
        return field.getName();
    }

    public JsonNode write(@Nullable Object holder, Scope scope) {
        try {
            return type.write(Reflect.get(field, holder), scope);
        } catch (BadValue problem) {
            throw problem.under(name());
        }
    }

    /**
     * Sets the field from stored JSON. If it already holds an equal value, it keeps its object, so that other
     * references to that object stay valid.
     */
    public void read(@Nullable Object holder, JsonNode json, Scope scope) {
        Object current = Reflect.get(field, holder);
        if (!scope.holds(type, current, json)) {
            Reflect.set(field, holder, scope.readStored(type, json, current));
        }
    }

    /**
     * Returns an error message if the value is outside the field's {@code @Range}, and otherwise nothing. If the value
     * is a list, each number in it is checked.
     */
    public static Optional<String> outOfRange(Field field, JsonNode json) {
        Range range = field.getAnnotation(Range.class);
        if (range == null) {
            return Optional.empty();
        }
        for (JsonNode item : json) {
            Optional<String> problem = outOfRange(field, item);
            if (problem.isPresent()) {
                return problem;
            }
        }
        boolean numeric = json.isNumber() || json.asText().matches("NaN|[-+]?Infinity");
        if (!numeric || within(json.asDouble(Double.NaN), range)) {
            return Optional.empty();
        }
        return Optional.of(json.asText() + " is out of range. '" + field.getName() + "' takes " + toText(range.min())
                + " to " + toText(range.max()) + ".");
    }

    /**
     * Whether the value is within the range. A value also passes if it equals a bound once both are rounded to floats.
     * For example, {@code min = 0.1f} is slightly above the double 0.1, but a user who enters 0.1 must not be refused.
     */
    private static boolean within(double value, Range range) {
        return (value >= range.min() || isSameFloat(value, range.min()))
                && (value <= range.max() || isSameFloat(value, range.max()));
    }

    private static boolean isSameFloat(double value, double bound) {
        return bound % 1 != 0 && (float) value == bound;
    }

    private static String toText(double bound) {
        if (bound % 1 == 0) {
            return String.valueOf((long) bound);
        }
        return (float) bound == bound ? String.valueOf((float) bound) : String.valueOf(bound);
    }
}
