package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;

/** Writes scene files: one value a line, in an order that depends on nothing but the data, so one edit is a small diff. */
public final class SceneWriter {
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();

    private SceneWriter() {}

    public static byte[] write(SceneData scene) {
        SceneWriter writer = new SceneWriter();
        StringBuilder text =
                writer.text.append("{\n  \"format\": ").append(SceneData.FORMAT).append(",\n  \"actors\": [");
        String separator = "";
        for (ActorData actor : scene.actors()) {
            text.append(separator);
            writer.newLine(2);
            writer.append(toJson(actor), 2);
            separator = ",";
        }
        return text.append(scene.actors().isEmpty() ? "]\n}\n" : "\n  ]\n}\n")
                .toString()
                .getBytes(StandardCharsets.UTF_8);
    }

    /** The actor as its file holds it. What has its default value is left out. */
    public static ObjectNode toJson(ActorData actor) {
        ObjectNode json = Json.object().put("id", actor.id()).put("name", actor.name());
        ActorData.Placement at = actor.placement();
        if (actor.parent() != ActorData.NO_PARENT) {
            json.put("parent", actor.parent());
        }
        if (differs(at.x(), 0) || differs(at.y(), 0)) {
            json.putArray("position").add(Json.number(at.x())).add(Json.number(at.y()));
        }
        if (differs(at.rotation(), 0)) {
            json.set("rotation", Json.number(at.rotation()));
        }
        if (differs(at.scaleX(), 1) || differs(at.scaleY(), 1)) {
            json.putArray("scale").add(Json.number(at.scaleX())).add(Json.number(at.scaleY()));
        }
        if (at.layer() != 0) {
            json.put("layer", at.layer());
        }
        if (!actor.components().isEmpty()) {
            json.putArray("components")
                    .addAll(actor.components().stream().map(SceneWriter::toJson).toList());
        }
        return json;
    }

    /** Properties go by name, so that moving a field in the source, or parking it, moves no line. */
    private static ObjectNode toJson(ComponentData component) {
        ObjectNode json = Json.object().put("script", component.script());
        if (!component.enabled()) {
            json.put("enabled", false);
        }
        Map<String, JsonNode> sorted = new TreeMap<>();
        component.saved().forEachEntry(sorted::put);
        if (!sorted.isEmpty()) {
            json.putObject("properties").setAll(sorted);
        }
        return json;
    }

    private static boolean differs(float value, float usual) {
        return Float.compare(value, usual) != 0;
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
