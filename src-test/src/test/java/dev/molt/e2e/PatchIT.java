package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Which way a save lands in a real engine, and how the engine says so. */
class PatchIT extends EndToEnd {
    private static final String LEVER = "scripts/Lever.java";
    private static final String DOOR = "scripts/Door.java";

    /** The line that opens a method of a top-level class. */
    private static final Pattern METHOD = Pattern.compile("(?m)^ {4}\\w[^=\\n]*\\) \\{$");

    @Test
    void aBodyEditIsAPatchAndANewSupertypeIsASwap() throws IOException {
        Running engine = leverAndDoor().startStill();
        engine.ask("step");

        game.edit("Lever", "return 1", "return 2");
        assertLanded(engine.ask("reload"), List.of(LEVER), List.of(LEVER));
        assertOpenBy(engine, 2);

        game.edit("Lever", "return 2", "return 3");
        game.edit("Door", "pull()", "pull() * 10");
        assertLanded(engine.ask("reload"), List.of(DOOR, LEVER), List.of(DOOR, LEVER));
        assertOpenBy(engine, 30);

        game.edit("Lever", "extends Component", "extends Component implements Cloneable");
        assertLanded(engine.ask("reload"), List.of(DOOR, LEVER), List.of());
        assertOpenBy(engine, 30);
        assertThat(engine.ask("stats").required("lastSwapCause").toString()).contains("Lever", "supertypes");

        assertLanded(engine.ask("reload"), List.of(), List.of());
        assertThat(engine.reloadLines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("Reloaded Lever: \\d+ instances? in \\d+ ms, by patch"),
                        line -> assertThat(line).matches("Reloaded Door, Lever: 2 instances in \\d+ ms, by patch"),
                        line -> assertThat(line).matches("Reloaded Lever, Door: 2 instances in \\d+ ms, by swap"));
        assertThat(engine.log()).doesNotContainIgnoringCase("warning");
    }

    @Test
    void theSwapFlagSwapsABodyEdit() throws IOException {
        Running engine = leverAndDoor().start("--stopped", "--no-watch", "--swap");
        game.edit("Lever", "return 1", "return 2");
        assertLanded(engine.ask("reload"), List.of(DOOR, LEVER), List.of());
        assertOpenBy(engine, 2);
        assertThat(engine.reloadLines()).singleElement().asString().endsWith(", by swap");
        assertThat(engine.log()).doesNotContainIgnoringCase("warning");
    }

    @Test
    void aDetachedEnginePatches() throws IOException {
        Finished started = leverAndDoor().molt("run", "--headless", "--stopped", "--no-watch", "--detach");
        Matcher pid =
                Pattern.compile("as process (\\d+)").matcher(started.succeeded().err() + started.out());
        assertThat(pid.find()).as("%s names the process", started).isTrue();
        terminal.adopt(Long.parseLong(pid.group(1)));

        game.edit("Lever", "return 1", "return 2");
        assertLanded(game.molt("--json", "reload").succeeded().json().path("result"), List.of(LEVER), List.of(LEVER));
    }

    @Test
    void underADebuggerEverySaveIsASwapAndTheLogSaysSoOnce() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            port = free.getLocalPort();
        }
        Running engine = leverAndDoor().start("--stopped", "--no-watch", "--debug-port", "" + port);
        for (int value = 2; value <= 3; value++) {
            game.edit("Lever", "return " + (value - 1), "return " + value);
            assertLanded(engine.ask("reload"), List.of(DOOR, LEVER), List.of());
            assertOpenBy(engine, value);
        }
        assertThat(engine.log().lines())
                .filteredOn(line -> line.contains("debugger") && line.contains("swap"))
                .hasSize(1);
    }

    @Test
    void aBodyEditInAnyFileOfBreakoutPatchesThatFileAlone() throws IOException {
        FileUtils.copyDirectory(
                Terminal.CHECKOUT.resolve("projects/breakout").toFile(),
                game.root.toFile(),
                file -> !file.getName().equals(".molt"));
        List<Path> files;
        try (Stream<Path> listed = Files.list(game.root.resolve("scripts"))) {
            files = listed.sorted().toList();
        }
        Running engine = game.startStill();
        engine.ask("step 30");

        List<String> edited = new ArrayList<>();
        for (Path file : files) {
            Matcher method = METHOD.matcher(Files.readString(file));
            if (method.find()) {
                String path = "scripts/" + file.getFileName();
                game.write(path, method.replaceAll("$0 Thread.onSpinWait();"));
                JsonNode reply = engine.ask("reload");
                assertLanded(reply, List.of(path), List.of(path));
                assertThat(strings(reply.path("compiled"))).containsExactly(path);
                engine.ask("step 5");
                edited.add(path);
            }
        }
        assertThat(edited).contains("scripts/Ball.java", "scripts/Game.java").hasSizeGreaterThanOrEqualTo(9);
        assertThat(engine.status("suspended")).isEmpty();
    }

    private Game leverAndDoor() throws IOException {
        return game.save("Lever", component("Lever", "public static int pull() { return 1; } /*more*/"))
                .save(
                        "Door",
                        component("Door", "int open; @Override public void update(float dt) { open = Lever.pull(); }"))
                .scene("main", "gate", "Lever", "Door");
    }

    private static void assertOpenBy(Running engine, int expected) throws IOException {
        engine.ask("step");
        assertThat(engine.number("gate.Door.open")).isEqualTo(expected);
    }

    private static void assertLanded(JsonNode reply, List<String> reloaded, List<String> patched) {
        assertThat(strings(reply.path("reloaded"))).containsExactlyInAnyOrderElementsOf(reloaded);
        assertThat(strings(reply.path("patched"))).containsExactlyInAnyOrderElementsOf(patched);
        assertThat(strings(reply.path("warnings"))).isEmpty();
    }
}
