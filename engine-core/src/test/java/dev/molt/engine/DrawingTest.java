package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DrawingTest {
    private static final int RED = 0xFF0000;
    private static final int BLUE = 0x0000FF;
    private static final int PLACEHOLDER = 0xFF00FF;

    private final BufferedImage picture = new BufferedImage(1280, 720, BufferedImage.TYPE_INT_RGB);
    private Path folder;
    private TestGame game;
    private Renderer renderer;

    public static class Sketch extends Component {
        Consumer<Canvas> drawing = canvas -> {};

        @Override
        public void draw(Canvas canvas) {
            drawing.accept(canvas);
        }
    }

    @BeforeEach
    void open(@TempDir Path scratch) throws IOException {
        folder = scratch;
        Files.createDirectory(folder.resolve("assets"));
        game = new TestGame(folder, DrawingTest.class);
        renderer = new Renderer(game.world);
    }

    @Test
    void shapesCoverTheirInsidesAndOutlinesOnlyTheirEdges() {
        sketch(canvas -> {
            canvas.rect(0, 0, 20, 20, Color.RED);
            canvas.roundRect(100, 0, 20, 20, 8, Color.RED);
            canvas.circle(210, 10, 10, Color.RED);
            canvas.polygon(new float[] {300, 0, 320, 0, 300, 20}, Color.RED);
            canvas.line(400, 10, 420, 10, 4, Color.RED);
            canvas.rectOutline(500, 0, 20, 20, 4, Color.RED);
            canvas.circleOutline(610, 10, 10, 4, Color.RED);
        });
        assertThat(pixels(19, 19, 110, 0, 210, 10, 302, 2, 410, 11, 500, 10, 600, 10))
                .containsOnly(RED);
        assertThat(pixels(20, 19, 100, 0, 200, 0, 318, 18, 410, 13, 510, 10, 610, 10))
                .containsOnly(0);
    }

    @Test
    void textStandsOnTheSideOfItsXThatItsAlignmentNames() {
        sketch(canvas -> {
            canvas.text("HH", 100, 50, 40, Color.RED);
            canvas.text("HH", 100, 50, 40, Color.BLUE, Canvas.Align.RIGHT);
        });
        renderer.drawView(picture, ViewTransform.ONE_TO_ONE);
        assertThat(picture.getRGB(0, 0, 100, 50, null, 0, 100))
                .contains(0xFF0000FF)
                .doesNotContain(0xFFFF0000);
        assertThat(picture.getRGB(100, 0, 100, 50, null, 0, 100))
                .contains(0xFFFF0000)
                .doesNotContain(0xFF0000FF);
    }

    @Test
    void aNewerActorCoversAnOlderUnlessItsLayerIsLower() {
        Actor older = square(Color.RED).actor();
        square(Color.BLUE);
        assertThat(pixels(5, 5)).containsExactly(BLUE);
        older.setLayer(1);
        assertThat(pixels(5, 5)).containsExactly(RED);
    }

    @Test
    void aChildIsMovedTurnedAndScaledByItsParent() {
        Actor parent = game.world.spawn("parent");
        parent.position().set(100, 100);
        parent.setRotation((float) Math.PI / 2);
        parent.scale().set(2);
        Actor child = square(Color.RED).actor();
        child.setParent(parent);
        child.position().set(20, 0);
        assertThat(pixels(81, 141, 98, 158, 78, 150, 90, 162)).containsExactly(RED, RED, 0, 0);
    }

    @Test
    void theCameraMovesTheWorldAndTheMouseButNotTheScreen() {
        game.session.play();
        square(Color.RED);
        sketch(canvas -> canvas.screen().rect(0, 0, 10, 10, Color.BLUE))
                .actor()
                .position()
                .set(50, 50);
        game.world.camera().position().set(0, 0);
        game.world.camera().setZoom(2);
        game.world.input().pending().moveMouse(658, 378);
        game.session.step(1);
        assertThat(pixels(658, 378, 661, 378, 5, 5)).containsExactly(RED, 0, BLUE);
        assertThat(game.world.input().mouse()).isEqualTo(new Vector2f(9, 9));
    }

    @Test
    void aDisabledComponentDrawsNothing() {
        square(Color.RED).setEnabled(false);
        assertThat(pixels(5, 5)).containsExactly(0);
    }

    @Test
    void aThrowInDrawIsReportedOnceAndTheRestIsDrawn() {
        sketch(canvas -> canvas.polygon(new float[3], Color.BLUE));
        square(Color.RED);
        assertThat(pixels(5, 5)).containsExactly(RED);
        assertThat(pixels(5, 5)).containsExactly(RED);
        assertThat(game.logged(Log.Level.ERROR)).singleElement().asString().contains("three corners");
    }

    @Test
    void anImageIsLoadedAgainWhenItChanges() throws IOException {
        sketch(canvas -> canvas.image("a.png", 0, 0));
        writeImage("assets/a.png", 4, RED);
        assertThat(pixels(3, 3, 4, 4)).containsExactly(RED, 0);
        writeImage("assets/a.png", 64, BLUE);
        assertThat(pixels(3, 3, 4, 4)).containsOnly(BLUE);
    }

    @Test
    void anImageThatIsMissingBrokenOrOutsideAssetsDrawsAPlaceholderAndIsReportedOnce() throws IOException {
        Files.writeString(folder.resolve("assets/broken.png"), "not a picture");
        writeImage("outside.png", 4, RED);
        sketch(canvas -> {
            canvas.image("missing.png", 0, 0);
            canvas.image("broken.png", 100, 0);
            canvas.image("../outside.png", 200, 0);
        });
        assertThat(pixels(1, 1, 101, 1, 201, 1)).containsOnly(PLACEHOLDER);
        writeImage("assets/missing.png", 4, BLUE);
        assertThat(pixels(1, 1, 101, 1, 201, 1)).containsExactly(BLUE, PLACEHOLDER, PLACEHOLDER);
        assertThat(game.logged(Log.Level.WARNING)).hasSize(3);
    }

    private Sketch sketch(Consumer<Canvas> drawing) {
        Sketch sketch = game.world.spawn("sketch").add(Sketch.class);
        sketch.drawing = drawing;
        return sketch;
    }

    private Sketch square(Color color) {
        return sketch(canvas -> canvas.rect(0, 0, 10, 10, color));
    }

    /** Draws a new picture, and gives its colours at x, y, x, y and so on. */
    private int[] pixels(int... points) {
        renderer.drawView(picture, ViewTransform.ONE_TO_ONE);
        int[] colors = new int[points.length / 2];
        Arrays.setAll(colors, i -> picture.getRGB(points[2 * i], points[2 * i + 1]) & 0xFFFFFF);
        return colors;
    }

    private void writeImage(String path, int side, int color) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < side * side; i++) {
            image.setRGB(i % side, i / side, color);
        }
        ImageIO.write(image, "png", folder.resolve(path).toFile());
    }
}
