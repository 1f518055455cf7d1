package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;

/** Writes scene files: one value a line, in an order that depends on nothing but the data, so one edit is a small diff. */
public final class SceneWriter {
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();

    private SceneWriter() {}

    public static byte[] write(SceneData scene) {
        SceneWriter writer = new SceneWriter();
        StringBuilder text = writer.text
                .append("{\n  \"format\": ")
                .append(scene.hasInstances() ? SceneData.FORMAT : 1)
                .append(",\n  \"actors\": [");
        String separator = "";
        for (Iterator<ObjectNode> entries = SceneJson.entries(scene).iterator(); entries.hasNext(); ) {
            text.append(separator);
            writer.newLine(2);
            writer.append(entries.next(), 2);
            separator = ",";
        }
        return text.append(scene.actors().isEmpty() ? "]\n}\n" : "\n  ]\n}\n")
                .toString()
                .getBytes(StandardCharsets.UTF_8);
    }

    private void append(JsonNode value, int depth) {
        if (!value.isContainerNode()) {
            text.append(Json.line(value));
            return;
        }
        boolean flat = value.isEmpty()
                || (value.isArray() || value.has("actor"))
                        && value.valueStream().noneMatch(JsonNode::isContainerNode);
        text.append(value.isArray() ? '[' : '{');
        Iterator<String> keys = value.fieldNames();
        String separator = "";
        for (JsonNode item : value) {
            text.append(separator);
            if (!flat) {
                newLine(depth + 1);
            }
            if (keys.hasNext()) {
                text.append(Json.line(TextNode.valueOf(keys.next()))).append(": ");
            }
            append(item, depth + 1);
            separator = flat ? ", " : ",";
        }
        if (!flat) {
            newLine(depth);
        }
        text.append(value.isArray() ? ']' : '}');
    }

    private void newLine(int depth) {
        text.append('\n').append(INDENT.repeat(depth));
    }
}
