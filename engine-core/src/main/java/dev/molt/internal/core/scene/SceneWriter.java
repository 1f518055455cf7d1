package dev.molt.internal.core.scene;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Comment;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.ScriptList;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes scene files: one value a line, in an order that depends on nothing but the data, so one edit is a small diff.
 */
public final class SceneWriter {
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();

    /** The comments to write, keyed by the JSON pointer of the value that each belongs to. */
    private final Map<String, List<Comment>> comments;

    private SceneWriter(List<Comment> comments) {
        this.comments = comments.stream()
                .collect(Collectors.groupingBy(comment -> comment.place().toString()));
    }

    /** Writes the scene without comments, and without marking parked values. */
    public static byte[] write(SceneData scene) {
        return new SceneWriter(List.of()).write(rootOf(scene));
    }

    /**
     * Writes the scene with the comments and unknown keys of its earlier file. Parked values that do not fit these
     * scripts are marked, so that the file still loads; see {@link Misfits}.
     */
    public static byte[] write(SceneData scene, ScriptList scripts, SceneNotes notes) {
        ObjectNode root = rootOf(scene);
        root.path("actors").forEach(new Misfits(scripts)::markIn);
        return new SceneWriter(notes.carryTo(root, scripts)).write(root);
    }

    private static ObjectNode rootOf(SceneData scene) {
        ObjectNode root = Json.object().put("format", scene.hasInstances() ? SceneData.FORMAT : 1);
        SceneJson.entries(scene).forEach(root.putArray("actors")::add);
        return root;
    }

    private byte[] write(ObjectNode root) {
        commentsAt(JsonPointer.empty(), false)
                .forEach(comment -> text.append(comment).append('\n'));
        append(root, JsonPointer.empty(), 0);
        return text.append('\n').toString().getBytes(StandardCharsets.UTF_8);
    }

    private void append(JsonNode value, JsonPointer place, int depth) {
        if (!value.isContainerNode()) {
            text.append(Json.line(value));
            return;
        }
        boolean flat = (value.isEmpty()
                        || (value.isArray() || value.has("actor"))
                                && value.valueStream().noneMatch(JsonNode::isContainerNode))
                && !hasCommentsInside(value, place);
        text.append(value.isArray() ? '[' : '{');
        Iterator<String> keys = value.fieldNames();
        int index = 0;
        for (JsonNode item : value) {
            String key = keys.hasNext() ? keys.next() : null;
            // A value's JSON pointer is needed only to look up its comments. Most files have none, so skip building it
            // then.
            JsonPointer inner =
                    comments.isEmpty() ? place : key == null ? place.appendIndex(index) : place.appendProperty(key);
            text.append(index++ == 0 ? "" : flat ? ", " : ",");
            if (!flat) {
                appendLines(commentsAt(inner, false), depth + 1);
                newLine(depth + 1);
            }
            if (key != null) {
                text.append(Json.line(TextNode.valueOf(key))).append(": ");
            }
            append(item, inner, depth + 1);
        }
        if (!flat) {
            appendLines(commentsAt(place, true), depth + 1);
            newLine(depth);
        }
        text.append(value.isArray() ? ']' : '}');
    }

    private boolean hasCommentsInside(JsonNode container, JsonPointer place) {
        return !comments.isEmpty()
                && (!commentsAt(place, true).isEmpty()
                        || Stream.concat(
                                        IntStream.range(0, container.size()).mapToObj(place::appendIndex),
                                        container.propertyStream().map(member -> place.appendProperty(member.getKey())))
                                .anyMatch(inner -> comments.containsKey(inner.toString())));
    }

    private List<String> commentsAt(JsonPointer place, boolean closing) {
        List<Comment> here = comments.get(place.toString());
        return here == null
                ? List.of()
                : here.stream()
                        .filter(comment -> comment.closes() == closing)
                        .map(Comment::text)
                        .toList();
    }

    private void appendLines(List<String> lines, int depth) {
        for (String line : lines) {
            newLine(depth);
            text.append(line);
        }
    }

    private void newLine(int depth) {
        text.append('\n').append(INDENT.repeat(depth));
    }
}
