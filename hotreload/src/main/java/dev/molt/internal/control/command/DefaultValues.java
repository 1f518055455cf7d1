package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.Range;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the value, as JSON, that the {@code add} command uses when the user gives none. Each type has numbered
 * variants: variant 0 is the plain default, such as false or white, and higher numbers give other values. Those are
 * needed when a set already contains the default, or when a record's constructor rejects it.
 */
final class DefaultValues {
    private static final int WHITE = 0xFFFFFF;

    private final int variant;

    /** The classes whose defaults are being built. A field of one of these gets null, which ends the recursion. */
    private final Set<Class<?>> open = new HashSet<>();

    private DefaultValues(int variant) {
        this.variant = variant;
    }

    static JsonNode of(Type type, @Nullable Field ranged, int variant) {
        return new DefaultValues(variant).valueOf(type, ranged);
    }

    private JsonNode valueOf(Type declared, @Nullable Field ranged) {
        Class<?> type = TypeRules.erasure(declared);
        return switch (Inspection.kindOf(type)) {
            case "number" -> number(type, ranged);
            case "checkbox" -> BooleanNode.valueOf(variant % 2 == 1);
            case "text" -> TextNode.valueOf(text(type));
            case "color" -> TextNode.valueOf("#" + HexFormat.of().toHexDigits(WHITE - variant, 6));
            case "choice" -> constant(type.getEnumConstants());
            case "vector" -> vector(type, ranged);
            case "list" -> Json.array();
            case "object" -> object(type, ranged);
            default -> NullNode.getInstance();
        };
    }

    private String text(Class<?> type) {
        if (type != String.class) {
            return String.valueOf((char) ('a' + variant));
        }
        return variant == 0 ? "" : "item " + variant;
    }

    private JsonNode constant(Object[] constants) {
        return constants.length == 0
                ? NullNode.getInstance()
                : TextNode.valueOf(MapKeys.textOf(constants[variant % constants.length]));
    }

    private JsonNode number(Class<?> type, @Nullable Field ranged) {
        Range range = ranged == null ? null : ranged.getAnnotation(Range.class);
        double first = range == null ? 0 : Math.max(range.min(), Math.min(range.max(), 0));
        boolean whole = !Set.<Class<?>>of(float.class, Float.class, double.class, Double.class)
                .contains(type);
        double value = range != null && range.max() <= 0 ? first - variant : first + variant;
        return whole || value % 1 == 0
                ? LongNode.valueOf((long) (value < 0 ? Math.floor(value) : Math.ceil(value)))
                : DoubleNode.valueOf(value);
    }

    private JsonNode vector(Class<?> type, @Nullable Field ranged) {
        ArrayNode axes = Json.array();
        Stream.of("x", "y", "z", "w")
                .map(Layout.of(type).namedFields()::get)
                .filter(Objects::nonNull)
                .forEach(axis -> axes.add(number(axis.getType(), ranged)));
        return axes;
    }

    private JsonNode object(Class<?> type, @Nullable Field ranged) {
        if (!open.add(type)) {
            return NullNode.getInstance();
        }
        ObjectNode parts = Json.object();
        // Variant 0 is the plain default value. Unless the class is a record, that is an empty JSON object, so that the
        // class's own field initializers apply.
        if (type.isRecord() || variant > 0) {
            for (String name : Inspection.partsOf(type)) {
                Field part = requireNonNull(Layout.of(type).namedFields().get(name));
                parts.set(name, valueOf(part.getGenericType(), part.isAnnotationPresent(Range.class) ? part : ranged));
            }
        }
        open.remove(type);
        return parts;
    }
}
