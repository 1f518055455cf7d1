package dev.molt.internal.reload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.classpath.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files beside the sources are on the scripts' class path. */
class ResourcesTest extends LiveGameTest {
    @Test
    void aScriptReadsFilesBundlesAndItsCodeSource() throws IOException {
        game.write("scripts/text/a b.txt", "one")
                .write("scripts/words.properties", "hello=hi")
                .script("A", "String word = ResourceBundle.getBundle(\"words\").getString(\"hello\");")
                .play("A");
        Class<?> script = game.component("A").getClass();
        assertThat(game.get("A.word")).isEqualTo("hi");
        assertThat(read(script, "/text/a b.txt")).isEqualTo("one");
        game.write("scripts/text/a b.txt", "two");
        assertThat(read(script, "text/a b.txt")).isEqualTo("two");
        assertThat(Collections.list(script.getClassLoader().getResources("text/a b.txt")))
                .hasSize(1);
        assertThat(ClassPath.locationOf(script))
                .isEqualTo(game.world().context().project().scripts());
    }

    @Test
    void aFileIsFoundBesideASourceWhereverThatLies(@TempDir Path elsewhere) throws IOException {
        new LiveGame(elsewhere).source("far/Far", "public class Far {}").write("scripts/far/far.txt", "far");
        game.write("scripts/enemies/Bat.java", "public class Bat {}")
                .write("scripts/enemies/bat.txt", "bat")
                .write("scripts/Flat.java", "package my.game; public class Flat {}")
                .write("scripts/flat.txt", "flat")
                .open();
        Files.createSymbolicLink(
                game.world().context().project().scripts().resolve("src"), elsewhere.resolve("scripts"));
        game.reload();
        assertThat(read(game.project().scripts().classNamed("far.Far"), "far.txt"))
                .isEqualTo("far");
        assertThat(read(game.project().scripts().classNamed("Bat"), "bat.txt")).isEqualTo("bat");
        assertThat(read(game.project().scripts().classNamed("my.game.Flat"), "flat.txt"))
                .isEqualTo("flat");
    }

    @Test
    void sourcesHiddenFilesAndTheRestOfTheProjectAreNoResources() {
        game.write("scripts/.git/HEAD", "")
                .write("scripts/Old.class", "")
                .write("notes.txt", "")
                .script("A", "")
                .play("A");
        ClassLoader loader = game.component("A").getClass().getClassLoader();
        String absolute =
                game.world().context().project().root().resolve("notes.txt").toString();
        for (String name : new String[] {"A.java", "Old.class", ".git/HEAD", "../notes.txt", absolute, "none", "\0"}) {
            assertThat(loader.getResource(name)).as(name).isNull();
        }
    }

    private static String read(Class<?> script, String name) throws IOException {
        try (InputStream in = script.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
