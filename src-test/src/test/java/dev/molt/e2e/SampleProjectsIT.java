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

    /** Prints every field of every other component at the end of frame 1,000. */
    private static final String WITNESS = """
            import dev.molt.*;
            @RunOrder(Integer.MAX_VALUE) public class Witness extends Component {
                @Override public void lateUpdate(float dt) {
                    if (world().frame() != 999) return;
                    for (Component each : world().all(Component.class)) {
                        System.out.println("state " + each.actor() + each.actor().position() + each.serialize());
                        for (java.lang.reflect.Field field : each.getClass().getDeclaredFields()) {
                            try {
                                if (!field.isSynthetic() && field.getType().isPrimitive() && field.trySetAccessible()) System.out.println(field.getName() + field.get(each));
                            } catch (IllegalAccessException e) { throw new IllegalStateException(e); }
                        }
                    }
                    System.out.println(world().random().nextLong() + " " + world().time());
                }
            }
            """;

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
    void aSamplePassesAStrictCheck(String name) throws IOException {
        copy(name);

        assertThat(game.molt("check", "--strict").succeeded().out()).contains("No problems found.");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSamplePlaysWithoutAWarningAndItsJarReachesTheSameState(String name) throws IOException {
        copy(name);
        String scene = Files.readString(game.root.resolve("scenes/main.json"));
        game.save("Witness", WITNESS)
                .write(
                        "scenes/main.json",
                        scene.replaceFirst("\"actors\": \\[", "$0{\"components\": [{\"script\": \"Witness\"}]},"));

        Finished live = game.frames(1000).succeeded();
        game.molt("build").succeeded();
        Finished built = terminal.java("-jar", game.root.resolve("build/game.jar"), "--headless", "--frames", 1000);

        assertThat(live.err()).doesNotContain("warning:", "error:");
        assertThat(live.out()).contains("state ");
        assertThat(built.succeeded().out()).isEqualTo(live.out());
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
    void theArenaIsWonAsItsReplaySays() throws IOException {
        copy("arena");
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
