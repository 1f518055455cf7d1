package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class SoundIT extends EndToEnd {
    /** A file has no warning only if it was decoded, and the half-written one shows that the warnings get out. */
    @Test
    void theJarDecodesOggAndCarriesTheDecodersLicence() throws IOException {
        byte[] ogg = Files.readAllBytes(
                Terminal.CHECKOUT.resolve("engine-core/src/test/resources/dev/molt/internal/core/audio/stereo.ogg"));
        game.write("assets/good.ogg", ogg)
                .write("assets/half.ogg", Arrays.copyOf(ogg, ogg.length - 100))
                .save("A", component("A", """
                        @Override public void update(float dt) { world().audio().music("good.ogg"); world().audio().play("half.ogg"); }
                        """))
                .write("scenes/main.json", "{\"actors\": [{\"components\": [{\"script\": \"A\"}]}]}")
                .molt("build")
                .succeeded();
        Path jar = game.root.resolve("build/game.jar");

        try (Terminal player = new Terminal(Files.createTempDirectory(scratch, "player"))) {
            assertThat(player.java("-jar", jar, "--frames", "5")
                            .succeeded()
                            .err()
                            .lines())
                    .singleElement()
                    .asString()
                    .startsWith("warning: assets/half.ogg cannot be played: it ends too early");
        }
        try (ZipFile archive = new ZipFile(jar.toFile())) {
            assertThat(archive.stream().map(ZipEntry::getName))
                    .anyMatch(name -> name.matches("META-INF/licenses/.*/JORBIS-LICENSE.txt"))
                    .contains("META-INF/jorbis-sources.jar");
        }
    }
}
