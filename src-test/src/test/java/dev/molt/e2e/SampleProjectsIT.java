package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The samples in {@code projects/}, but for the host, which has its own tests. Tests use copies, so that they neither meet a running engine nor an old cache. */
class SampleProjectsIT extends EndToEnd {
    private static final Path PROJECTS = Terminal.CHECKOUT.resolve("projects");

    static List<String> samples() throws IOException {
        try (Stream<Path> folders = Files.list(PROJECTS)) {
            return folders.filter(folder -> Files.isDirectory(folder.resolve("scripts")))
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSamplePassesAStrictCheckAndPlaysHeadless(String name) throws IOException {
        copy(name);

        assertThat(game.molt("check", "--strict").succeeded().out()).contains("No problems found.");
        assertThat(game.frames(600).succeeded().err()).doesNotContain("warning:", "error:");
    }

    @Test
    void theEditThatTheDemoSuggestsShowsInTheTerminal() throws IOException {
        copy("demo");
        Running engine = terminal.start("run", "game");
        engine.eventually(() -> assertThat(engine.output()).containsPattern("value \\S+ #"));

        game.edit("DemoController", "\"#\"", "\"@\"");

        engine.eventually(() -> assertThat(engine.output()).containsPattern("value \\S+ @"));
    }

    @Test
    void breakoutPlaysAsItsReplaySays() throws IOException {
        copy("breakout");
        assertThat(terminal.molt("replay", game.root).succeeded().out()).contains("ok      rally");
    }

    @Test
    void theArenaPassesItsTestsAndIsWonAsItsReplaySays() throws IOException {
        copy("arena");
        assertThat(game.molt("test").succeeded().out()).contains("settingsAreSavedAndApplied", " 0 failed");
        Finished replay = terminal.molt("replay", game.root).succeeded();
        assertThat(replay.out()).contains("ok      victory");
        assertThat(replay.err()).doesNotContain("warning:");
    }

    private void copy(String name) throws IOException {
        FileUtils.copyDirectory(
                PROJECTS.resolve(name).toFile(),
                game.root.toFile(),
                file -> !file.getName().equals(".molt"));
    }
}
