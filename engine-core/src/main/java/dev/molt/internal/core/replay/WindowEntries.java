package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.input.WindowState;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.project.Settings;

/**
 * Reads and writes the window's state in a replay's input for one frame. The keys {@code "fullscreen"} and
 * {@code "view"} (the view's size) are written only for frames in which they change.
 */
final class WindowEntries {
    private WindowEntries() {}

    static void write(ObjectNode entry, WindowState now, WindowState before) {
        if (now.fullscreen() != before.fullscreen()) {
            entry.put("fullscreen", now.fullscreen());
        }
        if (now.viewWidth() != before.viewWidth() || now.viewHeight() != before.viewHeight()) {
            entry.putArray("view").add(now.viewWidth()).add(now.viewHeight());
        }
    }

    static WindowState read(Members entry, WindowState before) {
        boolean fullscreen = entry.get("fullscreen", Scalars::truth, before.fullscreen());
        return entry.get(
                "view",
                json -> readView(fullscreen, json),
                new WindowState(fullscreen, before.viewWidth(), before.viewHeight()));
    }

    private static WindowState readView(boolean fullscreen, JsonNode json) {
        if (!json.isArray() || json.size() != 2) {
            throw BadValue.expected("[width, height]", json);
        }
        int width = (int) Scalars.whole(json.get(0), 0, Settings.MAX_SIDE);
        int height = (int) Scalars.whole(json.get(1), 0, Settings.MAX_SIDE);
        return new WindowState(fullscreen, width, height);
    }
}
