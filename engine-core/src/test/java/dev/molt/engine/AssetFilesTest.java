package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Canvas;
import dev.molt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Images and fonts that are saved while they are in use, whole or not. */
class AssetFilesTest {
    private static final int BLACK = 0xFF000000;
    private static final int PLACEHOLDER = 0xFFFF00FF;
    private static final Consumer<Canvas> OWN_TEXT = c -> c.font("a.ttf").text("iii", 2, 30, 16, Color.RED);

    private Easel easel;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "gif"})
    void aHalfWrittenImageGivesOneWarningAndTheLastGoodOneStays(String format) throws IOException {
        Consumer<Canvas> drawing = canvas -> canvas.image("a." + format, 0, 0);
        easel.save("a." + format, noise(1, format));
        int[] good = easel.draw(drawing);
        byte[] next = noise(2, format);
        for (int i = 0; i < 20; i++) {
            easel.save("a." + format, Arrays.copyOf(next, next.length * i / 20));
            easel.draw(drawing);
            assertThat(easel.draw(drawing)).isEqualTo(good);
            assertThat(easel.warnings())
                    .hasSize(i + 1)
                    .last()
                    .asString()
                    .contains("assets/a." + format, i == 0 ? "not an image" : "ends before", "last good version");
        }
        easel.save("a." + format, next);
        assertThat(easel.draw(drawing)).isNotEqualTo(good);
        assertThat(easel.warnings()).hasSize(20);
    }

    @Test
    void anOversizedImageIsRefusedByItsHeader() throws IOException {
        byte[] png = noise(1, "png");
        ByteBuffer.wrap(png).putInt(16, 70_000).putInt(20, 70_000);
        easel.save("huge.png", png);
        assertThat(easel.topRow(1, canvas -> canvas.image("huge.png", 0, 0))).containsExactly(PLACEHOLDER);
        assertThat(easel.warnings()).singleElement().asString().contains("huge.png", "70000 by 70000", "8192 by 8192");
    }

    @Test
    void anyPartOfAMissingSheetIsThePlaceholder() {
        assertThat(easel.topRow(1, canvas -> {
                    assertThat(canvas.hasImage("gone.png")).isFalse();
                    assertThat(canvas.imageSize("gone.png")).isEqualTo(new Vector2f(32, 32));
                    canvas.image("gone.png", 100, 100, 16, 16, 0, 0, 16, 16, Color.GREEN);
                }))
                .containsExactly(PLACEHOLDER);
        assertThat(easel.warnings()).singleElement().asString().contains("gone.png", "no such file");
    }

    @Test
    void aFontIsUsedByTheCanvasesDerivedFromItsOwnAndByNoOther() throws IOException {
        int[] plain = easel.draw(c -> c.text("iii", 2, 30, 16, Color.RED));
        easel.save("a.ttf", monospacedFont());
        int[] own = easel.draw(OWN_TEXT);
        assertThat(own).isNotEqualTo(plain);
        assertThat(easel.draw(c -> c.font("a.ttf").screen().text("iii", 2, 30, 16, Color.RED)))
                .isEqualTo(own);
        assertThat(easel.draw(c -> {
                    assertThat(c.font("a.ttf").textWidth("iii", 16))
                            .isEqualTo(c.font("a.ttf").transposed().textWidth("WWW", 16));
                    c.text("iii", 2, 30, 16, Color.RED);
                }))
                .isEqualTo(plain);
    }

    @Test
    void textIsAsWideAsItIsMeasured() {
        float[] width = new float[1];
        int[] pixels = easel.draw(canvas -> {
            width[0] = canvas.textWidth("HHH", 20);
            canvas.text("HHH", 0, 30, 20, Color.RED);
        });
        int lastInked = IntStream.range(0, pixels.length)
                .filter(i -> pixels[i] != BLACK)
                .map(i -> i % Easel.SIDE)
                .max()
                .orElseThrow();
        assertThat(width[0]).isBetween((float) lastInked, lastInked + 4f);
    }

    @ParameterizedTest
    @ValueSource(floats = {0.25f, 1, 64})
    void kerningIsDrawnAndMeasuredAlikeAtEachZoom(float zoom) throws IOException {
        easel.save("a.ttf", systemFont("DejaVuSans.ttf"));
        easel.actor.scale().set(zoom);
        float size = 32 / zoom;
        float[] kerning = new float[1];
        int[] together = easel.draw(plain -> {
            Canvas canvas = plain.font("a.ttf");
            kerning[0] = canvas.textWidth("AV", size) - canvas.textWidth("A", size) - canvas.textWidth("V", size);
            canvas.text("AV", 0, size, size, Color.RED);
        });
        int[] apart = easel.draw(plain -> {
            Canvas canvas = plain.font("a.ttf");
            canvas.text("A", 0, size, size, Color.RED);
            canvas.text("V", canvas.textWidth("A", size) + kerning[0], size, size, Color.RED);
        });
        assertThat(kerning[0] * zoom).isLessThan(-1);
        assertThat(together).isEqualTo(apart).contains(0xFFFF0000);
    }

    @Test
    void aLineBreakBeginsALine() {
        int[] apart = easel.draw(canvas -> {
            canvas.text("Hi", 30, 12, 10, Color.RED, Canvas.Align.CENTER);
            canvas.text("there", 30, 36, 10, Color.RED, Canvas.Align.CENTER);
        });
        assertThat(easel.draw(c -> c.text("Hi\n\nthere", 30, 12, 10, Color.RED, Canvas.Align.CENTER)))
                .isEqualTo(apart);
        assertThat(easel.warnings()).isEmpty();
    }

    @Test
    void aSavedFontIsDrawnAndMeasuredAnewEvenUnderTheSameName() throws IOException {
        byte[] font = monospacedFont();
        float[] widths = new float[2];
        easel.save("a.ttf", font);
        int[] before =
                easel.draw(OWN_TEXT.andThen(c -> widths[0] = c.font("a.ttf").textWidth("iii", 16)));
        // Half the units to the em make each letter twice as large.
        ByteBuffer bytes = ByteBuffer.wrap(font);
        int unitsPerEm = bytes.getInt(new String(font, StandardCharsets.ISO_8859_1).indexOf("head") + 8) + 18;
        bytes.putShort(unitsPerEm, (short) (bytes.getShort(unitsPerEm) / 2));
        easel.save("a.ttf", font);
        int[] after =
                easel.draw(OWN_TEXT.andThen(c -> widths[1] = c.font("a.ttf").textWidth("iii", 16)));
        assertThat(after).isNotEqualTo(before);
        assertThat(widths[1] / widths[0]).isBetween(1.99f, 2.01f);
    }

    @Test
    void aBadFontGivesOneWarningAndTheDefaultOrTheLastGoodOneStandsIn() throws IOException {
        int[] plain = easel.draw(c -> c.text("iii", 2, 30, 16, Color.RED));
        assertThat(easel.draw(OWN_TEXT.andThen(c -> c.font("a.ttf").textWidth("i", 9))))
                .isEqualTo(plain);
        assertThat(easel.warnings()).singleElement().asString().contains("a.ttf", "no such file", "default font");
        byte[] font = monospacedFont();
        easel.save("a.ttf", font);
        int[] own = easel.draw(OWN_TEXT);
        for (int length : new int[] {0, 100, font.length / 2, font.length - 100}) {
            easel.save("a.ttf", Arrays.copyOf(font, length));
            easel.draw(OWN_TEXT);
            assertThat(easel.draw(OWN_TEXT)).isEqualTo(own);
        }
        assertThat(easel.warnings()).hasSize(5).last().asString().contains("a.ttf", "not a whole", "last good");
    }

    private static byte[] noise(int seed, String format) throws IOException {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                64,
                64,
                new Random(seed).ints(64 * 64).map(rgb -> rgb & 0xC0C0C0).toArray(),
                0,
                64);
        return Easel.encode(image, format);
    }

    private static byte[] monospacedFont() throws IOException {
        return systemFont("DejaVuSansMono.ttf");
    }

    private static byte[] systemFont(String name) throws IOException {
        Path fonts = Path.of("/usr/share/fonts");
        Assumptions.assumeTrue(Files.isDirectory(fonts), "needs the system's DejaVu fonts");
        try (Stream<Path> files = Files.walk(fonts)) {
            return Files.readAllBytes(files.filter(file -> file.endsWith(name))
                    .findFirst()
                    .orElseGet(() -> Assumptions.abort("needs the system's DejaVu fonts")));
        }
    }
}
