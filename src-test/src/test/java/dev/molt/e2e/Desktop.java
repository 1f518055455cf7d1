package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;

/** An X server of a test's own, of 1280 by 800 pixels, with a window manager. Closing it ends both. */
final class Desktop implements AutoCloseable {
    private final Deque<Process> newestFirst = new ArrayDeque<>();

    /** Returns the value for {@code DISPLAY}. Where the programs are missing, the test is skipped. */
    String start(Path scratch) throws IOException {
        assumeTrue(
                isInstalled("Xvfb") && isInstalled("openbox") && isInstalled("xdotool"),
                "The window tests are skipped: they need Xvfb, Openbox and xdotool.");
        Process server = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        newestFirst.push(server);
        String display = ":" + server.inputReader().readLine();
        // Without a window manager, AWT is sometimes wrong about where its windows are.
        ProcessBuilder openbox =
                new ProcessBuilder("openbox", "--sm-disable", "--startup", "echo ready").redirectErrorStream(true);
        String home = scratch.toString();
        openbox.environment().putAll(Map.of("DISPLAY", display, "XDG_CONFIG_HOME", home, "XDG_CACHE_HOME", home));
        Process windowManager = openbox.start();
        newestFirst.push(windowManager);
        assertThat(windowManager.inputReader().lines().anyMatch("ready"::equals))
                .isTrue();
        return display;
    }

    @Override
    public void close() {
        newestFirst.forEach(Process::destroy);
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }
}
