package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real windows and real key and mouse events, on an X server of the test's own. {@link WindowScenarios}, {@link TimeScenarios} and {@link LevelScenario} have the steps. */
@Tag("slow")
class WindowIT extends EndToEnd {
    private static final String BLOCK = component("Block", """
            @Range(min = 0, max = 200) public float size = 60; public int hits; public String motto = "<html><b>bold"; float mouseX; boolean held; public int[] lucky = {7, 9};
            @Override public void update(float dt) {
                if (input().pressed("space")) hits++;
                held = input().down("right"); mouseX = input().mouse().x();
            }
            @Override public void draw(Canvas c) { c.rect(-size / 2, -size / 2, size, size, Color.RED); }
            @Override public void editor(Inspector ui) { ui.defaults(); if (ui.button("Grow")) size += 10; if (ui.button("Hang")) { while (true) {} } }
            """);

    private final Desktop desktop = new Desktop();

    @BeforeEach
    void startDisplay() throws IOException {
        terminal.environment().put("DISPLAY", desktop.start(scratch));
        game.save("Block", BLOCK)
                .write("molt.json", "{\"window\": {\"width\": 400, \"height\": 300}}")
                .write(
                        "scenes/main.json",
                        "{\"actors\": [{\"name\": \"<html><i>a\", \"position\": [200, 150], \"components\": [{\"script\": \"Block\"}]}]}");
    }

    @AfterEach
    void endDisplay() {
        desktop.close();
    }

    private Finished play(String scenario) throws IOException {
        Finished run = terminal.java(
                        // The manifest of molt.jar says this, and a class path has none.
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WindowScenarios.class.getName(),
                        scenario,
                        game.root)
                .succeeded();
        assertThat(run.out()).contains(WindowScenarios.DONE);
        assertThat(run.err()).doesNotContain("Exception", "WARNING");
        return run;
    }

    @Test
    void theEditorEditsUndoesPlaysAndShowsASavedScript() throws IOException {
        play("editor");
        assertThat(game.root.resolve("scenes/main.json")).content().contains("\"hits\": 1", "\"name\": \"actor\"");
    }

    @Test
    void aLevelOfPrefabInstancesThatIsLaidOutInTheWindowIsSavedPlayedAndShipped() throws IOException {
        game.edit("Block", "size = 60;", "size = 16; public void start() { System.out.println(\"size \" + size); }");
        game.save("Walker", component("Walker", """
                public float pace = 1;
                public void update(float dt) { actor().position().x += pace; }
                public void onStopped() { System.out.println(actor().name() + " at " + actor().position().x); }
                """));
        game.write(
                "scenes/enemy.json",
                "{\"actors\": [{\"name\": \"enemy\", \"components\": [{\"script\": \"Walker\"}]}]}");
        game.write("scenes/main.json", """
                {"actors": [
                  {"id": 1, "name": "coin", "position": [100, 100]},
                  {"name": "face", "parent": 1, "components": [{"script": "Block"}]},
                  {"name": "start", "position": [300, 200]}
                ]}""");
        play("level");
        JsonNode level = Json.parse(Files.readString(game.root.resolve("scenes/level.json")))
                .orElseThrow();
        assertThat(level.findValuesAsText("prefab")).hasSize(32).containsOnly("coin", "enemy");
        assertThat(level.findValues("position")).hasSize(32).doesNotHaveDuplicates();
        assertThat(level.findValuesAsText("size")).containsExactly("9.0");
        assertThat(level.findValuesAsText("pace")).containsExactly("3.0");

        game.write("molt.json", "{\"scene\": \"level\"}");
        String played = game.frames(10).succeeded().out();
        assertThat(played.lines()).containsOnlyOnce("size 9.0", "enemy at 50.0", "enemy2 at 170.0");
        assertThat(played.lines()).filteredOn("size 16.0"::equals).hasSize(29);
        game.molt("build").succeeded();
        Finished shipped = terminal.java("-jar", game.root.resolve("build/game.jar"), "--headless", "--frames", 10);
        assertThat(shipped.succeeded().out()).isEqualTo(played);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theGameWindowTakesInputShowsWhatIsBrokenAndFillsTheScreen(boolean hasGpu) throws IOException {
        game.edit("Block", "boolean held;", """
                boolean held; long frames; String window; public void lateUpdate(float dt) { frames++; /*window*/ \
                window = (int) world().viewSize().x() + "x" + (int) world().viewSize().y() + " " + world().window().fullscreen(); }""");
        if (!hasGpu) {
            terminal.environment().put("SDL_RENDER_DRIVER", "software");
        }
        assertThat(play("game").err().lines())
                .filteredOn(line -> line.contains("No GPU window can open"))
                .hasSize(hasGpu ? 0 : 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "edit"})
    void aButtonRerunsForEditedSetUpOrAWaitingSaveAndStopsALongRerun(String command) throws IOException {
        game.edit("Block", "boolean held;", """
                boolean held; int tone; public void start() { tint(); } void tint() { tone = 1; }
                static class Skin { Skin(String name) { } } Skin skin = new Skin("dark".trim());
                public void lateUpdate(float dt) { /*slow*/ }""");
        play("rerun in " + command);
    }

    @Test
    void aDisplayThatCannotBeReachedLeavesScreenshotsWorking() throws IOException {
        // The test's own X server has no eighth screen.
        terminal.environment().merge("DISPLAY", ".7", String::concat);
        Running engine = terminal.start("run", game.root, "--json");
        engine.awaitLog("cannot be reached");
        engine.ask("screenshot " + scratch.resolve("shot.png"));
        engine.quit().succeeded();
        assertThat(scratch.resolve("shot.png")).isNotEmptyFile();
    }

    @Test
    void theTimelineSeeksLoopsAndShowsATrailWithoutLosingTheRecording() throws IOException {
        game.edit("Block", "held = ", "actor().position().x = 100 + world().frame() % 200; held = ");
        play("timeline");
    }

    @Test
    void theGameWindowRewindsAndLoopsUntilAGameKeyTakesOver() throws IOException {
        game.edit("Block", "held = ", "actor().position().x = 100 + world().frame() % 200; held = ");
        play("rewind");
    }

    /** The jar runs with its threads laid out as on macOS. */
    @Test
    void theBuiltJarOpensAGpuWindowBesideAnotherLwjglAndTakesKeys() throws IOException {
        try (JarOutputStream other = new JarOutputStream(Files.newOutputStream(
                Files.createDirectory(game.root.resolve("libs")).resolve("lwjgl.jar")))) {
            for (String name :
                    List.of("org/lwjgl/system/Library.class", "META-INF/linux/x64/org/lwjgl/liblwjgl.so.sha1")) {
                other.putNextEntry(new ZipEntry(name));
                other.write("0".repeat(40).getBytes(StandardCharsets.UTF_8));
            }
        }
        game.edit("Block", "hits++", "world().quit()");
        game.molt("build").succeeded();
        assertThat(play("jar").err()).doesNotContain("window", "LWJGL");
    }
}
