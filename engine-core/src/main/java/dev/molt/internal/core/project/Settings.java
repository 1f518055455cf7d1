package dev.molt.internal.core.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.report.Wording;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * The settings from molt.json, with defaults for those that it leaves out.
 *
 * @param history the minimum number of seconds of play that can be rewound; zero turns the history off
 * @param name the name of the folder for a built game's saved games; if empty, it is the name of the project's folder
 * @param pixelArt whether scaled images keep hard edges
 * @param timeLimit how long one call of a script may last during development; zero for no limit
 * @param hasSeed whether {@code seed} was set explicitly, rather than left at its default
 */
public record Settings(
        String scene,
        int tickRate,
        long seed,
        String title,
        int width,
        int height,
        WindowOptions window,
        int history,
        String name,
        boolean pixelArt,
        Duration timeLimit,
        boolean hasSeed,
        InputSettings input) {
    public static final Settings DEFAULT = new Settings(
            "main",
            60,
            0,
            "Molt",
            1280,
            720,
            WindowOptions.DEFAULT,
            60,
            "",
            true,
            Duration.ofSeconds(2),
            false,
            InputSettings.DEFAULT);

    public static final int MAX_TICK_RATE = 10_000;
    public static final int MAX_SIDE = 16_384;

    private static final int MAX_HISTORY = 86_400;
    private static final double MIN_TIME_LIMIT = 0.1;
    private static final int MAX_TIME_LIMIT = 3_600;

    static Settings read(JsonFile file, Consumer<String> warnings) {
        try {
            Members top = new Members(
                    file.root(),
                    List.of(
                            "scene",
                            "tickRate",
                            "seed",
                            "window",
                            "history",
                            "name",
                            "pixelArt",
                            "timeLimit",
                            "actions",
                            "deadZone"),
                    problem -> warnings.accept(file.describe(problem)));
            Members window = top.object("window", WindowOptions.KEYS);
            return new Settings(
                    top.get("scene", Scalars::text, DEFAULT.scene),
                    top.get("tickRate", json -> (int) Scalars.whole(json, 1, MAX_TICK_RATE), DEFAULT.tickRate),
                    top.get("seed", json -> Scalars.whole(json, Long.MIN_VALUE, Long.MAX_VALUE), DEFAULT.seed),
                    window.get("title", Scalars::text, DEFAULT.title),
                    window.get("width", json -> (int) Scalars.whole(json, 1, MAX_SIDE), DEFAULT.width),
                    window.get("height", json -> (int) Scalars.whole(json, 1, MAX_SIDE), DEFAULT.height),
                    WindowOptions.read(window),
                    top.get("history", json -> (int) Scalars.whole(json, 0, MAX_HISTORY), DEFAULT.history),
                    top.get("name", Settings::readName, DEFAULT.name),
                    top.get("pixelArt", Scalars::truth, DEFAULT.pixelArt),
                    top.get("timeLimit", Settings::readTimeLimit, DEFAULT.timeLimit),
                    top.has("seed"),
                    InputSettings.read(top));
        } catch (BadValue problem) {
            throw file.refusal(problem);
        }
    }

    private static String readName(JsonNode json) {
        String name = Scalars.text(json);
        if (!FileNames.isPortable(name)) {
            throw new BadValue(
                    "'" + Wording.shorten(name) + "' cannot be a folder's name on every system. " + FileNames.ADVICE);
        }
        return name;
    }

    private static Duration readTimeLimit(JsonNode json) {
        double seconds = json.doubleValue();
        if (!json.isNumber() || seconds != 0 && (seconds < MIN_TIME_LIMIT || seconds > MAX_TIME_LIMIT)) {
            throw BadValue.expected(
                    "a number of seconds from " + MIN_TIME_LIMIT + " to " + MAX_TIME_LIMIT + ", or 0 for no limit",
                    json);
        }
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    public Settings withScene(String newScene) {
        return new Settings(
                newScene, tickRate, seed, title, width, height, window, history, name, pixelArt, timeLimit, hasSeed,
                input);
    }

    public Settings withoutHistory() {
        return new Settings(
                scene, tickRate, seed, title, width, height, window, 0, name, pixelArt, timeLimit, hasSeed, input);
    }

    public Settings withSeed(long newSeed) {
        return new Settings(
                scene, tickRate, newSeed, title, width, height, window, history, name, pixelArt, timeLimit, true,
                input);
    }

    /**
     * Returns these settings with a random seed, unless a seed was given. A built game uses this, so that each launch
     * plays differently.
     */
    public Settings withNewSeedUnlessGiven() {
        return hasSeed ? this : withSeed(ThreadLocalRandom.current().nextLong());
    }

    public Settings withInput(InputSettings newInput) {
        return new Settings(
                scene, tickRate, seed, title, width, height, window, history, name, pixelArt, timeLimit, hasSeed,
                newInput);
    }
}
