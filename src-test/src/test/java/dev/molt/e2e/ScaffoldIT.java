package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.classpath.ClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code molt new}, {@code new-script} and {@code ide}. */
@Tag("slow")
class ScaffoldIT extends EndToEnd {
    @Test
    void aNewProjectChecksRunsAndPassesItsTestWithoutMaven() throws IOException {
        terminal.molt("new", "game").succeeded();
        game.molt("new-script", "traps.Pit").succeeded();

        assertThat(game.script("traps/Pit")).content().startsWith("package traps;");
        assertThat(game.root.resolve(".gitignore")).content().contains(".molt/", "build/", "target/");
        game.molt("check", "--strict").succeeded();
        assertThat(game.frames(120).succeeded().out()).contains("x is 120");
        game.molt("test").succeeded();
        assertThat(game.root.resolve(".molt/dependencies")).doesNotExist();
    }

    @Test
    void mavenFindsTheEngineItsSourcesAndLibsInAMovedProjectAndRunsCoroutines() throws IOException {
        terminal.molt("new", "first").succeeded();
        Game moved = newGame("my game");
        Files.delete(moved.root);
        Files.move(scratch.resolve("first"), moved.root);
        moved.write("libs/commons io.jar", Files.readAllBytes(ClassPath.locationOf(FileUtils.class)));
        moved.save("Sizer", component("Sizer", "long size = org.apache.commons.io.FileUtils.ONE_KB;"));
        moved.save("Sleeper", component("Sleeper", """
                @dev.molt.Coroutine long nap() { dev.molt.Wait.frames(2); return world().frame(); }"""));
        moved.write("tests/SleeperTest.java", """
                class SleeperTest {
                    long woke;
                    @org.junit.jupiter.api.Test void aCoroutineWaits() {
                        try (var engine = dev.molt.host.Engine.forTest()) {
                            Sleeper sleeper = engine.world().spawn("sleeper").add(Sleeper.class);
                            sleeper.ticker().run(sleeper, () -> woke = sleeper.nap());
                            engine.step(5);
                            org.junit.jupiter.api.Assertions.assertEquals(2, woke);
                        }
                    }
                }""");
        moved.molt("ide").succeeded();

        assertThat(moved.root.resolve("pom.xml")).content().doesNotContain(scratch.toString());
        try (Stream<Path> files = Files.walk(moved.root.resolve(".molt/maven"))) {
            List<Path> sources = files.filter(file -> file.toString().endsWith("-sources.jar"))
                    .toList();
            assertThat(sources).hasSize(1);
            try (ZipFile jar = new ZipFile(sources.get(0).toFile())) {
                assertThat(jar.getEntry("dev/molt/Component.java")).isNotNull();
            }
        }
        terminal.useLauncher(Path.of("mvn"));
        terminal.changeFolder(moved.root);
        assertThat(terminal.molt("-B", "test").succeeded().out()).contains("Tests run: 2, Failures: 0, Errors: 0");
        assertThat(moved.root.resolve("target/classes/Sizer.class")).exists();
    }

    @Test
    void ideRefreshesItsOwnFilesAndLeavesThePomAlone() throws IOException {
        game.save("Walker", WALKER).write("libs/tool.jar", "one");
        game.molt("ide").succeeded();
        Path parent = game.root.resolve(".molt/maven/pom.xml");
        String before = Files.readString(parent);
        String edited = Files.readString(game.root.resolve("pom.xml")) + "<!-- mine -->";

        game.write("pom.xml", edited).write("libs/tool.jar", "two");
        assertThat(game.molt("ide").succeeded().err()).isEmpty();
        assertThat(game.root.resolve("pom.xml")).hasContent(edited);
        assertThat(parent).content().isNotEqualTo(before);
        assertThat(game.root
                        .resolve(".molt/maven/repository/dev/molt/libs-tool")
                        .toFile()
                        .list())
                .hasSize(1);

        PathUtils.deleteDirectory(game.root.resolve(".molt"));
        game.write("pom.xml", "<project/>").write("libs/tool.jar", "one");
        assertThat(game.molt("ide").succeeded().err()).contains("<relativePath>.molt/maven/pom.xml");
        assertThat(game.root.resolve("pom.xml")).hasContent("<project/>");
        assertThat(parent).hasContent(before);
    }

    @Test
    void newOverwritesNothing() throws IOException {
        game.write(".gitignore", "mine");
        assertThat(terminal.molt("new", game.root).succeeded().err()).contains(".gitignore is kept");
        game.save("Mover", "mine");

        assertThat(terminal.molt("new", game.root).exitedWith(1).err()).contains("is not empty");
        assertThat(terminal.molt("new", game.script("Mover")).exitedWith(1).err())
                .contains("is a file");
        assertThat(game.root.resolve(".gitignore")).hasContent("mine");
        assertThat(game.script("Mover")).hasContent("mine");
    }

    @Test
    void aRunningEngineOffersANewScriptAndItsNameIsThenTaken() throws IOException {
        Running engine = game.start();
        assertThat(game.molt("--json", "new-script", "Door")
                        .succeeded()
                        .json()
                        .at("/result/written/0")
                        .asText())
                .isEqualTo("scripts/Door.java");
        engine.eventually(() -> assertThat(engine.ask("scripts").toString()).contains("Door"));
        assertThat(game.molt("new-script", "Door").exitedWith(1).err()).contains("taken by scripts/Door.java");
    }
}
