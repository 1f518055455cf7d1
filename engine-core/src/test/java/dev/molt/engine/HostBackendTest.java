package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.engine.DrawingTest.Sketch;
import dev.molt.host.Brush;
import dev.molt.host.FillShape;
import dev.molt.host.LoadedImage;
import dev.molt.host.RenderBackend;
import dev.molt.kit.Sprite;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Intersectionf;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a host's back end is given must make the picture that Molt's own window shows. */
class HostBackendTest {
    private Easel easel;

    private record Sheet(Vector2fc size, boolean isPlaceholder) implements LoadedImage {}

    /** Counts the triangles over each pixel's centre, as a GPU would draw them, and notes the other calls. */
    private static final class Host implements RenderBackend<Sheet> {
        static final Sheet GOOD = new Sheet(new Vector2f(4, 2), false);

        final int[] coverage = new int[Easel.SIDE * Easel.SIDE];
        final List<Color> colors = new ArrayList<>();
        final List<String> calls = new ArrayList<>();

        @Override
        public void fill(FillShape shape, Matrix3x2dc transform, Brush brush) {
            colors.add(new Color(brush.r(), brush.g(), brush.b(), brush.a()));
            shape.triangulate(transform, (x1, y1, x2, y2, x3, y3) -> {
                if (Math.abs((x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1)) < 1e-4) {
                    return;
                }
                for (int i = 0; i < coverage.length; i++) {
                    // The odd offsets keep a centre off the edge that two triangles share.
                    float x = i % Easel.SIDE + 0.5013f;
                    float y = Math.floorDiv(i, Easel.SIDE) + 0.5037f;
                    coverage[i] += Intersectionf.testPointTriangle(x, y, x1, y1, x2, y2, x3, y3) ? 1 : 0;
                }
            });
        }

        @Override
        public Sheet image(String asset) {
            return asset.equals("sheet.png") ? GOOD : new Sheet(new Vector2f(16), true);
        }

        @Override
        public void drawImage(
                Sheet image,
                float sx,
                float sy,
                float sw,
                float sh,
                float x,
                float y,
                float width,
                float height,
                Matrix3x2dc transform,
                Brush brush) {
            calls.add(Arrays.toString(new float[] {sx, sy, sw, sh, x, y, width, height}) + at(transform, x, y));
        }

        @Override
        public void drawText(
                String text, String font, float size, float x, float y, Matrix3x2dc transform, Brush brush) {
            calls.add(text + " in " + font + at(transform, x, y));
        }

        @Override
        public float textWidth(String text, String font, float size, Matrix3x2dc transform) {
            return text.length() * size;
        }

        @Override
        public Sheet silhouette(Sheet image) {
            calls.add("silhouette");
            return image;
        }

        @Override
        public void clip(Vector4fc area) {
            calls.add(area == null ? "no clip" : "clip " + List.of(area.x(), area.y(), area.z(), area.w()));
        }

        private static String at(Matrix3x2dc transform, float x, float y) {
            Vector2d point = transform.transformPosition(new Vector2d(x, y));
            return " at " + Math.round(point.x) + " " + Math.round(point.y);
        }
    }

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
        Actor parent = easel.game.world.spawn("parent");
        parent.position().set(20, 24);
        easel.actor.setParent(parent);
        easel.actor.position().set(8, 6);
        easel.game.world.camera().position().set(30, 28);
        easel.game.world.camera().setZoom(2);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "0, -1, 1", "0, 1.3, 0.6", "90, 1, 1", "180, 0.8, 0.8", "30, 1, 1", "200, -0.7, 1.2"})
    void trianglesCoverWhatTheWindowFillsExactlyOnce(float degrees, float scaleX, float scaleY) {
        place(degrees, scaleX, scaleY);
        List<Consumer<Canvas>> drawings = List.of(
                canvas -> canvas.rect(-3, -8, 12, 6, Color.WHITE),
                canvas -> canvas.rect(3, 8, -12, 6, Color.WHITE),
                canvas -> canvas.roundRect(-3, -8, 12, 8, 3, Color.WHITE),
                canvas -> canvas.rectOutline(-3, -8, 12, 8, 2, Color.WHITE),
                canvas -> canvas.rectOutline(-3, -8, 12, 1, 2, Color.WHITE),
                canvas -> canvas.circle(2, -3, 6, Color.WHITE),
                canvas -> canvas.circleOutline(2, -3, 6, 2, Color.WHITE),
                canvas -> canvas.line(-5, 2, 7, -6, 3, Color.WHITE),
                canvas -> canvas.line(1, 2, 1, 2, 5, Color.WHITE),
                canvas -> canvas.transposed().polygon(new float[] {0, 0, 9, 2, 3, 8}, Color.WHITE),
                canvas -> canvas.polygon(new float[] {-9, -9, 0, 3, 9, -9, 9, 9, -9, 9}, Color.WHITE),
                canvas -> canvas.polygon(new float[] {0, -12, 7, 10, -11, -4, 11, -4, -7, 10}, Color.WHITE),
                canvas -> canvas.screen().rect(1, 2, 10, 20, Color.WHITE));

        for (Consumer<Canvas> drawing : drawings) {
            int[] inWindow = easel.draw(drawing);
            int[] coverage = onHost(drawing).coverage;
            // Only the pixels that the window antialiases may go either way.
            assertThat(IntStream.range(0, coverage.length)
                            .filter(i -> Math.abs((inWindow[i] & 255) - 255 * coverage[i]) > 220))
                    .as("drawing %d", drawings.indexOf(drawing))
                    .isEmpty();
        }
    }

    @Test
    void textArrivesLineByLineAndEachLineIsAligned() {
        float[] width = new float[1];
        Host host = onHost(canvas -> {
            canvas.screen().text("ab\r\n\nc\td\re", 60, 10, 10, Color.WHITE, Canvas.Align.RIGHT);
            width[0] = canvas.textWidth("ab\nabc\na", 10);
        });
        assertThat(host.calls)
                .containsExactly(
                        "ab in null at 40 10", " in null at 60 22", "c    d in null at 0 34", "e in null at 50 46");
        assertThat(width[0]).isEqualTo(30);
    }

    @Test
    void theEditorsBoundsFitWhatIsDrawnInTheActorsSpace() {
        place(90, 1, 0.5f);
        assertThat(boundsOf(canvas -> canvas.circleOutline(0, 0, 3, 2, Color.RED)))
                .containsExactly(24L, 28L, 8L, 16L);
        assertThat(boundsOf(canvas -> canvas.line(0, 0, 5, 0, 2, Color.RED))).containsExactly(27L, 34L, 2L, 14L);
        assertThat(boundsOf(canvas -> canvas.rectOutline(0, 0, 4, 6, 2, Color.RED)))
                .containsExactly(21L, 34L, 8L, 12L);
        assertThat(boundsOf(canvas -> canvas.screen().rect(1, 1, 4, 6, Color.RED)))
                .containsOnly(0L);
    }

    @Test
    void imagesAndTextComeWithTheirTransformAndAreAligned() {
        place(90, 1, 1);

        Host host = onHost(canvas -> {
            canvas.image("sheet.png", 1, 2);
            canvas.transposed().image("sheet.png", 1, 2);
            canvas.font("a.ttf").screen().text("hi", 30, 9, 8, Color.RED, Canvas.Align.CENTER);
        });

        assertThat(host.calls)
                .containsExactly(
                        "[0.0, 0.0, 4.0, 2.0, 1.0, 2.0, 4.0, 2.0] at 24 38",
                        "[0.0, 0.0, 4.0, 2.0, 1.0, 2.0, 4.0, 2.0] at 26 40",
                        "hi in a.ttf at 22 9");
    }

    @Test
    void aPartIsCroppedToItsSheetWithOneWarningAndAPlaceholderIsDrawnWhole() {
        Consumer<Canvas> drawing = canvas -> {
            canvas.screen().image("sheet.png", -2, 1, 4, 2, 10, 10, -8, 4);
            canvas.screen().image("sheet.png", 0, 0, 0, 2, 0, 0, 8, 4);
            canvas.screen().image("sheet.png", Float.NaN, 0);
            canvas.screen().image("gone.png", 40, 40, 2, 2, 0, 0, 8, 4);
        };
        onHost(drawing);

        assertThat(onHost(drawing).calls)
                .containsExactly(
                        "[0.0, 1.0, 2.0, 1.0, 6.0, 10.0, -4.0, 2.0] at 6 10",
                        "[0.0, 0.0, 16.0, 16.0, 0.0, 0.0, 8.0, 4.0] at 0 0");
        assertThat(easel.warnings()).singleElement().asString().contains("sheet.png (4 by 2 pixels) does not hold");
    }

    @Test
    void layersAndFailuresAreAsInTheWindow() {
        easel.actor.setLayer(1);
        easel.game.world.spawn("bad").add(Sketch.class).drawing = canvas -> canvas.polygon(new float[2], Color.RED);
        easel.game.world.spawn("under").add(Sketch.class).drawing = canvas -> canvas.rect(0, 0, 20, 9, Color.BLUE);

        assertThat(onHost(canvas -> canvas.rect(0, 0, 9, 9, Color.RED)).colors).containsExactly(Color.BLUE, Color.RED);
        assertThat(easel.game.world.faults().describeSuspended())
                .singleElement()
                .asString()
                .contains("bad", "polygon");
    }

    @Test
    void aHostGetsClipsInTheViewsPixelsAndFlashesAndOutlinesAsPlainCalls() {
        Host host = onHost(canvas -> {
            canvas.clip(0, 0, 5, 99);
            canvas.setFlash(Color.RED);
            canvas.image("sheet.png", 0, 0);
            canvas.setTextOutline(1, Color.BLACK);
            canvas.text("a", 0, 0, 8, Color.WHITE);
        });

        String image = "[0.0, 0.0, 4.0, 2.0, 0.0, 0.0, 4.0, 2.0] at 28 36";
        assertThat(host.calls)
                .startsWith("clip [28.0, 36.0, 38.0, 64.0]", image, "silhouette", image, "a in null at 30 36")
                .endsWith("a in null at 28 36", "no clip")
                .hasSize(14);
    }

    @Test
    void theVisibleAreaIsThatOfTheWindow() {
        place(30, 2, 1);
        List<Vector4f> areas = new ArrayList<>();
        Consumer<Canvas> drawing = canvas -> areas.add(canvas.transposed().visibleArea(new Vector4f()));
        easel.draw(drawing);
        onHost(drawing);

        assertThat(areas.get(1)).isEqualTo(areas.get(0));
    }

    @Test
    void aSpriteKeepsItsPaceWhenTicksDifferInLength() {
        Sprite sprite = easel.actor.add(new Sprite());
        sprite.animations.put("run", new Sprite.Animation());
        sprite.animations.get("run").count = 1000;
        sprite.play("run");
        easel.game.session.play();

        for (int i = 0; i < 151; i++) {
            List.of(0.007f, 0f, 0.043f).forEach(easel.game.session::tick);
        }

        assertThat(sprite.frame()).isEqualTo(75);
    }

    private void place(float degrees, float scaleX, float scaleY) {
        easel.actor.setRotation((float) Math.toRadians(degrees));
        easel.actor.scale().set(scaleX, scaleY);
    }

    private List<Long> boundsOf(Consumer<Canvas> drawing) {
        easel.actor.get(Sketch.class).drawing = drawing;
        Rectangle2D drawn =
                easel.renderer.drawAll(easel.picture, easel.view).get(0).drawn();
        return Stream.of(drawn.getX(), drawn.getY(), drawn.getWidth(), drawn.getHeight())
                .map(Math::round)
                .toList();
    }

    private Host onHost(Consumer<Canvas> drawing) {
        easel.actor.get(Sketch.class).drawing = drawing;
        Host host = new Host();
        easel.game.engine.draw(host);
        return host;
    }
}
