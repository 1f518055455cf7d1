package dev.molt.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/** How long {@code rerun} takes for a minute of the platformer, played with the keys of its replay. */
final class RerunBenchmark {
    private static final int MINUTE = 3600;

    private RerunBenchmark() {}

    static void measure() throws Exception {
        Path project = Path.of(System.getProperty("molt.root"), "projects", "platformer");
        try (Workload workload = new Workload()) {
            for (String part : new String[] {"scripts", "scenes", "assets"}) {
                PathUtils.copyDirectory(project.resolve(part), workload.folder.resolve(part));
            }
            workload.write("molt.json", Files.readString(project.resolve("molt.json")));
            try (EngineProcess engine = new EngineProcess(workload, "--stopped", "--no-watch")) {
                playAMinute(
                        engine,
                        Json.parse(Files.readString(project.resolve("replays/both-levels.json")))
                                .orElseThrow());
                System.out.println("A minute of the platformer");
                Table.row("first rerun", engine.time("rerun", "played"));
                Table.row(
                        "median rerun",
                        Timing.median(Timing.inTurns(0, 9, 0, () -> engine.time("rerun", "played"))[0]));
            }
        }
    }

    /** The replay is shorter than a minute, so its keys begin again at its end. */
    private static void playAMinute(EngineProcess engine, JsonNode replay) throws Exception {
        Set<String> down = new HashSet<>();
        long frame = 0;
        for (long offset = 0; offset < MINUTE; offset += replay.get("frames").asLong()) {
            for (JsonNode entry : replay.get("input")) {
                long next = Math.min(MINUTE, offset + entry.get("frame").asLong());
                engine.type("step " + (next - frame), "frame");
                frame = next;
                Set<String> held = new HashSet<>();
                entry.path("held").forEach(key -> held.add(key.asText()));
                down.addAll(held);
                for (String key : down) {
                    engine.type("key " + key + (held.contains(key) ? " down" : " up"), key);
                }
                down = held;
            }
        }
        engine.type("step " + (MINUTE - frame), "frame");
    }
}
