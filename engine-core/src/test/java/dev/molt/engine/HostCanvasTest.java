package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.engine.DrawingTest.Sketch;
import dev.molt.host.TransformingCanvas;
import dev.molt.kit.Sprite;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector2f;
import org.joml.Vector4f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a host's canvas is given is drawn by the window's own canvas in the view's space, and must then look as it does in the
 * window.
 */
class HostCanvasTest {
    private static final Set<String> IMAGE_METHODS = Set.of("image", "imageSize", "transposed");

    private Easel easel;
    private Easel second;

    @BeforeEach
    void open(@TempDir Path folder, @TempDir Path other) throws IOException {
        easel = new Easel(folder);
        second = new Easel(other);
        for (Easel each : List.of(easel, second)) {
            each.save("sheet.png", 2, 0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFF00, 0xFFFFFFFF, 0xFF00FFFF);
        }
        Actor parent = easel.game.world.spawn("parent");
        parent.position().set(20, 24);
        easel.actor.setParent(parent);
        easel.actor.position().set(8, 6);
        easel.game.world.camera().position().set(30, 28);
        easel.game.world.camera().setZoom(2);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "0, -1, 1", "0, 1.3, 0.6", "90, 1, 1", "180, 0.8, 0.8", "30, 1, 1", "200, -0.7, 1.2"})
    void shapesLookAsInTheWindow(float degrees, float scaleX, float scaleY) {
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
                canvas -> canvas.transposed().polygon(new float[] {0, 0, 9, 2, 3, 8}, Color.WHITE),
                canvas -> canvas.screen().rect(1, 2, 10, 20, Color.WHITE));

        for (Consumer<Canvas> drawing : drawings) {
            int[] inWindow = easel.draw(drawing);
            int[] inHost = throughHost(Set.of());
            // Only the softened edges may differ.
            assertThat(IntStream.range(0, inWindow.length).map(i -> Math.abs((inWindow[i] & 255) - (inHost[i] & 255))))
                    .as("drawing %d", drawings.indexOf(drawing))
                    .allMatch(difference -> difference <= 80);
        }
        assertThat(easel.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "0, -2, 1", "90, 1, 1", "180, 1, 2", "270, -1, 1"})
    void imagesLookAsInTheWindowAtEachQuarterTurn(float degrees, float scaleX, float scaleY) {
        place(degrees, scaleX, scaleY);
        Sprite sprite = new Sprite();
        sprite.sheet = "sheet.png";
        sprite.flipY = true;
        easel.actor.add(sprite).origin.set(2, 2);

        int[] inWindow = easel.draw(canvas -> {
            canvas.image("sheet.png", 1, 1);
            canvas.image("sheet.png", 4, -9, 4, 6);
            canvas.transposed().image("sheet.png", 0, 1, 2, 2, -4, -6, -4, 4, Color.WHITE);
        });

        assertThat(throughHost(IMAGE_METHODS)).isEqualTo(inWindow).contains(0xFF00FFFF);
        assertThat(easel.warnings()).isEmpty();
    }

    @Test
    void whatAPlainCanvasCannotShowIsNamedOnce() {
        easel.draw(canvas -> {
            canvas.image("sheet.png", 0, 0);
            canvas.text("hi", 0, 0, 8, Color.WHITE);
        });
        throughHost(Set.of());
        place(30, 1, 1);
        throughHost(IMAGE_METHODS);
        throughHost(IMAGE_METHODS);

        assertThat(easel.warnings())
                .satisfiesExactly(
                        text -> assertThat(text).contains("cannot measure assets/sheet.png"),
                        text -> assertThat(text).contains("cannot turn assets/sheet.png", "TransformingCanvas"),
                        text -> assertThat(text).contains("text", "TransformingCanvas"));
    }

    @Test
    void aTransformingCanvasGetsTheScriptsOwnNumbersAndEndsAtTheIdentity() {
        place(90, 1, 1);
        easel.draw(canvas -> canvas.image("sheet.png", 1, 2));
        List<String> calls = new ArrayList<>();

        easel.game.session.draw(proxy(TransformingCanvas.class, (self, method, arguments) -> {
            if (arguments[0] instanceof org.joml.Matrix3x2fc matrix) {
                Vector2f point = matrix.transformPosition(new Vector2f(1, 2));
                calls.add(Math.round(point.x) + " " + Math.round(point.y));
            } else {
                calls.add(Arrays.toString(arguments));
            }
            return null;
        }));

        assertThat(calls).containsExactly("1 2", "24 38", "[sheet.png, 1.0, 2.0]", "1 2");
    }

    @Test
    void layersAndFailuresAreAsInTheWindow() {
        easel.draw(canvas -> canvas.screen().rect(0, 0, 9, 9, Color.RED));
        easel.actor.setLayer(1);
        easel.game.world.spawn("bad").add(Sketch.class).drawing = canvas -> canvas.polygon(new float[2], Color.RED);
        easel.game.world.spawn("under").add(Sketch.class).drawing =
                canvas -> canvas.screen().rect(0, 0, 20, 9, Color.BLUE);

        int[] inHost = throughHost(Set.of());

        assertThat(List.of(inHost[0], inHost[15])).containsExactly(0xFFFF0000, 0xFF0000FF);
        assertThat(easel.game.world.faults().describeSuspended())
                .singleElement()
                .asString()
                .contains("bad", "polygon");
    }

    @Test
    void theVisibleAreaIsThatOfTheWindow() {
        place(30, 2, 1);
        List<Vector4f> areas = new ArrayList<>();
        easel.draw(canvas -> areas.add(canvas.transposed().visibleArea(new Vector4f())));
        throughHost(Set.of());

        assertThat(areas.get(1).distance(areas.get(0))).isLessThan(0.001f);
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

    /** The host has the abstract methods, and of the default ones those that are named. */
    private int[] throughHost(Set<String> defaults) {
        return second.draw(screen -> easel.game.session.draw(host(screen, defaults)));
    }

    private static Canvas host(Canvas target, Set<String> defaults) {
        return proxy(Canvas.class, (self, method, arguments) -> {
            assertThat(method.getName()).isNotIn("screen", "camera");
            return method.isDefault() && !defaults.contains(method.getName())
                    ? InvocationHandler.invokeDefault(self, method, arguments)
                    : method.invoke(target, arguments);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
