package dev.molt.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the game on the desktop back end, in an X server of its own, with the commands that docs/embedding.md gives. */
class RocksIT {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";
    private static final String HOST = "target/rocks.jar:target/lib/*";
    private static final int SHIPS_WINDOW = 0x30C8FF;
    private static final int EDITED_SKY = 0x204060;

    private final Deque<Process> newestFirst = new ArrayDeque<>();
    private Path scratch;
    private Path project;
    private String display = "";

    @BeforeEach
    void startDesktop(@TempDir Path folder) throws IOException {
        scratch = folder.toRealPath();
        project = scratch.resolve("game");
        assumeTrue(isInstalled("Xvfb") && isInstalled("xdotool"), "The libGDX test needs Xvfb and xdotool.");
        FileUtils.copyDirectory(
                new File("game"),
                project.toFile(),
                file -> !List.of(".molt", "build").contains(file.getName()));
        Process server = new ProcessBuilder(
                        "Xvfb",
                        "-displayfd",
                        "1",
                        "-nolisten",
                        "tcp",
                        "-noreset",
                        "-fbdir",
                        scratch.toString(),
                        "-screen",
                        "0",
                        "800x600x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        newestFirst.push(server);
        display = ":" + server.inputReader().readLine();
    }

    @AfterEach
    void endProcesses() throws Exception {
        for (Process process : newestFirst) {
            process.destroy();
            process.waitFor(10, TimeUnit.SECONDS);
        }
        Files.deleteIfExists(ControlAddress.of(project).lock());
    }

    @Test
    void theGameIsPlayedPatchedRewoundAndShipped() throws Exception {
        Process game = start(
                JAVA,
                QUICK_START,
                "-javaagent:target/dev/molt-hotreload.jar",
                "-cp",
                HOST + ":target/dev/*",
                Develop.class.getName(),
                project);
        await(() -> !game.isAlive() || shows(SHIPS_WINDOW));
        assumeFalse(log().contains("Couldn't create window"), "The libGDX test needs OpenGL.");
        ask("set rules.Rules.lives 1000");

        finish(start("xdotool", "mousemove", 400, 500, "key", "space"));
        await(() -> ask("get ship.Ship.shots").asInt() > 0);
        finish(start("xdotool", "click", 1));
        await(() -> Math.abs(ask("get ship.rotation").asDouble() - Math.PI / 2) < 0.02);

        Path sky = project.resolve("scripts/Sky.java");
        Files.writeString(sky, Files.readString(sky).replace("#101428", "#204060"));
        await(() -> shows(EDITED_SKY) && log().contains("patch"));

        ask("pause");
        ask("rewind " + (ask("status").path("frame").asInt() - 1));
        assertThat(ask("get ship.Ship.shots").asInt()).isZero();
        molt("-C", project, "quit");
        finish(game);
        assertThat(log().lines()).noneMatch(line -> line.matches("(warning|error): .*"));

        await(() -> !shows(EDITED_SKY));
        molt("build", project, "--library", "--class-path", HOST);
        Path classes = scratch.resolve("classes.log");
        Process shipped = start(
                JAVA,
                QUICK_START,
                "-Xlog:class+load:file=" + classes,
                "-cp",
                HOST + ":" + project.resolve("build/game-library.jar"),
                Play.class.getName());
        await(() -> shows(EDITED_SKY) && shows(SHIPS_WINDOW));
        finish(start("xdotool", "key", "Escape"));
        finish(shipped);
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains(" dev.molt.kit.Sprite "))
                .noneMatch(line -> line.contains(" java.awt.") || line.contains("hotreload"));
    }

    private Process start(Object... words) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(words).map(String::valueOf).toList())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(scratch.resolve("log").toFile()));
        builder.environment().put("DISPLAY", display);
        builder.environment().put("XDG_CACHE_HOME", scratch.toString());
        newestFirst.push(builder.start());
        return newestFirst.element();
    }

    private void molt(Object... arguments) throws Exception {
        finish(start(Stream.concat(
                        Stream.of(JAVA, QUICK_START, "-jar", "../../editor-cli/target/molt.jar"), Stream.of(arguments))
                .toArray()));
    }

    private void finish(Process process) throws Exception {
        await(() -> !process.isAlive());
        assertThat(process.exitValue()).as(log()).isZero();
    }

    /** Sends a command as {@code molt -C} does, without the time that a JVM takes to start. */
    private JsonNode ask(String line) throws IOException {
        ControlClient.Answer answer = ControlClient.send(ControlAddress.of(project), List.of(line.split(" ")), true);
        assertThat(answer).as(log()).isNotNull();
        assertThat(answer.exitCode()).as(answer.text()).isZero();
        return new ObjectMapper().readTree(answer.text()).path("result");
    }

    /** Xvfb keeps its screen in a file: a header, a table of 256 colours, and the pixels. */
    private boolean shows(int rgb) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(scratch.resolve("Xvfb_screen0")));
        IntBuffer pixels = file.position(file.getInt(0) + 256 * 12)
                .slice()
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
        return IntStream.range(0, pixels.limit()).anyMatch(i -> (pixels.get(i) & 0xFFFFFF) == rgb);
    }

    private void await(Callable<Boolean> condition) throws IOException {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .atMost(Duration.ofSeconds(60))
                    .until(condition);
        } catch (RuntimeException timedOut) {
            throw new AssertionError("The log:\n" + log(), timedOut);
        }
    }

    private String log() throws IOException {
        return Files.readString(scratch.resolve("log"));
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }
}
