package dev.molt.internal.core.project;

import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import java.util.List;
import java.util.function.Consumer;

/**
 * What molt.json says, with defaults for the rest.
 *
 * @param history the seconds of play that can be gone back to, at least; zero for none
 */
public record Settings(String scene, int tickRate, long seed, String title, int width, int height, int history) {
    public static final Settings DEFAULT = new Settings("main", 60, 0, "Molt", 1280, 720, 60);

    public static final int MAX_TICK_RATE = 10_000;
    public static final int MAX_SIDE = 16_384;

    private static final int MAX_HISTORY = 86_400;

    static Settings read(JsonFile file, Consumer<String> warnings) {
        try {
            Members top = new Members(
                    file.root(),
                    List.of("scene", "tickRate", "seed", "window", "history"),
                    problem -> warnings.accept(file.describe(problem)));
            Members window = top.object("window", List.of("title", "width", "height"));
            return new Settings(
                    top.get("scene", Scalars::text, DEFAULT.scene),
                    top.get("tickRate", json -> (int) Scalars.whole(json, 1, MAX_TICK_RATE), DEFAULT.tickRate),
                    top.get("seed", json -> Scalars.whole(json, Long.MIN_VALUE, Long.MAX_VALUE), DEFAULT.seed),
                    window.get("title", Scalars::text, DEFAULT.title),
                    window.get("width", json -> (int) Scalars.whole(json, 1, MAX_SIDE), DEFAULT.width),
                    window.get("height", json -> (int) Scalars.whole(json, 1, MAX_SIDE), DEFAULT.height),
                    top.get("history", json -> (int) Scalars.whole(json, 0, MAX_HISTORY), DEFAULT.history));
        } catch (BadValue problem) {
            throw file.refusal(problem);
        }
    }

    public Settings withScene(String newScene) {
        return new Settings(newScene, tickRate, seed, title, width, height, history);
    }

    public Settings withoutHistory() {
        return new Settings(scene, tickRate, seed, title, width, height, 0);
    }

    public Settings withSeed(long newSeed) {
        return new Settings(scene, tickRate, newSeed, title, width, height, history);
    }
}
