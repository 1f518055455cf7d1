package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * Works with the JSON values of Tiled's custom properties. They have the same format as in scenes, with two exceptions.
 * A reference holds a Tiled object's id, and an enum that Tiled saves as a number holds both that number and its text.
 */
public final class CustomProperties {
    private static final String REFERENCE = "@object";
    private static final String ENUM_NUMBER = "@number";
    private static final String ENUM_TEXT = "@text";

    private CustomProperties() {}

    /** The ids of the objects that the value refers to, at any depth. */
    public static List<Integer> references(JsonNode value) {
        return value.findValues(REFERENCE).stream().map(JsonNode::intValue).toList();
    }

    /**
     * Returns a copy of a property's value, in which each reference to a Tiled object is replaced by what {@code byId}
     * returns for that object's id.
     */
    public static JsonNode resolve(JsonNode value, IntFunction<JsonNode> byId) {
        return replace(
                value,
                leaf -> leaf.has(REFERENCE) ? byId.apply(leaf.path(REFERENCE).intValue()) : leaf);
    }

    /**
     * Returns a copy of a property's value, in which each reference is the plain id of its Tiled object, and each enum
     * that Tiled saved as a number is that plain number.
     */
    public static JsonNode withNumbers(JsonNode value) {
        return replace(resolve(value, IntNode::valueOf), leaf -> leaf.has(ENUM_NUMBER) ? leaf.path(ENUM_NUMBER) : leaf);
    }

    /**
     * Returns a copy of a property's value, in which each enum that Tiled saved as a number is replaced by its text,
     * such as {@code "NORTH"}.
     */
    public static JsonNode withEnumTexts(JsonNode value) {
        return replace(value, leaf -> leaf.has(ENUM_TEXT) ? leaf.path(ENUM_TEXT) : leaf);
    }

    /** Whether the value is an instance of one of Tiled's custom classes, and not a reference or an enum. */
    public static boolean hasMembers(JsonNode value) {
        return value.isObject() && !value.has(REFERENCE) && !value.has(ENUM_NUMBER);
    }

    static JsonNode reference(int objectId) {
        return Json.object().put(REFERENCE, objectId);
    }

    static JsonNode numberedEnum(int number, String text) {
        return Json.object().put(ENUM_NUMBER, number).put(ENUM_TEXT, text);
    }

    private static JsonNode replace(JsonNode value, UnaryOperator<JsonNode> forLeaf) {
        if (hasMembers(value)) {
            ObjectNode copy = Json.object();
            value.forEachEntry((key, member) -> copy.set(key, replace(member, forLeaf)));
            return copy;
        } else if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream()
                            .map(item -> replace(item, forLeaf))
                            .toList());
        }
        return forLeaf.apply(value);
    }
}
