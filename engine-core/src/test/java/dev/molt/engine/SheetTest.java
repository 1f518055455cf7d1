package dev.molt.engine;

import static dev.molt.engine.Easel.SIDE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.kit.Sprite;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector2f;
import org.joml.Vector4f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    private static final int BLACK = 0xFF000000;
    private static final int WHITE = 0xFFFFFFFF;
    private static final int RED = 0xFFFF0000;
    private static final int GREEN = 0xFF00FF00;
    private static final int BLUE = 0xFF0000FF;

    private final Random random = new Random(1);
    private Easel easel;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
        easel.save("four.png", 2, RED, GREEN, BLUE, WHITE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPartDrawsThePixelsOfTheSamePictureInAFileOfItsOwn(boolean pixelArt) throws IOException {
        easel.setPixelArt(pixelArt);
        BufferedImage sheet = easel.save("sheet.png", 12, random.ints(144).toArray());
        easel.save("cut.png", 5, sheet.getRGB(3, 4, 5, 6, null, 0, 5));
        for (int i = 0; i < 200; i++) {
            easel.actor.position().set(random.nextInt(80, 160) / 4f, random.nextFloat(20, 40));
            easel.actor.setRotation(i % 2 == 0 ? 0 : random.nextFloat(7));
            float width = (i % 3 == 0 ? 5 : random.nextFloat(2, 50)) * (random.nextBoolean() ? 1 : -1);
            float height = i % 3 == 0 ? 6 : random.nextFloat(2, 50);
            int[] part = easel.draw(canvas -> canvas.image("sheet.png", 3, 4, 5, 6, 0, 0, width, height));
            assertThat(IntStream.of(part).anyMatch(pixel -> pixel != BLACK)).isTrue();
            assertThat(part).isEqualTo(easel.draw(canvas -> canvas.image("cut.png", 0, 0, width, height)));
        }
    }

    /** The tiles are translucent, so a pixel that two of them cover is as wrong as one that none covers. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void tilesCoverEachPixelOnceHoweverTheyAreSeenMirroredOrTransposed(boolean pixelArt) throws IOException {
        easel.setPixelArt(pixelArt);
        easel.save(
                "sheet.png",
                10,
                IntStream.range(0, 80)
                        .map(i -> i % 10 == 0 || i % 10 == 9 ? RED : 0x800000FF)
                        .toArray());
        float[] round = {0.5f, 0.75f, 1, 1, 1.25f, 1.5f, 2, 3};
        for (int i = 0; i < 400; i++) {
            boolean isRound = i % 2 == 0;
            easel.game.world.camera().setZoom(isRound ? round[random.nextInt(8)] : random.nextFloat(0.3f, 5));
            Vector2f camera = easel.game.world.camera().position();
            camera.set(random.nextInt(-99_999, 99_999) / 4f, isRound ? i / 4f : random.nextFloat(-999, 999));
            easel.view = new ViewTransform(0, 0, isRound ? 1 + random.nextInt(3) / 2.0 : random.nextDouble(1, 2));
            easel.actor.setRotation(i % 5 > 1 ? 0 : isRound ? (float) (i * Math.PI / 8) : random.nextFloat(7));
            int[] pixels = easel.draw(this::drawVisibleTiles);
            assertThat(IntStream.of(pixels).distinct()).as("round %d", i).containsExactly(0xFF000080);
        }
        assertThat(easel.warnings()).isEmpty();
    }

    private void drawVisibleTiles(Canvas canvas) {
        Vector4f area = canvas.visibleArea(new Vector4f());
        for (int y = (int) Math.floor(area.y / 8) * 8; y < area.w; y += 8) {
            for (int x = (int) Math.floor(area.x / 8) * 8; x < area.z; x += 8) {
                int width = random.nextBoolean() ? 8 : -8;
                int height = random.nextBoolean() ? 8 : -8;
                int startX = width < 0 ? x + 8 : x;
                int startY = height < 0 ? y + 8 : y;
                if (random.nextBoolean()) {
                    canvas.image("sheet.png", 1, 0, 8, 8, startX, startY, width, height);
                } else {
                    canvas.transposed().image("sheet.png", 1, 0, 8, 8, startY, startX, height, width);
                }
            }
        }
    }

    @Test
    void aWholeImageLooksAsJava2dDrawsIt() throws IOException {
        BufferedImage image = easel.save("a.png", 16, random.ints(256).toArray());
        // x, y, scale and rotation
        float[][] placements = {
            {3, 4, 1, 0},
            {-3, 55, 1, 0},
            {3.5f, 4.5f, 1, 0},
            {3.3f, 4.7f, 1, 0},
            {1, 2, 3, 0},
            {1.5f, 2.5f, 2, 0},
            {40, 40, -2, 0},
            {5.1f, 6.2f, 0.7f, 0},
            {30, 5, 2, 0.6f}
        };
        for (float[] at : placements) {
            BufferedImage expected = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
            Graphics2D graphics = expected.createGraphics();
            graphics.setColor(java.awt.Color.YELLOW);
            graphics.fillRect(0, 0, SIDE, SIDE);
            graphics.translate(at[0], at[1]);
            graphics.rotate(at[3]);
            graphics.drawImage(image, AffineTransform.getScaleInstance(at[2], at[2]), null);
            easel.actor.position().set(at[0], at[1]);
            easel.actor.scale().set(at[2]);
            easel.actor.setRotation(at[3]);
            int[] drawn = easel.draw(canvas -> {
                canvas.screen().rect(0, 0, SIDE, SIDE, Color.YELLOW);
                canvas.image("a.png", 0, 0);
            });
            assertThat(Arrays.mismatch(drawn, Easel.pixels(expected)))
                    .as(Arrays.toString(at))
                    .isEqualTo(-1);
        }
    }

    @Test
    void veryWideAndVeryTallImagesAreBlendedWhole() throws IOException {
        easel.save("glass.png", 2, 0x80FF0000, 0x800000FF);
        easel.draw(canvas -> canvas.image("glass.png", 0, 0, 5000, 600));
        BufferedImage wide = new BufferedImage(5000, 2, BufferedImage.TYPE_INT_RGB);
        easel.renderer.drawOnly(Set.of((LiveActor) easel.actor), wide, easel.view);
        assertThat(wide.getRGB(0, 0, 2500, 2, null, 0, 2500)).containsOnly(0xFF800000);
        assertThat(wide.getRGB(2500, 0, 2500, 2, null, 0, 2500)).containsOnly(0xFF000080);
        BufferedImage tall = new BufferedImage(1, 600, BufferedImage.TYPE_INT_RGB);
        easel.renderer.drawOnly(Set.of((LiveActor) easel.actor), tall, easel.view);
        assertThat(tall.getRGB(0, 0, 1, 600, null, 0, 1)).containsOnly(0xFF800000);
    }

    @Test
    void aNegativeSizeMirrorsAndATransposedCanvasExchangesRowsAndColumns() {
        assertThat(easel.topRow(8, canvas -> {
                    canvas.image("four.png", 0, 0, 2, 2, 2, 0, -2, 2);
                    canvas.image("four.png", 0, 0, 2, 2, 2, 2, 2, -2);
                    canvas.transposed().image("four.png", 0, 4);
                    canvas.transposed().transposed().image("four.png", 6, 0);
                }))
                .containsExactly(GREEN, RED, BLUE, WHITE, RED, BLUE, RED, GREEN);
    }

    @Test
    void aTintMultipliesEachChannelAndAlpha() {
        assertThat(easel.topRow(4, canvas -> {
                    canvas.rect(0, 0, 4, 1, Color.BLUE);
                    canvas.image("four.png", 1, 1, 1, 1, 0, 0, 1, 1, new Color(1, 0.5f, 0.25f));
                    canvas.image("four.png", 0, 0, 1, 1, 1, 0, 1, 1, Color.WHITE.withAlpha(0.5f));
                    canvas.image("four.png", 0, 0, 1, 1, 2, 0, 1, 1, Color.WHITE.withAlpha(-1));
                    canvas.image("four.png", 1, 1, 1, 1, 3, 0, 1, 1, new Color(2, -1, 0, 3));
                }))
                .containsExactly(0xFFFF8040, 0xFF80007F, BLUE, RED);
    }

    @Test
    void withoutPixelArtAScaledImageIsSmoothedAndTransparentPixelsLendNoColour() throws IOException {
        easel.save("edge.png", 2, RED, 0x0000FF00);
        assertThat(easel.topRow(4, canvas -> canvas.image("edge.png", 0, 0, 4, 1)))
                .containsExactly(RED, RED, BLACK, BLACK);
        easel.setPixelArt(false);
        assertThat(easel.topRow(4, canvas -> canvas.image("edge.png", 0, 0, 4, 1)))
                .containsExactly(RED, 0xFFBF0000, 0xFF400000, BLACK);
        assertThat(easel.topRow(2, canvas -> canvas.image("edge.png", 0.3f, 0))).containsExactly(RED, BLACK);
    }

    @Test
    void whatReachesOutsideTheSheetIsLeftOutWithOneWarning() {
        for (int i = 0; i < 2; i++) {
            assertThat(easel.topRow(8, canvas -> canvas.image("four.png", -1, 0, 4, 1, 0, 0, 8, 1)))
                    .containsExactly(BLACK, BLACK, RED, RED, GREEN, GREEN, BLACK, BLACK);
        }
        assertThat(easel.warnings()).singleElement().asString().contains("four.png", "2 by 2", "x -1.0", "width 4.0");
    }

    @Test
    void anEmptyPartDrawsNothing() {
        assertThat(easel.draw(canvas -> {
                    canvas.image("four.png", 1, 0, 0, 1, 0, 0, 8, 8);
                    canvas.image("four.png", 0, 0, 1, 1, 0, 0, 0, 8);
                }))
                .containsOnly(BLACK);
        assertThat(easel.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY})
    void aNumberThatIsNotFiniteDrawsNothingAndIsReported(float bad) throws IOException {
        for (int i = 0; i < 8; i++) {
            easel.save("four.png", 2, RED, GREEN, BLUE, WHITE);
            float[] n = {0, 0, 1, 1, 0, 0, 8, 8};
            n[i] = bad;
            int[] drawn = easel.draw(c -> c.image("four.png", n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]));
            assertThat(IntStream.of(drawn).distinct()).containsExactly(BLACK);
            assertThat(easel.warnings()).hasSize(i + 1);
        }
    }

    @Test
    void aPlayerSeesOnlyTheViewAndAnEditorTheWholePicture() {
        Vector4f area = new Vector4f();
        Vector4f transposed = new Vector4f();
        easel.view = new ViewTransform(16, 8, 0.5);
        easel.actor.position().set(10, 0);
        int[] pixels = easel.draw(canvas -> {
            canvas.visibleArea(area);
            canvas.transposed().visibleArea(transposed);
            canvas.image("four.png", 0, 0, 1, 1, -999, -999, 9999, 9999);
        });
        assertThat(IntStream.of(pixels).filter(pixel -> pixel == RED)).hasSize(32 * 32);
        assertThat(area).isEqualTo(new Vector4f(-10, 0, 54, 64));
        assertThat(transposed).isEqualTo(new Vector4f(0, -10, 64, 54));
        easel.renderer.drawAll(easel.picture, easel.view);
        assertThat(area).isEqualTo(new Vector4f(-42, -16, 86, 112));
    }

    @Test
    void theEditorPicksMirroredAndTransposedPartsWhereTheyAreDrawn() {
        easel.draw(canvas -> {
            canvas.image("four.png", 0, 0, 1, 1, 20, 10, -10, 5);
            canvas.transposed().image("four.png", 0, 0, 1, 1, 30, 12, 4, 2);
        });
        assertThat(easel.renderer.drawAll(easel.picture, easel.view).get(0).drawn())
                .isEqualTo(new Rectangle2D.Float(10, 10, 10, 24));
    }

    @Test
    void theEditorsTransparentLayerKeepsAnImagesAlpha() throws IOException {
        easel.save("glass.png", 3, 0x80FF0000, 0, BLUE);
        easel.draw(canvas -> {
            canvas.image("glass.png", 0, 0);
            canvas.image("glass.png", 0, 0, 1, 1, 3, 0, 1, 1);
            canvas.image("glass.png", 0, 0, 1, 1, 3, 0, 1, 1);
        });
        BufferedImage inFront = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        easel.renderer.drawAround(Set.of(), easel.picture, inFront, easel.view);
        assertThat(Easel.pixels(inFront)).startsWith(0x80FF0000, 0, BLUE, 0xC0FF0000);
    }

    @Test
    void spritesAndPartsAllocateNothingWhateverTheirTint() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Sprite sprite = easel.actor.add(Sprite.class);
        sprite.sheet = "four.png";
        sprite.animations.put("idle", new Sprite.Animation());
        sprite.play("idle");
        Color[] fade = IntStream.range(0, 2000)
                .mapToObj(i -> Color.RED.withAlpha(i / 2000f))
                .toArray(Color[]::new);
        long[] bytes = new long[1];
        for (int picture = 0; picture < 2; picture++) {
            easel.draw(canvas -> {
                // The first use in a picture looks at the file.
                sprite.draw(canvas.transposed());
                long before = threads.getCurrentThreadAllocatedBytes();
                for (Color tint : fade) {
                    sprite.tint = tint;
                    sprite.lateUpdate(1 / 60f);
                    sprite.draw(canvas);
                    canvas.transposed().image("four.png", 0, 0, 1, 2, 9, 9, -3, 5, tint);
                }
                bytes[0] = threads.getCurrentThreadAllocatedBytes() - before;
            });
        }
        assertThat(bytes[0]).isLessThan(fade.length);
    }
}
