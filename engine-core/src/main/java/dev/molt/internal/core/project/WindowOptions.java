package dev.molt.internal.core.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.window.Window;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code "window"} in molt.json, apart from the title and the view's size.
 *
 * @param software whether to draw on the processor, even where the GPU could
 */
public record WindowOptions(
        boolean fullscreen,
        Window.Scaling scaling,
        @Nullable String icon,
        CursorImage cursor,
        boolean cursorVisible,
        boolean software) {
    public static final WindowOptions DEFAULT =
            new WindowOptions(false, Window.Scaling.FIT, null, CursorImage.ARROW, true, false);

    static final List<String> KEYS = List.of(
            "title",
            "width",
            "height",
            "fullscreen",
            "scaling",
            "icon",
            "cursor",
            "cursorHotspot",
            "cursorVisible",
            "software");

    static WindowOptions read(Members window) {
        String cursor = window.has("cursor") ? window.require("cursor", Scalars::text) : null;
        return new WindowOptions(
                window.get("fullscreen", Scalars::truth, DEFAULT.fullscreen),
                window.get("scaling", WindowOptions::readScaling, DEFAULT.scaling),
                window.has("icon") ? window.require("icon", Scalars::text) : null,
                window.get("cursorHotspot", json -> readHotspot(cursor, json), new CursorImage(cursor, 0, 0)),
                window.get("cursorVisible", Scalars::truth, DEFAULT.cursorVisible),
                window.get("software", Scalars::truth, DEFAULT.software));
    }

    public static Window.Scaling readScaling(JsonNode json) {
        return Arrays.stream(Window.Scaling.values())
                .filter(scaling -> nameOf(scaling).equals(json.textValue()))
                .findFirst()
                .orElseThrow(() -> BadValue.expected("\"fit\", \"integer\" or \"expand\"", json));
    }

    /** The word that stands for that scaling in JSON. */
    public static String nameOf(Window.Scaling scaling) {
        return scaling.name().toLowerCase(Locale.ROOT);
    }

    public WindowOptions withScaling(Window.Scaling newScaling) {
        return new WindowOptions(fullscreen, newScaling, icon, cursor, cursorVisible, software);
    }

    private static CursorImage readHotspot(@Nullable String asset, JsonNode json) {
        if (!json.isArray() || json.size() != 2) {
            throw BadValue.expected("[x, y]", json);
        }
        int x = (int) Scalars.whole(json.get(0), 0, Settings.MAX_SIDE);
        int y = (int) Scalars.whole(json.get(1), 0, Settings.MAX_SIDE);
        return new CursorImage(asset, x, y);
    }
}
