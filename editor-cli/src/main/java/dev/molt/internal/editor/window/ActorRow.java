package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One entry of {@code ls}, as the tree shows it.
 *
 * @param prefab empty unless the actor is a part of an instance
 */
record ActorRow(int id, String name, int parent, String prefab, boolean isInstanceRoot, List<String> scripts) {
    static ActorRow of(JsonNode entry) {
        int id = entry.path("id").asInt();
        return new ActorRow(
                id,
                entry.path("name").asText(),
                entry.path("parent").asInt(Selection.NONE),
                entry.path("prefab").asText(""),
                entry.path("instance").asInt(Selection.NONE) == id,
                entry.path("components").valueStream().map(JsonNode::asText).toList());
    }

    /** Whether its name, its prefab's or a script's holds that text, in any case. */
    boolean matches(String filter) {
        String wanted = filter.toLowerCase(Locale.ROOT);
        return Stream.concat(Stream.of(name, isInstanceRoot ? prefab : ""), scripts.stream())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted));
    }

    /** Swing puts this text into the row, and into the field that renames. */
    @Override
    public String toString() {
        return Theme.oneLine(name);
    }
}
