package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.report.Wording;

/** The value that a command gives to a field or an item. */
public sealed interface NewValue {
    /** The value as JSON, for a field of that type. */
    JsonNode asJson(ValueType type);

    /** The value as it is written in a command line. */
    String text();

    /**
     * What a person typed. Its meaning depends on the field: {@code 12} is a number for an int, and text for a String.
     */
    record Typed(String text) implements NewValue {
        @Override
        public JsonNode asJson(ValueType type) {
            JsonNode json = Json.parse(text)
                    .filter(parsed -> !type.isTextual() || parsed.isTextual() || parsed.isNull())
                    .orElse(null);
            if (json == null && !text.isEmpty() && (type.isTextual() ? "\"" : "\"[{").indexOf(text.charAt(0)) >= 0) {
                throw new BadValue(Wording.shorten(text) + " is not valid JSON. Check its quotes and brackets.");
            }
            return json == null ? TextNode.valueOf(text) : json;
        }
    }

    /** A value that needs no parsing, as from a checkbox or a drag. */
    record Exact(JsonNode json) implements NewValue {
        @Override
        public JsonNode asJson(ValueType type) {
            return json;
        }

        @Override
        public String text() {
            return Json.line(json);
        }
    }
}
