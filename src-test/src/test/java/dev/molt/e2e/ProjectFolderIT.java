package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A project's folder and files, as a watching engine and a second terminal meet them. */
class ProjectFolderIT extends EndToEnd {
    @Test
    void anEngineWhoseProjectWasMovedAnswersAtTheOldPathAndKeepsItsEdits() throws IOException {
        Running engine =
                game.save("Lamp", component("Lamp", "public int watts;")).start("--stopped");
        engine.ask("spawn a Lamp", "set a.Lamp.watts 73");
        Path moved = Files.move(game.root, game.root.resolveSibling("moved"));
        assertThat(game.molt("save").toString()).contains("Move the folder back");
        assertThat(game.root).doesNotExist();

        Files.move(moved, game.root);
        engine.ask("save");
        assertThat(game.root.resolve("scenes/main.json")).content().contains("\"watts\": 73");
    }

    @Test
    void anEditedTickRateReachesTheRealTimeLoop() throws IOException {
        Running engine = game.write("molt.json", "{\"tickRate\": 1}").start();
        game.write("molt.json", "{\"tickRate\": 1000}");
        engine.ask("restart");
        // At the old rate, these frames would take longer than the test waits.
        engine.eventually(() -> assertThat(engine.status("frame").asLong()).isGreaterThan(300));
    }

    @Test
    void aTextBlockIsReadWithLoneCarriageReturnsAsLineEnds() throws IOException {
        String source = component("Sign", "public String text = \"\"\"\n  two\n  lines\"\"\";");
        Running engine = game.save("Sign", source.replace('\n', '\r')).startStill();
        engine.ask("spawn a Sign");
        assertThat(engine.text("a.Sign.text")).isEqualTo("two\nlines");
    }
}
