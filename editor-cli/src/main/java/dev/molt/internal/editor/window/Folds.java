package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Which of the inspector's lists and objects are unfolded, and which page a long list shows. It is for Swing's thread.
 */
final class Folds {
    /** A list or object with more rows than this begins folded, and so do the ones inside it. */
    private static final int FEW_ROWS = 16;

    private final Map<String, Boolean> unfolded = new HashMap<>();

    /**
     * The inspector shows a long list one page at a time. This maps each such list's field path to the index of the
     * first item on its visible page. Each of these pages is fetched from the engine by a request of its own.
     */
    private final Map<String, Integer> pages = new ConcurrentHashMap<>();

    private final Runnable onChange;

    Folds(Runnable onChange) {
        this.onChange = onChange;
    }

    /**
     * Returns a new map from the field path of each long list in the inspector to the index of the first item on its
     * visible page. Any thread may call this.
     */
    Map<String, Integer> pages() {
        return Map.copyOf(pages);
    }

    void forgetPages() {
        pages.clear();
    }

    void toggle(JsonNode widget) {
        String field = widget.path("field").asText();
        unfolded.put(field, widget.has("folded"));
        if (widget.has("folded") && widget.has("more") && !widget.has("size")) {
            pages.put(field, 0);
        }
        onChange.run();
    }

    void unfold(String field) {
        unfolded.put(field, true);
        onChange.run();
    }

    void turnTo(String field, int first) {
        pages.put(field, first);
        unfold(field);
    }

    /** Swaps the fold states of two items, for when the items change places. */
    void swap(String one, String other) {
        boolean wasUnfolded = unfolded.getOrDefault(one, false);
        unfolded.put(one, unfolded.getOrDefault(other, false));
        unfolded.put(other, wasUnfolded);
    }

    /**
     * Returns a copy of {@code panel}, the JSON tree of an actor's inspector widgets, prepared for display. Each long
     * list gets the rows of its visible page from {@code fetched}, which is keyed by field path. Each folded list or
     * object loses its children, and gets a short summary of them under the key {@code folded}.
     */
    JsonNode arrange(JsonNode panel, Map<String, JsonNode> fetched) {
        JsonNode copy = panel.deepCopy();
        copy.path("components").forEach(component -> arrange(component.path("widgets"), fetched, true));
        return copy;
    }

    private void arrange(JsonNode widgets, Map<String, JsonNode> fetched, boolean inSmallParent) {
        for (JsonNode each : widgets) {
            if (each instanceof ObjectNode widget && (widget.has("children") || widget.has("more"))) {
                String field = widget.path("field").asText();
                JsonNode page = fetched.get(field);
                if (page != null && page.has("children")) {
                    ObjectNode rows = page.deepCopy();
                    rows.remove("label");
                    widget.setAll(rows);
                }
                boolean small = inSmallParent && rowsIn(widget) <= FEW_ROWS;
                if (widget.has("children") && unfolded.computeIfAbsent(field, unused -> small)) {
                    arrange(widget.path("children"), fetched, small);
                } else {
                    widget.put("folded", summary(widget.path("children"))).remove("children");
                }
            }
        }
    }

    private static int rowsIn(JsonNode widget) {
        return widget.path("children")
                .valueStream()
                .mapToInt(child -> 1 + rowsIn(child))
                .sum();
    }

    private static String summary(JsonNode children) {
        return children.valueStream()
                .filter(child -> child.has("target") || child.path("value").isValueNode())
                .map(child ->
                        child.path(child.has("target") ? "target" : "value").asText())
                .filter(text -> !text.isEmpty())
                .limit(4)
                .collect(Collectors.joining(", "));
    }
}
