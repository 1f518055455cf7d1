package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.host.Engine;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.reload.classpath.ClassPath;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code Engine.forReplay} on scripts that javac has compiled, as under Maven or an IDE. */
class PlainReplayTest {
    private final ClassLoader ownLoader = Thread.currentThread().getContextClassLoader();

    @TempDir
    Path folder;

    @AfterEach
    void leaveTheProject() throws IOException {
        if (Thread.currentThread().getContextClassLoader() instanceof URLClassLoader loader && loader != ownLoader) {
            loader.close();
        }
        Thread.currentThread().setContextClassLoader(ownLoader);
        System.clearProperty(TestEngine.PROJECT_PROPERTY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            n = System.nanoTime(); ¦ Game.java:2 uses System.nanoTime
            total = new Helper().roll(); ¦ Game.java:3 uses new Random
            n = java.util.concurrent.ThreadLocalRandom.current().nextInt(9, 99); ¦ uses ThreadLocalRandom.nextInt
            n = Set.of("a", "b").size(); ¦ uses Set.of
            n = new HashSet<>(List.of(this)).size(); ¦ uses new HashSet, which may depend on hashes
            if (System.currentTimeMillis() > 0) throw new IllegalStateException(); ¦ uses System.currentTimeMillis
            """)
    void aReplayThatDoesNotRepeatIsRefusedWithTheCause(String statement, String cause) throws IOException {
        enterProject("n++; total++; " + statement);
        assertThatThrownBy(() -> Engine.forReplay("play"))
                .isInstanceOf(MoltException.class)
                .hasMessageContainingAll("replays/play.json cannot be repeated", cause, "'molt test'");
    }

    @Test
    void aReplayThatRepeatsIsPlayedUntilItsStaticsAreUsed() throws IOException {
        enterProject("n++; total++; new HashSet<String>();");
        try (Engine engine = Engine.forReplay("play")) {
            assertThat(engine.world().frame()).isEqualTo(3);
        }
        assertThatThrownBy(() -> Engine.forReplay("play"))
                .hasMessageContainingAll("Game.total may hold what an earlier test has left", "Game.total is 6");
    }

    @Test
    void anEditOfRepeatableCodeIsOnlyWarnedOf() throws IOException {
        enterProject("n += 2; total++;");
        try (Engine engine = Engine.forReplay("play")) {
            assertThat(engine.world().frame()).isEqualTo(3);
        }
    }

    /** The replay expects both fields to count the frames. */
    private void enterProject(String update) throws IOException {
        String helper =
                update.contains("Helper") ? "class Helper { long roll() { return new Random().nextLong(); } }" : "";
        Path source = write("Game.java", """
                import java.util.*; public class Game extends dev.molt.Component { public long n; static long total;
                    public void update(float dt) { %s } }
                %s""".formatted(update, helper));
        write("molt.json", "{}");
        write("scenes/main.json", """
                {"actors": [{"name": "a", "components": [{"script": "Game"}]}]}""");
        write("replays/play.json", """
                {"format": 2, "scene": "main", "tickRate": 60, "seed": 0, "scriptSeed": 1, "view": {"width": 8, "height": 8},
                 "frames": 3, "input": [], "commands": [], "checks": [{"frame": 3,
                 "changes": {"a#1": {"position": [0.0, 0.0], "components": ["Game"], "Game.n": 3}}, "fields": {"Game.total": "3"}}]}""");
        Path classes = Files.createDirectory(folder.resolve("classes"));
        String engine = ClassPath.locationOf(Component.class).toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                engine,
                                "-d",
                                classes.toString(),
                                source.toString()))
                .isZero();
        System.setProperty(TestEngine.PROJECT_PROPERTY, folder.toString());
        Thread.currentThread()
                .setContextClassLoader(
                        new URLClassLoader(new URL[] {classes.toUri().toURL()}, ownLoader));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
