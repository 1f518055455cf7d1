package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pictures from the real program, and the samples' own tests. */
class DrawingIT extends EndToEnd {
    private static final Path PROJECTS = Terminal.CHECKOUT.resolve("projects");

    /** A test that must be among those that a sample runs. */
    private static final Map<String, String> MUST_RUN =
            Map.of("arena", "settingsAreSavedAndApplied", "platformer", "theRecordedGameWinsAndSavesItsScore");

    static List<String> samplesWithTests() throws IOException {
        return SampleProjectsIT.samples().stream()
                .filter(name -> Files.isDirectory(PROJECTS.resolve(name).resolve("tests")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("samplesWithTests")
    void aSamplePassesItsOwnTests(String name) throws IOException {
        copy(name);

        Finished tests = game.molt("test").succeeded();

        assertThat(tests.out())
                .containsPattern("[1-9]\\d* passed, 0 failed")
                .contains(MUST_RUN.getOrDefault(name, "passed"));
        assertThat(tests.err()).doesNotContain("warning:");
    }

    @Test
    void theSameSeedAndKeysGiveTheSameScreenshot() throws IOException {
        copy("breakout");

        byte[] first = rally("7");

        assertThat(rally("7")).isEqualTo(first);
        assertThat(rally("8000")).isNotEqualTo(first);
    }

    @Test
    void aStaleDisplayFailsNothing() throws IOException {
        copy("breakout");
        terminal.environment().put("DISPLAY", ":31999");

        assertThat(terminal.molt("run", game.root, "--frames", 5).succeeded().err())
                .doesNotContain("error:");
    }

    private byte[] rally(String seed) throws IOException {
        Path shot = Files.createTempDirectory(scratch, "shot").resolve("rally.png");
        Running engine = game.start("--stopped", "--no-watch", "--seed", seed);
        engine.ask("step 1", "key space down", "key left down", "step 70", "screenshot " + shot);
        engine.quit().succeeded();
        return Files.readAllBytes(shot);
    }

    private void copy(String name) throws IOException {
        FileUtils.copyDirectory(
                PROJECTS.resolve(name).toFile(),
                game.root.toFile(),
                file -> !file.getName().equals(".molt"));
    }
}
