package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.chance.ClockLog;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.WindowOptions;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.storage.SavedGameRead;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads replay files. For a bad file it throws an error that gives the file, the line and the cause. */
public final class ReplayReader {
    private static final List<String> TOP_KEYS = List.of(
            "format",
            "scene",
            "tickRate",
            "seed",
            "scriptSeed",
            "locale",
            "language",
            "timeZone",
            "view",
            "frames",
            "actors",
            "clock",
            "savedGames",
            "actions",
            "input",
            "axes",
            "commands",
            "checks");

    private ReplayReader() {}

    /** The project's replay of that name. */
    public static Replay read(Project project, String name) {
        Path file = project.requireReplay(name);
        return read(project.nameOf(file), file);
    }

    /** Reads a replay from any path. {@code shown} is the file's name in error messages. */
    public static Replay read(String shown, Path file) {
        JsonFile source = new JsonFile(shown, JsonFile.content(shown, file));
        try {
            // A newer format may have other keys, so its number is looked at first.
            requireKnownFormat(new Members(source.root(), TOP_KEYS, unknown -> {}));
            return read(shown, new Members(source.root(), TOP_KEYS, ReplayReader::refuseUnknownKey));
        } catch (BadValue problem) {
            throw source.refusal(problem);
        }
    }

    static long frameOf(Members entry, long earliest, long latest) {
        long frame = entry.require("frame", json -> Scalars.whole(json, 0, Long.MAX_VALUE));
        if (frame < earliest || frame > latest) {
            throw entry.problem(
                    "frame",
                    "frame " + frame + (frame > latest ? " lies beyond the replay's end." : " is out of order.")
                            + " Restore the file, or record it again.");
        }
        return frame;
    }

    static List<String> texts(JsonNode json) {
        return Scalars.array(json).valueStream().map(Scalars::text).toList();
    }

    private static void requireKnownFormat(Members top) {
        long format = top.require("format", json -> Scalars.whole(json, 1, Long.MAX_VALUE));
        if (format > Replay.FORMAT) {
            throw top.problem(
                    "format",
                    "this replay has format " + format + ", and this Molt reads up to " + Replay.FORMAT
                            + ". Play it with a newer Molt.");
        }
    }

    /**
     * Makes an unknown key an error. Ignoring a misspelled key would drop input or checks, and the replay would then
     * pass or fail for a reason that has nothing to do with the game.
     */
    private static void refuseUnknownKey(BadValue warning) {
        throw new BadValue("the key " + Wording.shorten(warning.path().substring(1))
                + " does not belong in a replay. Restore the file, or record it again.");
    }

    private static Replay read(String shown, Members top) {
        Members view = top.object("view", List.of("width", "height", "scaling"));
        Optional<JsonNode> actors = top.get("actors", Optional::of, Optional.empty());
        Replay.Start start = new Replay.Start(
                top.require("scene", Scalars::text),
                actors.map(json -> readScene(shown, json)).orElse(null),
                top.require("tickRate", json -> (int) Scalars.whole(json, 1, Settings.MAX_TICK_RATE)),
                top.require("seed", ReplayReader::readSeed),
                view.require("width", json -> (int) Scalars.whole(json, 1, Settings.MAX_SIDE)),
                view.require("height", json -> (int) Scalars.whole(json, 1, Settings.MAX_SIDE)),
                view.get("scaling", WindowOptions::readScaling, WindowOptions.DEFAULT.scaling()),
                top.get("actions", Actions::read, Actions.NONE),
                top.get("locale", ReplayReader::readLocale, Optional.<Locale>empty())
                        .orElse(null),
                top.get("language", ReplayReader::readLocale, Optional.<Locale>empty())
                        .orElse(null),
                top.get("timeZone", json -> Optional.of(Scalars.text(json)), Optional.<String>empty())
                        .orElse(null));
        long frames = top.require("frames", json -> Scalars.whole(json, 0, Integer.MAX_VALUE));
        // The seed defaults to 0 for old files. Built games that wrote format 1 stored null as the seed, and their
        // replays have always been played with 0.
        long scriptSeed = top.get("scriptSeed", ReplayReader::readSeed, 0L);
        List.of("input", "commands", "checks").forEach(key -> top.require(key, Scalars::array));
        InputLog input = InputEntries.read(top.objects("input", InputEntries.KEYS), frames, start.idleInput());
        return new Replay(
                start,
                scriptSeed,
                top.require("format", Scalars::integer) == 1 ? null : readSurroundings(top, start.tickRate()),
                top.get("axes", tracks -> AxisTracks.read(tracks, input), input),
                readCommands(top.objects("commands", List.of("frame", "line")), frames),
                readChecks(top.objects("checks", List.of("frame", "gone", "changes", "fields")), frames));
    }

    private static Replay.Surroundings readSurroundings(Members top, int tickRate) {
        return new Replay.Surroundings(
                top.get("clock", json -> readClock(json, tickRate), new ClockLog(tickRate)),
                top.objects("savedGames", List.of("name", "frame", "content")).stream()
                        .map(entry -> new SavedGameRead(
                                entry.require("name", Scalars::text),
                                frameOf(entry, 0, Long.MAX_VALUE),
                                entry.get("content", json -> Optional.of(PackedBytes.unpack(json)), Optional.empty())))
                        .toList());
    }

    private static ClockLog readClock(JsonNode json, int tickRate) {
        try {
            return ClockLog.fromBytes(PackedBytes.unpack(json), tickRate);
        } catch (IOException e) {
            throw PackedBytes.damaged();
        }
    }

    private static ObjectNode readFields(JsonNode json) {
        ObjectNode fields = Scalars.object(json);
        fields.forEachEntry((field, value) -> {
            if (!value.isNull() && !value.isTextual()) {
                throw BadValue.expected("a text or null", value).under(field);
            }
        });
        return fields;
    }

    private static Optional<Locale> readLocale(JsonNode json) {
        return Optional.of(Locale.forLanguageTag(Scalars.text(json)));
    }

    private static long readSeed(JsonNode json) {
        return Scalars.whole(json, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private static SceneFile readScene(String shown, JsonNode actors) {
        return SceneFile.parse(
                "the scene in " + shown,
                Json.line(Json.object().set("actors", actors)).getBytes(StandardCharsets.UTF_8));
    }

    private static SortedMap<Long, List<String>> readCommands(List<Members> entries, long frames) {
        SortedMap<Long, List<String>> commands = new TreeMap<>();
        for (Members entry : entries) {
            long frame = frameOf(entry, commands.isEmpty() ? 0 : commands.lastKey(), frames - 1);
            commands.computeIfAbsent(frame, unused -> new ArrayList<>()).add(entry.require("line", Scalars::text));
        }
        return commands;
    }

    private static List<Check> readChecks(List<Members> entries, long frames) {
        List<Check> checks = new ArrayList<>();
        long frame = -1;
        for (Members entry : entries) {
            frame = frameOf(entry, frame + 1, frames);
            checks.add(new Check(
                    frame,
                    entry.get("gone", ReplayReader::texts, List.of()),
                    entry.get("changes", ReplayReader::readChanges, Map.of()),
                    entry.has("fields") ? entry.require("fields", ReplayReader::readFields) : null));
        }
        return checks;
    }

    private static Map<String, ObjectNode> readChanges(JsonNode json) {
        Map<String, ObjectNode> changes = new LinkedHashMap<>();
        Scalars.object(json).forEachEntry((actor, values) -> {
            try {
                changes.put(actor, Scalars.object(values));
            } catch (BadValue problem) {
                throw problem.under(actor);
            }
        });
        return changes;
    }
}
