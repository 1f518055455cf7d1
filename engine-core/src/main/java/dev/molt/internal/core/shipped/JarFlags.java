package dev.molt.internal.core.shipped;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of a built jar. */
record JarFlags(
        boolean headless,
        boolean software,
        @Nullable Long frames,
        @Nullable Path replayFile) {
    static final String USAGE = "Usage: java -jar GAME.jar [--headless] [--software] [--frames N] [--record FILE]";

    /** Parses the command line. Returns null if it does not match {@link #USAGE}. */
    static @Nullable JarFlags parse(String[] arguments) {
        Deque<String> words = Arrays.stream(arguments)
                .filter(word -> !word.matches("--headless|--software"))
                .flatMap(word -> word.matches("--frames[ =].*|--record=.*")
                        ? Arrays.stream(word.split("[ =]", 2))
                        : Stream.of(word))
                .collect(Collectors.toCollection(ArrayDeque::new));
        Long frames = null;
        Path replayFile = null;
        while (!words.isEmpty()) {
            String flag = words.remove();
            String value = words.isEmpty() ? "" : words.remove();
            if (flag.equals("--frames") && frames == null && value.matches("\\d{1,18}")) {
                frames = Long.valueOf(value);
            } else if (flag.equals("--record") && replayFile == null && !value.isBlank() && !value.startsWith("--")) {
                try {
                    replayFile = Path.of(value);
                } catch (InvalidPathException unusable) {
                    return null;
                }
            } else {
                return null;
            }
        }
        List<String> all = List.of(arguments);
        return new JarFlags(
                frames != null || all.contains("--headless"), all.contains("--software"), frames, replayFile);
    }
}
