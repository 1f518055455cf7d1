package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Plays the scripts of docs/collisions.md as they are printed there. */
class CollisionsIT extends EndToEnd {
    private static final Pattern SAMPLE = Pattern.compile("(?s)```java\n(.*?public class (\\w+).*?)```");

    @Test
    void theManualsSamplesPlayAndGoBackInTime() throws IOException {
        Path scripts = Files.createDirectories(game.root.resolve("scripts"));
        Matcher sample = SAMPLE.matcher(Files.readString(Terminal.CHECKOUT.resolve("docs/collisions.md")));
        while (sample.find()) {
            Files.writeString(scripts.resolve(sample.group(2) + ".java"), sample.group(1));
        }
        Path libs = Files.createDirectories(game.root.resolve("libs"));
        Files.copy(TriedLibrary.DYN4J.jars().get(0), libs.resolve("dyn4j.jar"));
        Files.writeString(Files.createDirectories(game.root.resolve("scenes")).resolve("main.json"), """
                {"actors": [
                  {"name": "floor", "position": [0, 116], "components": [
                    {"script": "Physics"}, {"script": "Collider", "properties": {"size": [640, 32], "solid": true}}]},
                  {"name": "crate", "position": [200, 0]},
                  {"name": "coin", "position": [0, 50], "components": [
                    {"script": "Coin"}, {"script": "Collider", "properties": {"radius": 4}}]},
                  {"name": "hero", "components": [{"script": "Jumper"}, {"script": "CameraFollow"}, {"script": "YSort"},
                    {"script": "Collider", "properties": {"size": [10, 20], "group": "hero"}}]}]}
                """);
        Running engine = game.start("--stopped", "--no-watch");

        engine.ask("step 90");
        assertThat(heightOf(engine, "hero")).isEqualTo(90);
        assertThat(heightOf(engine, "crate")).isCloseTo(84, within(0.5f));
        assertThat(engine.ask("ls").toString()).doesNotContain("coin");
        engine.ask("seek 5");
        assertThat(heightOf(engine, "crate")).isBetween(0.5f, 2f);
        assertThat(heightOf(engine, "coin")).isEqualTo(50);
        assertThat(engine.quit().succeeded().err()).doesNotContain("warning");
    }

    private static float heightOf(Running engine, String actor) throws IOException {
        return Float.parseFloat(engine.text(actor + ".position.y"));
    }
}
