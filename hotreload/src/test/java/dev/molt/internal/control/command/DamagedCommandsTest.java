package dev.molt.internal.control.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.Document;
import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlServer;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated and damaged commands get a result or a refusal. For a long run, set molt.tries and molt.seed. */
class DamagedCommandsTest {
    private static final int TRIES = Integer.getInteger("molt.tries", 100);
    private static final long SEED = Long.getLong("molt.seed", 1);
    private static final int INPUTS_PER_TRY = 10;
    private static final String SCRIPT = """
            package game; import dev.molt.*; import java.util.*;
            public class A extends Component {
                enum Mood { CALM } record Point(int x, int y) {}
                public int n; public float f; public char c; public String text; public Mood mood; public Actor other; public A peer;
                public int[] row = {1, 2}; public List<Point> points = new ArrayList<>(List.of(new Point(1, 2))); public Color tint;
                public Map<String, Integer> counts = new HashMap<>(Map.of("k", 1)); public Map<Point, Mood> moods = new HashMap<>();
                public Set<String> tags = new HashSet<>(Set.of("t"));
            }""";
    private static final List<String> FIELDS =
            List.of(("a.A.n a.A.f a.A.c a.A.text a.A.mood a.A.other a.A.peer.n a.A.peer"
                            + " a.A.row[1] a.A.row a.game.A.points[0].x a.A.points a.A.tint a.A.counts[\"k\"] a.A.counts.k a.A.moods[0]"
                            + " a.A.tags[0] a.position a.position.x a.rotation a.parent #1.A.n 'a'.\"game.A\".n a.A")
                    .split(" "));
    private static final List<String> VALUES = List.of(
            "1",
            "-2.5",
            "null",
            "true",
            "CALM",
            "a",
            "#1",
            "\"x y\"",
            "[1, 2]",
            "{\"x\": 1}",
            "[{\"y\": 3}]",
            "#ff0000");
    private static final List<String> OTHER_LINES = List.of(
            "spawn 'b c' A",
            "destroy 'b c'",
            "attach a game.A",
            "detach #2 A",
            "inspect #1",
            "click a.A Go",
            "undo",
            "redo",
            "save other --force",
            "load main",
            "key space down",
            "help set",
            "recover --discard",
            "step",
            "stop");
    private static final List<String> DAMAGE = List.of(
            "\"",
            "'",
            "\\",
            "\\u",
            "\\u0000",
            ".",
            "..",
            "[",
            "]",
            "[]",
            "{",
            "}",
            "#",
            "-",
            "/",
            "%s",
            ",",
            ":",
            " ",
            "\t",
            "\n",
            "\0",
            "\33",
            "\u00a0",
            "\ud800",
            "é",
            "٣",
            "😀",
            "''",
            "-1",
            "99999999999999999999",
            "1e999999999",
            "NaN",
            "--force",
            "[".repeat(2000),
            ".peer".repeat(2000),
            "x".repeat(300),
            "x/".repeat(50_000),
            "9".repeat(2000));

    private final Random random = new Random(SEED);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Project project;
    private LiveProject live;
    private GameLoop loop;
    private CommandRunner commands;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("scripts/game")).resolve("A.java"), SCRIPT);
        project = Project.at(folder);
        LiveProject.Options options = new LiveProject.Options(BuildType.DEBUG, false, Duration.ofSeconds(60));
        live = LiveProject.open(project, Settings.DEFAULT, options, new Log());
        commands = new CommandRunner(live, History.attachTo(live), new Document(live.session()), () -> {});
        loop = new GameLoop(live.session());
        threads.execute(loop::run);
        run("spawn a A");
        run("set a.A.peer a");
        run("save start");
    }

    @AfterEach
    void end() throws InterruptedException {
        loop.end();
        threads.shutdown();
        assertThat(threads.awaitTermination(60, TimeUnit.SECONDS)).isTrue();
        live.close();
    }

    @Test
    void anyLineGetsAResultOrARefusal() {
        for (int i = 0; i < TRIES; i++) {
            run("load start");
            for (int j = 0; j < INPUTS_PER_TRY; j++) {
                String line = damaged(line());
                assertNoTrace(
                        line,
                        answerTo(
                                line,
                                () -> commands.execute(() -> Words.ofLine(line)).render(true)));
            }
        }
    }

    @Test
    void anyRequestOnTheSocketGetsAnExitCodeAndAReply() throws IOException {
        ControlAddress address = ControlAddress.of(project.root());
        try (ControlServer server = ControlServer.claim(project)) {
            server.serve(commands);
            for (int i = 0; i < TRIES * 2; i++) {
                String request =
                        damaged(pick(List.of("molt-json", "molt-text")) + "\0" + line().replace(' ', '\0') + "\0");
                byte[] bytes = request.getBytes(UTF_8);
                if (bytes.length > 0 && random.nextInt(4) == 0) {
                    bytes[random.nextInt(bytes.length)] |= (byte) 0x80;
                }
                String reply = answerTo(request, () -> send(address, bytes));
                assertThat(reply).as(describe(request)).matches("(?s)[012].+");
                assertNoTrace(request, reply);
            }
        } finally {
            Files.deleteIfExists(address.lock());
        }
    }

    @Test
    void quotedTextComesBackAsItWasFromALineAndFromAPath() {
        for (int i = 0; i < TRIES * INPUTS_PER_TRY; i++) {
            List<String> texts = Stream.generate(() -> damaged("name")).limit(3).toList();
            List<String> quoted = texts.stream()
                    .map(text -> Json.line(Json.object().textNode(text)))
                    .toList();
            Words words = Words.ofLine(quoted.stream().collect(Collectors.joining(" \t", " ", " ")));
            assertThat(Stream.of(0, 1, 2).map(words::word)).containsExactlyElementsOf(texts);
            Words path = Words.ofLine(quoted.get(0) + "." + quoted.get(1) + "[" + quoted.get(2) + "]");
            assertThat(FieldPath.split(path.raw(0))).isEqualTo(texts);
        }
    }

    private String line() {
        return switch (random.nextInt(6)) {
            case 0 -> pick(List.of("get ", "keep ")) + pick(FIELDS);
            case 1, 2 -> pick(OTHER_LINES);
            default -> "set " + pick(FIELDS) + " " + pick(VALUES);
        };
    }

    private String damaged(String text) {
        StringBuilder result = new StringBuilder(text);
        for (int left = random.nextInt(4); left > 0; left--) {
            int from = random.nextInt(result.length() + 1);
            int to = Math.min(result.length(), from + random.nextInt(3));
            result.replace(from, to, random.nextInt(4) == 0 ? "" : pick(DAMAGE));
        }
        return result.toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void run(String line) {
        Reply reply = commands.execute(() -> Words.ofLine(line));
        assertThat(reply.ok()).as(reply.text()).isTrue();
    }

    private String answerTo(String input, Callable<String> ask) {
        try {
            return threads.submit(ask).get(60, TimeUnit.SECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new AssertionError("No answer for " + describe(input), e);
        }
    }

    private static String send(ControlAddress address, byte[] request) throws IOException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(address.socket()))) {
            Channels.newOutputStream(channel).write(request);
            channel.shutdownOutput();
            return new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
        }
    }

    private static void assertNoTrace(String input, String reply) {
        assertThat(reply).as(describe(input)).doesNotContain("the command failed", "Exception", "StackOverflow");
    }

    private static String describe(String input) {
        return "seed " + SEED + ", input " + Json.line(Json.object().textNode(input));
    }
}
