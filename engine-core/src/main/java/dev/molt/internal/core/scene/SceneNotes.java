package dev.molt.internal.core.scene;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Comment;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The comments and unknown keys that people have written into a scene's file. A save puts each back beside the same
 * actor, component or value. If the file no longer lists that value, the note becomes a comment on the nearest
 * enclosing entry. Deleting an actor deletes its notes.
 */
public final class SceneNotes {

    /**
     * Where a comment or unknown key from the old scene file goes in the newly saved JSON. {@code isExact} is false if
     * the value that it stood beside is gone, so that {@code place} is only the nearest enclosing object or array.
     */
    private record Target(JsonPointer place, JsonNode node, boolean isExact) {}

    private final JsonNode root;
    private final List<Comment> comments;
    private final List<JsonPointer> unknownKeys;
    private final Map<Integer, Integer> idsByEntry;

    private SceneNotes(
            JsonNode root, List<Comment> comments, List<JsonPointer> unknownKeys, Map<Integer, Integer> idsByEntry) {
        this.root = root;
        this.comments = comments;
        this.unknownKeys = unknownKeys;
        this.idsByEntry = idsByEntry;
    }

    public static SceneNotes none() {
        return new SceneNotes(Json.object(), List.of(), List.of(), Map.of());
    }

    public static SceneNotes of(SceneFile file) {
        List<Comment> comments = Comment.allIn(file.source());
        if (comments.isEmpty() && file.unknownKeys().isEmpty()) {
            return none();
        }
        Map<Integer, Integer> ids = new HashMap<>();
        for (int i = 0; i < file.places().size(); i++) {
            ids.putIfAbsent(
                    file.places().get(i).entry(), file.data().actors().get(i).id());
        }
        return new SceneNotes(file.source().root(), comments, file.unknownKeys(), ids);
    }

    /**
     * Adds the unknown keys to the JSON of a new version of the file, and returns the comments with their places in it.
     */
    List<Comment> carryTo(ObjectNode next, ScriptList scripts) {
        if (comments.isEmpty() && unknownKeys.isEmpty()) {
            return List.of();
        }
        Finder finder = new Finder(next, scripts);
        List<Comment> carried = new ArrayList<>();
        for (JsonPointer unknown : unknownKeys) {
            String key = unknown.last().getMatchingProperty();
            Target owner = finder.find(unknown.head());
            if (owner != null && owner.isExact && !gainsMeaning(key, owner.node)) {
                ((ObjectNode) owner.node).set(key, root.at(unknown));
            } else if (owner != null) {
                carried.add(new Comment(
                        "// " + Json.line(TextNode.valueOf(key)) + ": " + Json.line(root.at(unknown)),
                        owner.place,
                        false));
            }
        }
        for (Comment comment : comments) {
            Target target = finder.find(comment.place());
            if (target != null) {
                carried.add(new Comment(
                        comment.text(),
                        target.place,
                        comment.closes() && target.isExact && target.node.isContainerNode()));
            }
        }
        return carried;
    }

    /**
     * Whether a key that was unknown would now be read as data. A plain actor ignores "children" and "removed", but it
     * may have become a prefab instance since the file was read.
     */
    private static boolean gainsMeaning(String key, JsonNode owner) {
        return owner.has("prefab") && (key.equals("children") || key.equals("removed"));
    }

    /** Given the JSON path of a value in the old version of the file, finds the same value in the new version. */
    private final class Finder {
        private final ObjectNode next;
        private final ScriptList scripts;
        private final Map<Integer, Integer> entriesById = new HashMap<>();

        Finder(ObjectNode next, ScriptList scripts) {
            this.next = next;
            this.scripts = scripts;
            next.path("actors")
                    .forEach(entry -> entriesById.put(entry.path("id").asInt(), entriesById.size()));
        }

        /**
         * Given a JSON path in the old version of the scene's file, returns the corresponding place in the new version.
         * Returns null if the path lies inside an actor that has been deleted.
         */
        @Nullable
        Target find(JsonPointer place) {
            JsonNode old = root;
            Target found = new Target(JsonPointer.empty(), next, true);
            Script script = null;
            for (JsonPointer rest = place; !rest.matches(); rest = rest.tail()) {
                String step = rest.getMatchingProperty();
                old = child(old, step);
                String counterpart;
                if (found.place.toString().equals("/actors")) {
                    Integer entry = entriesById.get(idsByEntry.get(rest.getMatchingIndex()));
                    if (entry == null) {
                        return null;
                    }
                    counterpart = entry.toString();
                } else if (found.node.isArray()) {
                    counterpart = String.valueOf(indexOf(old, rest.getMatchingIndex(), found.node));
                    script = old.has("script")
                            ? scripts.findStored(old.path("script").asText())
                            : script;
                } else {
                    Attribute renamed = script == null || found.node.has(step)
                            ? null
                            : Layout.of(script.type()).property(step);
                    counterpart = renamed == null ? step : renamed.name();
                }
                JsonNode node = child(found.node, counterpart);
                if (node.isMissingNode()) {
                    return new Target(found.place, found.node, false);
                }
                found = new Target(found.place.appendProperty(counterpart), node, true);
            }
            return found;
        }

        /**
         * Returns the index in the new {@code list} of an item that was at {@code index} in the old file. A component
         * or a child is matched by name, and gives -1 if it is gone. Any other item is matched by value, or else keeps
         * its index.
         */
        private int indexOf(JsonNode item, int index, JsonNode list) {
            boolean isNamed = item.has("script") || item.has("child");
            return IntStream.concat(IntStream.of(index), IntStream.range(0, list.size()))
                    .filter(i -> isNamed ? nameOf(item).equals(nameOf(list.path(i))) : Json.same(item, list.get(i)))
                    .findFirst()
                    .orElse(isNamed ? -1 : index);
        }

        private String nameOf(JsonNode item) {
            String stored = item.path("script").asText();
            Script script = scripts.findStored(stored);
            return item.has("child") ? item.path("child").asText() : script == null ? stored : script.name();
        }

        private static JsonNode child(JsonNode parent, String step) {
            return parent.isArray() ? parent.path(Integer.parseInt(step)) : parent.path(step);
        }
    }
}
