package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits of molt.json while the engine runs. */
class SettingsTest {
    private Path folder;
    private TestGame game;

    @BeforeEach
    void start(@TempDir Path scratch) throws IOException {
        folder = Files.createDirectory(scratch.resolve("game"));
        game = new TestGame(folder, SettingsTest.class);
        game.session
                .world()
                .context()
                .readSettingsFrom(new SettingsFile(Project.at(folder), UnaryOperator.identity(), game.log));
    }

    private void replayWith(String settings) throws IOException {
        game.session.stop();
        Files.writeString(folder.resolve("molt.json"), settings);
        game.session.play();
    }

    @Test
    void anEditAppliesAtTheNextPlayAndNotAtAResume() throws IOException {
        replayWith("{\"tickRate\": 10, \"seed\": 5, \"window\": {\"width\": 200, \"height\": 100}}");
        assertThat(game.world.random().nextLong()).isEqualTo(new Random(5).nextLong());
        assertThat(game.world.viewSize()).isEqualTo(new Vector2f(200, 100));
        assertThat(game.world.camera().position()).isEqualTo(new Vector2f(100, 50));
        game.session.pause();
        Files.writeString(folder.resolve("molt.json"), "{}");
        game.session.play();
        assertThat(game.session.dt()).isEqualTo(0.1f);
    }

    @Test
    void aFlagStillOverridesTheFile() throws IOException {
        game.session
                .world()
                .context()
                .readSettingsFrom(new SettingsFile(Project.at(folder), read -> read.withSeed(9), game.log));
        replayWith("{\"tickRate\": 10, \"seed\": 5}");
        assertThat(game.world.random().nextLong()).isEqualTo(new Random(9).nextLong());
        assertThat(game.session.dt()).isEqualTo(0.1f);
    }

    @Test
    void whatNeedsANewStartSaysSoOnce() throws IOException {
        for (int i = 0; i < 2; i++) {
            replayWith("{\"scene\": \"other\", \"window\": {\"software\": true}}");
        }
        assertThat(game.logged(Log.Level.WARNING)).hasSize(2).allMatch(text -> text.contains("started again"));
    }

    @Test
    void aBrokenFileIsReportedOnceAndTheLastGoodSettingsStay() throws IOException {
        replayWith("{\"tickRate\": 10}");
        for (int i = 0; i < 2; i++) {
            replayWith("{\n\"tickRate\": 0}");
        }
        assertThat(game.logged(Log.Level.ERROR)).singleElement().asString().startsWith("molt.json:2: tickRate");
        assertThat(game.session.dt()).isEqualTo(0.1f);
    }

    @Test
    void theSettingsStayWhenTheProjectIsMovedAway() throws IOException {
        replayWith("{\"tickRate\": 10}");
        Files.move(folder, folder.resolveSibling("moved"));
        game.session.stop();
        game.session.play();
        assertThat(game.session.dt()).isEqualTo(0.1f);
    }
}
