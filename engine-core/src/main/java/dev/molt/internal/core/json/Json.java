package dev.molt.internal.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts JSON trees to and from text with Jackson's streaming API alone. An {@code ObjectMapper} would add about 0.1
 * s to each start, and its caches would keep replaced script classes loaded.
 */
public final class Json {
    public static final int MAX_DEPTH = 200;

    /** A surrogate without its partner, which UTF-8 cannot hold. */
    private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");

    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Unlike the JDK's, this writer formats a number the same way on every Java version.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static ArrayNode strings(Collection<String> texts) {
        ArrayNode array = array();
        texts.forEach(array::add);
        return array;
    }

    /**
     * Converts a float through its shortest decimal form, so that 0.1f is written as 0.1 and not as 0.10000000149. It
     * still reads back as the same float.
     */
    public static JsonNode number(float value) {
        if (value == (int) value) {
            return DoubleNode.valueOf(value);
        }
        double spelled = Double.parseDouble(NumberOutput.toString(value, true));
        return DoubleNode.valueOf((float) spelled == value ? spelled : value);
    }

    /** The one value that the text holds, or nothing if it is not JSON. */
    public static Optional<JsonNode> parse(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return Optional.of(readWhole(parser));
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    /** The value on one line. */
    public static String line(JsonNode value) {
        // Scenes are written one value at a time, and creating a generator for each simple value would be slow.
        if (value.isInt() || value.isBoolean()) {
            return value.asText();
        }
        if (value.isDouble() && Double.isFinite(value.doubleValue())) {
            return NumberOutput.toString(value.doubleValue(), true);
        }
        if (value.isTextual() && needsNoEscape(value.textValue())) {
            return '"' + value.textValue() + '"';
        }
        // Write characters and not bytes, because Jackson's byte generator would escape every emoji.
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return HALF_A_PAIR
                .matcher(text.toString())
                .replaceAll(half -> "\\\\u"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(half.group().charAt(0)));
    }

    /** Whether two JSON values are equal. Numbers are compared by value, so 3 equals 3.0. */
    public static boolean same(@Nullable JsonNode a, @Nullable JsonNode b) {
        return a == null || b == null ? a == b : a.equals((x, y) -> sameLeaf(x, y) ? 0 : 1, b);
    }

    private static boolean needsNoEscape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                return false;
            }
        }
        return true;
    }

    private static boolean sameLeaf(JsonNode a, JsonNode b) {
        if (a.isIntegralNumber() && b.isIntegralNumber()) {
            return a.asText().equals(b.asText());
        }
        return a.isNumber() && b.isNumber() ? Double.compare(a.doubleValue(), b.doubleValue()) == 0 : a.equals(b);
    }

    static JsonNode readWhole(JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            throw new JsonParseException(parser, "there is no JSON value here");
        }
        JsonNode value = read(parser, 1);
        if (parser.nextToken() != null) {
            throw new JsonParseException(parser, "there is more text after the end of the JSON value");
        }
        return value;
    }

    private static JsonNode read(JsonParser parser, int depth) throws IOException {
        if (depth > MAX_DEPTH && parser.currentToken().isStructStart()) {
            throw new JsonParseException(parser, "it is nested more than " + MAX_DEPTH + " deep, which is the limit");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = object();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String key = parser.currentName();
                    parser.nextToken();
                    object.set(key, read(parser, depth + 1));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = array();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser, depth + 1));
                }
                yield array;
            }
            case VALUE_STRING -> TextNode.valueOf(parser.getText());
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> IntNode.valueOf(parser.getIntValue());
                    case LONG -> LongNode.valueOf(parser.getLongValue());
                    default -> BigIntegerNode.valueOf(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> readDecimal(parser);
            case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
            default -> NullNode.getInstance();
        };
    }

    private static JsonNode readDecimal(JsonParser parser) throws IOException {
        double value = parser.getDoubleValue();
        if (Double.isInfinite(value) && !parser.getText().contains("I")) {
            throw new JsonParseException(parser, parser.getText() + " is too large a number");
        }
        return DoubleNode.valueOf(value);
    }

    private static void write(JsonNode value, JsonGenerator out) throws IOException {
        switch (value.getNodeType()) {
            case OBJECT -> {
                out.writeStartObject();
                for (Map.Entry<String, JsonNode> member : value.properties()) {
                    out.writeFieldName(member.getKey());
                    write(member.getValue(), out);
                }
                out.writeEndObject();
            }
            case ARRAY -> {
                out.writeStartArray();
                for (JsonNode item : value) {
                    write(item, out);
                }
                out.writeEndArray();
            }
            case NUMBER -> {
                if (value.isFloat() || value.isDouble()) {
                    out.writeNumber((value.isFloat() ? number(value.floatValue()) : value).doubleValue());
                } else {
                    out.writeNumber(value.asText());
                }
            }
            case BOOLEAN -> out.writeBoolean(value.booleanValue());
            case NULL, MISSING -> out.writeNull();
            default -> out.writeString(value.asText());
        }
    }
}
