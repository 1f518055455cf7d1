package dev.molt.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A shell in a real terminal, on a tmux server of its own. Closing it kills what the shell started. */
final class Tmux {
    private final String server = "molt-" + UUID.randomUUID();
    private final Map<String, String> environment;

    Tmux(Path folder, Map<String, String> environment) throws Exception {
        this.environment = environment;
        run("new-session", "-d", "-x", "120", "-y", "50", "-c", folder.toString(), "env", "PS1=shell:", "sh", "-i");
        awaitLastLine("shell:");
    }

    static boolean isInstalled() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "tmux")));
    }

    void type(String text) throws Exception {
        run("send-keys", "-l", text);
    }

    /** Presses a key by its tmux name, such as {@code Tab} or {@code C-c}. */
    void press(String key) throws Exception {
        run("send-keys", key);
    }

    void enter(String line) throws Exception {
        type(line);
        press("Enter");
    }

    String screen() throws Exception {
        return run("capture-pane", "-p", "-J", "-S", "-")
                .replaceAll("(?m) +$", "")
                .stripTrailing();
    }

    String screenWithEscapes() throws Exception {
        return run("capture-pane", "-p", "-e");
    }

    /** The value of a tmux format, such as {@code #{pane_pid}}. */
    String ask(String format) throws Exception {
        return run("display-message", "-p", format).strip();
    }

    void awaitText(String text) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(screen()).contains(text));
    }

    void awaitLastLine(String line) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat("\n" + screen()).endsWith("\n" + line));
    }

    Stream<ProcessHandle> jobs() throws Exception {
        return ProcessHandle.of(Long.parseLong(ask("#{pane_pid}"))).stream().flatMap(ProcessHandle::descendants);
    }

    void close() throws Exception {
        Path socket = Path.of(ask("#{socket_path}"));
        jobs().forEach(ProcessHandle::destroyForcibly);
        run("kill-server");
        Files.deleteIfExists(socket);
    }

    private String run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-L", server));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        List.of("TMUX", "NO_COLOR", "ENV").forEach(builder.environment()::remove);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
