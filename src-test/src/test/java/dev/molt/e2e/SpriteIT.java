package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** In the real program Sprite comes from a jar, where unit tests have it in a folder and so count it as a script. */
class SpriteIT extends EndToEnd {
    @Test
    void aSpriteIsSetUpByCommandsSavedRewoundAndShowsASavedSheet() throws IOException {
        saveSheet(10);
        Files.writeString(Files.createDirectories(game.root.resolve("scenes")).resolve("main.json"), """
                {"actors": [{"name": "a", "components": [{"script": "Sprite", "properties": {
                  "sheet": "sheet.png", "frameWidth": 1, "origin": [0, 0], "animations": {"idle": {"first": 3}}}}]}]}
                """);
        Files.createDirectories(game.root.resolve("scripts"));
        Files.writeString(game.root.resolve("molt.json"), "{\"window\": {\"width\": 64, \"height\": 64}}");
        Running engine = game.start("--stopped", "--no-watch");

        assertThat(blueAfter(engine, "set a.Sprite.animation idle")).isEqualTo(13);
        assertThat(blueAfter(engine, "set a.Sprite.animations.idle.first 1", "set a.Sprite.animations.idle.count 3"))
                .isEqualTo(11);
        engine.ask("save");
        assertThat(game.root.resolve("scenes/main.json")).content().containsPattern("\"count\": ?3");
        assertThat(blueAfter(engine, "step 12")).isEqualTo(13);
        assertThat(blueAfter(engine, "seek 6")).isEqualTo(12);
        saveSheet(20);
        assertThat(blueAfter(engine, "stop")).isEqualTo(21);
        assertThat(engine.quit().succeeded().err()).doesNotContain("warning");
    }

    private int blueAfter(Running engine, String... commands) throws IOException {
        Path shot = scratch.resolve("shot.png");
        engine.ask(commands);
        engine.ask("screenshot " + shot);
        return ImageIO.read(shot.toFile()).getRGB(0, 0) & 0xFF;
    }

    private void saveSheet(int firstBlue) throws IOException {
        BufferedImage sheet = new BufferedImage(4, 1, BufferedImage.TYPE_INT_RGB);
        for (int frame = 0; frame < 4; frame++) {
            sheet.setRGB(frame, 0, firstBlue + frame);
        }
        Path assets = Files.createDirectories(game.root.resolve("assets"));
        ImageIO.write(sheet, "png", assets.resolve("sheet.png").toFile());
    }
}
