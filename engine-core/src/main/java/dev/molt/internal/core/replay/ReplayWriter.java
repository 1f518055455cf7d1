package dev.molt.internal.core.replay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.WindowOptions;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneJson;
import dev.molt.internal.core.storage.SavedGameRead;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes replay files. Each event and each changed actor gets a line of its own, so that updating a replay gives a
 * readable diff in version control.
 */
public final class ReplayWriter {
    private ReplayWriter() {}

    /** Replaces the file in one step, so a crash leaves the old replay or the new. */
    public static void write(Replay replay, Path file) {
        byte[] content = textOf(replay).getBytes(StandardCharsets.UTF_8);
        if (content.length > JsonFile.MAX_BYTES) {
            throw new MoltException(
                    "The replay would be over 256 MiB, which is the limit for playing it. Record a shorter play.");
        }
        try {
            AtomicFile.write(file.toAbsolutePath(), content);
        } catch (IOException e) {
            throw new MoltException("The replay " + file + " cannot be written: " + e, e);
        }
    }

    private static String textOf(Replay replay) {
        Replay.Start start = replay.start();
        List<String> members = new ArrayList<>();
        members.add("\"format\": " + Replay.FORMAT);
        members.add("\"scene\": " + quoted(start.scene()));
        members.add("\"tickRate\": " + start.tickRate());
        members.add("\"seed\": " + start.seed());
        members.add("\"scriptSeed\": " + replay.scriptSeed());
        Locale locale = start.locale();
        if (locale != null) {
            members.add("\"locale\": " + quoted(locale.toLanguageTag()));
        }
        Locale language = start.language();
        if (language != null) {
            members.add("\"language\": " + quoted(language.toLanguageTag()));
        }
        String timeZone = start.timeZone();
        if (timeZone != null) {
            members.add("\"timeZone\": " + quoted(timeZone));
        }
        ObjectNode view = Json.object().put("width", start.width()).put("height", start.height());
        if (start.scaling() != WindowOptions.DEFAULT.scaling()) {
            view.put("scaling", WindowOptions.nameOf(start.scaling()));
        }
        members.add("\"view\": " + Json.line(view));
        members.add("\"frames\": " + replay.frames());
        SceneFile embedded = start.embedded();
        if (embedded != null) {
            members.add(list("actors", SceneJson.entries(embedded.data()).map(Json::line)));
        }
        if (!start.actions().equals(Actions.NONE)) {
            members.add("\"actions\": " + Json.line(start.actions().toJson()));
        }
        members.add(list(
                "input",
                InputEntries.write(replay.input(), start.idleInput()).stream().map(Json::line)));
        ObjectNode axes = AxisTracks.write(replay.input());
        if (!axes.isEmpty()) {
            members.add("\"axes\": " + Json.line(axes));
        }
        members.add(list("commands", replay.commands().entrySet().stream().flatMap(ReplayWriter::commandLines)));
        Replay.Surroundings surroundings = requireNonNull(replay.upgraded().surroundings());
        if (!surroundings.savedGames().isEmpty()) {
            members.add(list("savedGames", surroundings.savedGames().stream().map(ReplayWriter::textOf)));
        }
        if (!surroundings.clock().isEmpty()) {
            members.add(
                    "\"clock\": " + quoted(PackedBytes.pack(surroundings.clock().toBytes())));
        }
        members.add(list("checks", replay.checks().stream().map(ReplayWriter::textOf)));
        return "{\n  " + String.join(",\n  ", members) + "\n}\n";
    }

    private static Stream<String> commandLines(Map.Entry<Long, List<String>> ofOneFrame) {
        return ofOneFrame.getValue().stream()
                .map(line -> Json.line(
                        Json.object().put("frame", ofOneFrame.getKey()).put("line", line)));
    }

    private static String textOf(Check check) {
        String gone = check.gone().isEmpty() ? "" : ",\"gone\":" + Json.line(Json.strings(check.gone()));
        String changes = check.changes().entrySet().stream()
                .map(actor -> "\n      " + quoted(actor.getKey()) + ":" + Json.line(actor.getValue()))
                .collect(Collectors.joining(",", ",\"changes\":{", "}"));
        ObjectNode fields = check.fields();
        return "{\"frame\":" + check.frame() + gone + (check.changes().isEmpty() ? "" : changes)
                + (fields == null ? "" : ",\n      \"fields\":" + Json.line(fields)) + "}";
    }

    private static String textOf(SavedGameRead read) {
        return Json.line(Json.object()
                .put("name", read.name())
                .put("frame", read.frame())
                .put("content", read.content().map(PackedBytes::pack).orElse(null)));
    }

    private static String list(String key, Stream<String> items) {
        String lines = items.collect(Collectors.joining(",\n    "));
        return quoted(key) + (lines.isEmpty() ? ": []" : ": [\n    " + lines + "\n  ]");
    }

    private static String quoted(String text) {
        return Json.line(TextNode.valueOf(text));
    }
}
