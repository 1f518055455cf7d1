package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.Color;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts primitives, their wrapper classes, strings and colours to and from JSON. */
final class ScalarType extends ValueType {
    private final Class<?> type;
    private final Function<Object, JsonNode> writer;
    private final Function<JsonNode, Object> reader;

    private ScalarType(Class<?> type, Function<Object, JsonNode> writer, Function<JsonNode, Object> reader) {
        this.type = type;
        this.writer = writer;
        this.reader = reader;
    }

    static @Nullable ValueType of(Class<?> type) {
        Function<Object, JsonNode> whole = value -> IntNode.valueOf(((Number) value).intValue());
        Function<Object, JsonNode> text = value -> TextNode.valueOf(value.toString());
        return switch (type.getName()) {
            case "boolean", "java.lang.Boolean" ->
                new ScalarType(type, value -> BooleanNode.valueOf((Boolean) value), Scalars::truth);
            case "byte", "java.lang.Byte" ->
                new ScalarType(type, whole, json -> (byte) Scalars.whole(json, Byte.MIN_VALUE, Byte.MAX_VALUE));
            case "short", "java.lang.Short" ->
                new ScalarType(type, whole, json -> (short) Scalars.whole(json, Short.MIN_VALUE, Short.MAX_VALUE));
            case "int", "java.lang.Integer" -> new ScalarType(type, whole, Scalars::integer);
            case "long", "java.lang.Long" ->
                new ScalarType(
                        type,
                        value -> LongNode.valueOf((Long) value),
                        json -> Scalars.whole(json, Long.MIN_VALUE, Long.MAX_VALUE));
            case "float", "java.lang.Float" ->
                new ScalarType(type, value -> Json.number((Float) value), Scalars::single);
            case "double", "java.lang.Double" ->
                new ScalarType(type, value -> DoubleNode.valueOf((Double) value), Scalars::decimal);
            case "char", "java.lang.Character" -> new ScalarType(type, text, ScalarType::readChar);
            case "java.lang.String" -> new ScalarType(type, text, Scalars::text);
            case "dev.molt.Color" -> new ScalarType(type, value -> writeColor((Color) value), ScalarType::readColor);
            default -> null;
        };
    }

    @Override
    public boolean isTextual() {
        return type == String.class || type == char.class || type == Character.class;
    }

    @Override
    boolean allowsNull() {
        return !type.isPrimitive();
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return writer.apply(value);
    }

    @Override
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        return reader.apply(json);
    }

    private static Object readChar(JsonNode json) {
        if (Scalars.text(json).length() != 1) {
            throw BadValue.expected("one character", json);
        }
        return json.textValue().charAt(0);
    }

    /** Writes the color as a hex string if that loses nothing, and otherwise as a list of four numbers. */
    private static JsonNode writeColor(Color color) {
        float[] parts = {color.r(), color.g(), color.b(), color.a()};
        StringBuilder hex = new StringBuilder("#");
        ArrayNode numbers = Json.array();
        for (float part : parts) {
            hex.append(HexFormat.of().toHexDigits((byte) Math.round(part * 255)));
            numbers.add(Json.number(part));
        }
        return Color.hex(hex.toString()).equals(color)
                ? TextNode.valueOf(color.a() == 1 ? hex.substring(0, 7) : hex.toString())
                : numbers;
    }

    private static Object readColor(JsonNode json) {
        if (json.isArray() && (json.size() == 3 || json.size() == 4)) {
            float alpha = json.has(3) ? Scalars.single(json.get(3)) : 1;
            return new Color(
                    Scalars.single(json.get(0)), Scalars.single(json.get(1)), Scalars.single(json.get(2)), alpha);
        }
        try {
            return Color.hex(json.asText());
        } catch (IllegalArgumentException notHex) {
            throw BadValue.expected("a colour, as \"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a]", json);
        }
    }
}
