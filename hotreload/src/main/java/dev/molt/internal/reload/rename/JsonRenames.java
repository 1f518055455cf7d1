package dev.molt.internal.reload.rename;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.text.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * A set of renames of keys and string values in a JSON file. Applying it preserves the file's comments, layout and
 * byte-order mark.
 */
final class JsonRenames {
    private final Map<String, String> keys = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();

    /** Renames a key of the object at that place, unless the object has the new key already. */
    void key(JsonNode object, JsonPointer at, String from, String to) {
        boolean taken = object.has(to)
                || object.propertyStream()
                        .anyMatch(member -> to.equals(
                                keys.get(at.appendProperty(member.getKey()).toString())));
        if (!taken) {
            keys.put(at.appendProperty(from).toString(), to);
        }
    }

    void text(JsonPointer at, String to) {
        texts.put(at.toString(), to);
    }

    boolean isEmpty() {
        return keys.isEmpty() && texts.isEmpty();
    }

    /** Returns the new name of that key in the object at {@code at}, or the key itself if it is not renamed. */
    String keyAt(JsonPointer at, String key) {
        return keys.getOrDefault(at.appendProperty(key).toString(), key);
    }

    /** Returns a copy of the value with the renames applied. {@code at} is the value's path in the file. */
    JsonNode applyTo(JsonNode value, JsonPointer at) {
        if (value.isObject()) {
            ObjectNode copy = Json.object();
            value.forEachEntry((key, member) -> copy.set(keyAt(at, key), applyTo(member, at.appendProperty(key))));
            return copy;
        } else if (value.isArray()) {
            ArrayNode copy = Json.array();
            value.forEach(item -> copy.add(applyTo(item, at.appendIndex(copy.size()))));
            return copy;
        }
        String text = texts.get(at.toString());
        return text == null ? value : TextNode.valueOf(text);
    }

    /** Returns the file's content with the renames applied. {@code name} is the file's name in error messages. */
    byte[] applyTo(String name, byte[] content) {
        String text = Utf8.decode(name, content);
        boolean hasMark = new String(content, UTF_8).startsWith(Utf8.BYTE_ORDER_MARK);
        StringBuilder result = new StringBuilder(hasMark ? Utf8.BYTE_ORDER_MARK : "");
        int copied = 0;
        try (JsonParser parser = Json.FACTORY.createParser(text.toCharArray())) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                String to = token == JsonToken.FIELD_NAME || token == JsonToken.VALUE_STRING
                        ? (token == JsonToken.FIELD_NAME ? keys : texts)
                                .get(parser.getParsingContext().pathAsPointer().toString())
                        : null;
                if (to != null) {
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    char first = text.charAt(start);
                    boolean quoted = first == '"' || first == '\'';
                    result.append(text, copied, quoted ? start + 1 : start).append(to);
                    // Skip the old key or string value in the source text. It is a Java identifier and so contains no
                    // quote, which means that the next quote ends it.
                    copied = quoted
                            ? text.indexOf(first, start + 1)
                            : start + parser.getText().length();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return result.append(text, copied, text.length()).toString().getBytes(UTF_8);
    }
}
