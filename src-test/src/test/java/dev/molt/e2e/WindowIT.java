package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real windows and real key and mouse events, on an X server of the test's own. {@link WindowScenarios}, {@link TimeScenarios} and {@link LevelScenario} have the steps. */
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

    private void play(String scenario) throws IOException {
        terminal.useLauncher(Path.of(System.getProperty("java.home"), "bin", "java"));
        Finished run = terminal.molt(
                        "-cp",
                        System.getProperty("java.class.path"),
                        WindowScenarios.class.getName(),
                        scenario,
                        game.root)
                .succeeded();
        assertThat(run.out()).contains(WindowScenarios.DONE);
        assertThat(run.err()).doesNotContain("Exception");
    }

    @Test
    void theEditorEditsUndoesPlaysAndShowsASavedScript() throws IOException {
        play("editor");
        assertThat(game.root.resolve("scenes/main.json")).content().contains("\"hits\": 1", "\"name\": \"actor\"");
    }

    @Test
    void aLevelOfPrefabInstancesIsLaidOutAndSavedThroughTheWindow() throws IOException {
        game.edit("Block", "size = 60", "size = 16");
        game.write("scenes/main.json", """
                {"actors": [
                  {"id": 1, "name": "coin", "position": [100, 100]},
                  {"name": "face", "parent": 1, "components": [{"script": "Block"}]},
                  {"name": "start", "position": [300, 200]}
                ]}""");
        play("level");
        JsonNode level = Json.parse(Files.readString(game.root.resolve("scenes/level.json")))
                .orElseThrow();
        assertThat(level.findValuesAsText("prefab")).hasSize(30).containsOnly("coin");
        assertThat(level.findValues("position")).hasSize(30).doesNotHaveDuplicates();
        assertThat(level.findValuesAsText("size")).containsExactly("9.0");
    }

    @Test
    void theGameWindowTakesInputAndShowsWhatIsBroken() throws IOException {
        play("game");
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

    @Test
    void theBuiltJarOpensAWindowAndTakesKeys() throws IOException {
        game.edit("Block", "hits++", "world().quit()");
        game.molt("build").succeeded();
        play("jar");
    }
}
