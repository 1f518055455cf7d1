package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import java.util.List;
import java.util.function.IntFunction;

/** Turns Tiled's custom properties into values as scenes spell them, except for references, which hold an object's id. */
public final class CustomProperties {
    private static final String REFERENCE = "@object";

    private CustomProperties() {}

    /** The ids of the objects that the value refers to, at any depth. */
    public static List<Integer> references(JsonNode value) {
        return value.findValues(REFERENCE).stream().map(JsonNode::intValue).toList();
    }

    /** A copy of the value, with what {@code byId} gives in place of each reference. */
    public static JsonNode resolve(JsonNode value, IntFunction<JsonNode> byId) {
        if (value.has(REFERENCE)) {
            return byId.apply(value.path(REFERENCE).intValue());
        } else if (value.isObject()) {
            ObjectNode copy = Json.object();
            value.forEachEntry((key, member) -> copy.set(key, resolve(member, byId)));
            return copy;
        } else if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream().map(item -> resolve(item, byId)).toList());
        }
        return value;
    }

    /** A copy of {@code base} with the overrides in it. Of a nested class, Tiled saves only the members that were set. */
    public static JsonNode merge(JsonNode base, JsonNode overrides) {
        if (!base.isObject() || !overrides.isObject() || overrides.has(REFERENCE)) {
            return overrides;
        }
        ObjectNode merged = base.deepCopy();
        overrides.forEachEntry((key, value) -> merged.set(key, merge(base.path(key), value)));
        return merged;
    }

    static ObjectNode of(Node owner) {
        ObjectNode values = Json.object();
        for (Node property : owner.children("properties")) {
            JsonNode value = value(property);
            if (!value.isMissingNode()) {
                values.set(property.text("name", ""), value);
            }
        }
        return values;
    }

    /** Missing for a colour that is not set. */
    private static JsonNode value(Node property) {
        String text = property.text("value", "");
        String type = property.text("type", "string");
        return switch (type) {
            case "string" -> TextNode.valueOf(text);
            case "int" ->
                IntNode.valueOf(
                        text.isEmpty() ? 0 : (int) property.whole("value", Integer.MIN_VALUE, Integer.MAX_VALUE));
            case "float" -> DoubleNode.valueOf(text.isEmpty() ? 0 : property.decimal("value"));
            case "bool" -> BooleanNode.valueOf(property.flag("value", false));
            case "color" -> text.isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(property.color("value", ""));
            case "file" -> TextNode.valueOf(text.isEmpty() ? "" : property.path("value"));
            case "object" ->
                property.count("value", 0) == 0
                        ? NullNode.getInstance()
                        : Json.object().put(REFERENCE, property.count("value", 0));
            case "class" -> property.file() == null ? of(property) : members(property.child("value"));
            case "list" ->
                Json.array()
                        .addAll(property.children(property.file() == null ? "items" : "value").stream()
                                .map(CustomProperties::value)
                                .map(item -> item.isMissingNode() ? NullNode.getInstance() : item)
                                .toList());
            default ->
                throw property.refusal(
                        "the property type '" + Wording.shorten(type) + "' is not supported. Choose another in Tiled.");
        };
    }

    /** JSON files give no types for the members of a class, so a colour is known by its spelling. */
    private static ObjectNode members(Node value) {
        ObjectNode members = Json.object();
        value.json().forEachEntry((key, member) -> {
            if (member.asText().matches("#\\p{XDigit}{8}")) {
                members.put(key, value.color(key, ""));
            } else {
                members.set(key, member.isObject() ? members(value.child(key)) : member);
            }
        });
        return members;
    }
}
