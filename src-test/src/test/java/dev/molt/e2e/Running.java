package dev.molt.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** A {@code molt} process. The methods that read replies need one started with {@code --json}. */
final class Running {
    static final ObjectMapper JSON = new ObjectMapper();

    /** Only a failing test waits this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Process process;
    private final Path out;
    private final Path err;
    private int repliesRead;

    Running(Process process, Path out, Path err) {
        this.process = process;
        this.out = out;
        this.err = err;
    }

    static ConditionFactory patiently() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE);
    }

    static List<String> strings(JsonNode array) {
        assertThat(array.isArray()).as("%s is an array", array).isTrue();
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** Sends a line without waiting for its reply. */
    void type(String line) throws IOException {
        send((line + "\n").getBytes(UTF_8));
    }

    void send(byte[] bytes) throws IOException {
        process.getOutputStream().write(bytes);
        process.getOutputStream().flush();
    }

    void endInput() throws IOException {
        process.getOutputStream().close();
    }

    /** Sends commands that must succeed, and returns the result of the last. */
    JsonNode ask(String... commands) throws IOException {
        JsonNode reply = JSON.missingNode();
        for (String command : commands) {
            reply = exchange(command);
            assertThat(reply.path("ok").asBoolean())
                    .as("%s gave %s", command, reply)
                    .isTrue();
        }
        return reply.path("result");
    }

    /** Sends a command that must fail, and returns its error. */
    String refusal(String command) throws IOException {
        JsonNode reply = exchange(command);
        assertThat(reply.path("ok").asBoolean(true))
                .as("%s is a refusal", reply)
                .isFalse();
        return reply.path("error").asText();
    }

    String text(String field) throws IOException {
        return ask("get " + field).asText();
    }

    long number(String field) throws IOException {
        return Long.parseLong(text(field));
    }

    JsonNode status(String member) throws IOException {
        return ask("status").required(member);
    }

    List<String> errors() throws IOException {
        return strings(status("errors"));
    }

    /** Polls until the assertion holds. */
    void eventually(ThrowingRunnable assertion) throws IOException {
        try {
            patiently().untilAsserted(assertion);
        } catch (RuntimeException timedOut) {
            throw new AssertionError(timedOut.getMessage() + "\nThe log:\n" + log(), timedOut);
        }
    }

    void awaitValue(String field, String expected) throws IOException {
        eventually(() -> assertThat(text(field)).isEqualTo(expected));
    }

    void awaitLog(String part) throws IOException {
        eventually(() -> assertThat(log()).contains(part));
    }

    /** Standard output so far. */
    String output() throws IOException {
        return new String(Files.readAllBytes(out), UTF_8);
    }

    /** Standard error so far. */
    String log() throws IOException {
        return new String(Files.readAllBytes(err), UTF_8);
    }

    List<String> reloadLines() throws IOException {
        return log().lines().filter(line -> line.startsWith("Reloaded ")).toList();
    }

    Finished quit() throws IOException {
        ask("quit");
        return awaitExit().succeeded();
    }

    /** Sends SIGTERM, which the JVM treats as it does Ctrl-C. A child of a background job may ignore SIGINT itself. */
    Finished interrupt() throws IOException {
        process.destroy();
        return awaitExit();
    }

    Finished kill() throws IOException {
        process.destroyForcibly();
        return awaitExit();
    }

    Finished awaitExit() throws IOException {
        process.onExit()
                .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        assertThat(process.isAlive()).as("still running; the log:%n%s", log()).isFalse();
        return new Finished(process.exitValue(), output(), log());
    }

    JsonNode exchange(String command) throws IOException {
        type(command);
        patiently().until(() -> !process.isAlive() || replies().size() > repliesRead);
        List<String> replies = replies();
        assertThat(replies)
                .as("one reply for each command; the log:%n%s", log())
                .hasSize(repliesRead + 1);
        return JSON.readTree(replies.get(repliesRead++));
    }

    /** The lines that are complete. */
    private List<String> replies() throws IOException {
        String text = output();
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }
}
