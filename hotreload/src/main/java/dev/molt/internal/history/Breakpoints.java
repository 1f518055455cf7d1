package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.world.LiveWorld;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The conditions that pause the game after a frame: a watched value has changed, or a script has failed. Use it only on
 * the game thread.
 */
public final class Breakpoints {
    private final LiveWorld world;
    private final Map<String, Supplier<JsonNode>> probes = new LinkedHashMap<>();
    private final Map<String, JsonNode> values = new HashMap<>();
    private boolean onErrors;

    Breakpoints(LiveWorld world) {
        this.world = world;
    }

    public void watch(String field, Supplier<JsonNode> probe) {
        probes.put(field, probe);
        rearm();
    }

    public void watchErrors() {
        onErrors = true;
    }

    public void clear() {
        probes.clear();
        values.clear();
        onErrors = false;
    }

    /** Reads the watched values again, so that a change made by a command or a jump does not count as a hit. */
    void rearm() {
        probes.forEach((field, probe) -> values.put(field, probe.get()));
    }

    /** Returns whether the game should pause after the frame that just ran, and logs the reason if so. */
    boolean isHit(boolean frameFailed) {
        boolean hit = onErrors && frameFailed;
        if (hit) {
            world.log().info("Paused at frame " + world.frame() + ", which suspended a component.");
        }
        if (probes.isEmpty()) {
            return hit;
        }
        for (Map.Entry<String, Supplier<JsonNode>> watched : probes.entrySet()) {
            JsonNode now = watched.getValue().get();
            JsonNode before = requireNonNull(values.put(watched.getKey(), now));
            if (!Json.same(before, now)) {
                hit = true;
                world.log()
                        .info("Paused at frame " + world.frame() + ", which changed " + watched.getKey() + " from "
                                + Wording.shorten(Json.line(before)) + " to " + Wording.shorten(Json.line(now)) + ".");
            }
        }
        return hit;
    }
}
