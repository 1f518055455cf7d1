package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.keys.KeySet;
import dev.molt.internal.core.scene.SceneFile;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;

/**
 * A replay's input as JSON: an entry for each frame in which something happened, with only what changed. The sticks and
 * triggers are in {@link AxisTracks} instead.
 */
final class InputEntries {
    static final List<String> KEYS =
            List.of("frame", "held", "pressed", "released", "mouse", "wheel", "typed", "fullscreen", "view", "dt");

    private InputEntries() {}

    static List<ObjectNode> write(InputLog input, FrameInput idle) {
        List<ObjectNode> entries = new ArrayList<>();
        FrameInput before = idle;
        for (InputLog.Entry entry : input.entries()) {
            FrameInput now = entry.input();
            ObjectNode json = Json.object().put("frame", entry.frame());
            putKeys(json, "held", now.held(), before.held());
            putKeys(json, "pressed", now.wentDown(), now.held().minus(before.held()));
            putKeys(json, "released", now.cameUp(), before.held().minus(now.held()));
            if (Float.compare(now.mouseX(), before.mouseX()) != 0
                    || Float.compare(now.mouseY(), before.mouseY()) != 0) {
                json.putArray("mouse").add(Json.number(now.mouseX())).add(Json.number(now.mouseY()));
            }
            if (now.wheel() != 0) {
                json.set("wheel", Json.number(now.wheel()));
            }
            if (!now.typed().isEmpty()) {
                json.put("typed", now.typed());
            }
            WindowEntries.write(json, now.window(), before.window());
            if (Float.compare(now.dt(), before.dt()) != 0) {
                json.set("dt", Json.number(now.dt()));
            }
            if (json.size() > 1) {
                entries.add(json);
            }
            before = now;
        }
        return entries;
    }

    static InputLog read(List<Members> entries, long frames, FrameInput idle) {
        InputLog input = new InputLog();
        FrameInput before = idle;
        for (Members entry : entries) {
            long frame = ReplayReader.frameOf(entry, input.frames(), frames - 1);
            KeySet held = entry.get("held", InputEntries::readKeys, before.held());
            Vector2f mouse = entry.get("mouse", SceneFile::readVector, new Vector2f(before.mouseX(), before.mouseY()));
            before = new FrameInput(
                    held,
                    entry.get("pressed", InputEntries::readKeys, held.minus(before.held())),
                    entry.get("released", InputEntries::readKeys, before.held().minus(held)),
                    mouse.x,
                    mouse.y,
                    idle.axes(),
                    entry.get("wheel", Scalars::single, 0f),
                    entry.get("typed", Scalars::text, ""),
                    WindowEntries.read(entry, before.window()),
                    entry.get("dt", InputEntries::readSeconds, before.dt()));
            extend(input, frame, idle);
            input.add(before);
        }
        extend(input, frames, idle);
        return input;
    }

    private static void extend(InputLog input, long frames, FrameInput idle) {
        if (input.frames() == 0 && frames > 0) {
            input.add(idle);
        }
        input.extendTo(frames);
    }

    private static void putKeys(ObjectNode json, String member, KeySet keys, KeySet implied) {
        if (!keys.equals(implied)) {
            json.set(member, Json.strings(keys.names()));
        }
    }

    private static KeySet readKeys(JsonNode json) {
        return KeySet.of(ReplayReader.texts(json));
    }

    private static float readSeconds(JsonNode json) {
        float seconds = Scalars.single(json);
        if (!Float.isFinite(seconds) || seconds < 0) {
            throw BadValue.expected("a number of seconds, zero or more", json);
        }
        return seconds;
    }
}
