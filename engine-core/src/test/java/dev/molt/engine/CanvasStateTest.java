package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.engine.DrawingTest.Sketch;
import dev.molt.kit.Sprite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector4f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transforms, clips, tints, blending, flashes and text styles, in the software back end's pixels. */
class CanvasStateTest {
    private static final int BLACK = 0xFF000000;
    private static final int RED = 0xFFFF0000;

    private Easel easel;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
        easel.save("dots.png", 3, 0xFF804020, 0x80FFFFFF, 0);
    }

    @Test
    void transformsApplyInTheCanvasesOwnSpaceUntilThePop() {
        int[] expected = easel.draw(canvas -> {
            canvas.rect(17, 10, 3, 8, Color.RED);
            canvas.rect(40, 2, 1, 2, Color.GREEN);
            canvas.rect(0, 0, 2, 2, Color.BLUE);
        });

        assertThat(easel.draw(canvas -> {
                    canvas.push();
                    canvas.translate(20, 10);
                    canvas.rotate((float) Math.PI / 2);
                    canvas.scale(2, 3);
                    canvas.font("none.ttf").rect(0, 0, 4, 1, Color.RED);
                    canvas.pop();
                    Canvas transposed = canvas.screen().transposed();
                    transposed.push();
                    transposed.translate(2, 40);
                    transposed.scale(2, 1);
                    transposed.rect(0, 0, 1, 1, Color.GREEN);
                    canvas.pop();
                    canvas.screen().rect(0, 0, 2, 2, Color.BLUE);
                }))
                .isEqualTo(expected);
    }

    @Test
    void clipsIntersectAndLimitShapesImagesLightAndTheVisibleArea() {
        int[] expected = easel.draw(canvas -> canvas.rect(20, 10, 10, 20, Color.RED));
        Vector4f visible = new Vector4f();
        List<Consumer<Canvas>> fills = List.of(
                canvas -> canvas.circle(0, 0, 99, Color.RED),
                canvas -> canvas.image("dots.png", 0, 0, 1, 1, -99, -99, 200, 200, Color.WHITE),
                canvas -> {
                    canvas.setAdditive(true);
                    canvas.screen().rect(0, 0, 99, 99, Color.RED);
                });
        for (Consumer<Canvas> fill : fills) {
            assertThat(easel.draw(canvas -> {
                        canvas.translate(10, 10);
                        canvas.clip(0, 0, 20, 20);
                        canvas.push();
                        canvas.clip(0, 0, Float.NaN, 5);
                        canvas.rect(0, 0, 99, 99, Color.GREEN);
                        canvas.pop();
                        canvas.screen().clip(20, 0, 99, 99);
                        canvas.visibleArea(visible);
                        canvas.setFlash(Color.RED);
                        fill.accept(canvas);
                    }))
                    .isEqualTo(expected);
            assertThat(List.of(visible.x, visible.z, visible.w)).containsExactly(10f, 20f, 20f);
        }
    }

    @Test
    void additiveDrawingAddsAndSaturates() {
        assertThat(easel.topRow(5, canvas -> {
                    canvas.rect(0, 0, 9, 1, Color.hex("#c02000"));
                    canvas.setAdditive(true);
                    canvas.image("dots.png", 0, 0);
                    canvas.rect(3, 0, 1, 1, Color.hex("#804020"));
                }))
                .containsExactly(0xFFFF6020, 0xFFFFA080, 0xFFC02000, 0xFFFF6020, 0xFFC02000);
    }

    @Test
    void aFlashKeepsTheShapeAndATintMultipliesEverything() {
        assertThat(easel.topRow(8, canvas -> {
                    canvas.setFlash(Color.RED);
                    canvas.image("dots.png", 0, 0);
                    canvas.setFlash(Color.BLUE.withAlpha(0.5f));
                    canvas.image("dots.png", 0, 0, 1, 1, 3, 0, 1, 1);
                    canvas.rect(4, 0, 1, 1, Color.hex("#804020"));
                    canvas.setFlash(Color.BLUE.withAlpha(0));
                    canvas.setTint(1, 0.5f, 0, 1);
                    canvas.image("dots.png", 0, 0, 1, 1, 5, 0, 1, 1);
                    canvas.rect(6, 0, 1, 1, Color.hex("#804020"));
                }))
                .containsExactly(RED, 0xFF800000, BLACK, 0xFF402090, 0xFF402090, 0xFF802000, 0xFF802000, BLACK);
    }

    @Test
    void aSpriteFlashesAndAddsWithoutChangingItsCallersCanvas() {
        Sprite sprite = easel.game.world.spawn("sprite").add(new Sprite());
        sprite.sheet = "dots.png";
        sprite.origin.zero();
        sprite.flash = Color.RED;
        sprite.additive = true;

        assertThat(easel.topRow(4, canvas -> {
                    canvas.rect(0, 0, 3, 1, Color.BLUE);
                    sprite.draw(canvas.rotated(0, 0, 0));
                    canvas.rect(3, 0, 1, 1, Color.GREEN);
                }))
                .containsExactly(0xFFFF00FF, 0xFFFF00FF, 0xFF0000FF, 0xFF00FF00);
    }

    @Test
    void noStateReachesTheNextComponentAfterAMissingPopOrAThrow() {
        easel.actor.setLayer(1);
        Consumer<Canvas> plain = canvas -> {
            canvas.rect(0, 0, 64, 64, Color.BLUE);
            canvas.screen().text("Hi", 5, 40, 30, Color.GREEN);
            canvas.image("dots.png", 50, 50);
        };
        int[] expected = easel.draw(plain);
        Consumer<Canvas> untidy = canvas -> {
            canvas.screen().translate(7, 7);
            canvas.clip(0, 0, 3, 3);
            canvas.setTint(0.5f, 0.5f, 0.5f, 0.5f);
            canvas.push();
            canvas.scale(2, 2);
            canvas.setAdditive(true);
            canvas.setFlash(Color.RED);
            canvas.setTextOutline(2, Color.RED);
        };
        add("untidy", untidy);
        assertThat(easel.draw(plain)).isEqualTo(expected);

        add("popper", Canvas::pop);
        add("thrower", untidy.andThen(canvas -> canvas.polygon(new float[0], Color.RED)));
        easel.renderer.drawView(easel.picture, easel.view);

        assertThat(Easel.pixels(easel.picture)).isEqualTo(expected);
        assertThat(easel.game.world.faults().describeSuspended())
                .hasSize(2)
                .anyMatch(line -> line.contains("popper") && line.contains("has no push()"));
    }

    @Test
    void textWrapsBetweenWordsAndOnlyThenInsideOne() {
        easel.draw(canvas -> {
            float width = canvas.textWidth("one two", 10);
            assertThat(canvas.wrap("one two  one two\n\n  one", width, 10))
                    .containsExactly("one two", "one two", "", "  one");
            assertThat(canvas.wrap("one two", Math.nextDown(width), 10)).containsExactly("one", "two");
            assertThat(canvas.wrap("mmmmm m", canvas.textWidth("mm", 10), 10)).containsExactly("mm", "mm", "m", "m");
            assertThat(canvas.wrap("a😀 e\u0301", -1, 10)).containsExactly("a", "😀", "e\u0301");
            assertThat(canvas.wrap("   one two", 1, 10)).doesNotContain("");
            assertThat(canvas.wrap("", 50, 10)).containsExactly("");
            assertThat(canvas.wrappedHeight("one two one", width, 10)).isEqualTo(24);
        });

        assertThat(easel.draw(canvas -> canvas.wrappedText("mmm mm", 10, 20, 40, 10, Color.RED, Canvas.Align.RIGHT)))
                .isEqualTo(easel.draw(canvas -> canvas.text("mmm\nmm", 50, 20, 10, Color.RED, Canvas.Align.RIGHT)));
    }

    @Test
    void anOutlineSurroundsTheLettersAndLeavesThemWhole() {
        int[] plain = easel.draw(canvas -> canvas.text("H\nH", 20, 25, 20, Color.RED));
        int[] outlined = easel.draw(canvas -> {
            canvas.setTextOutline(12, Color.BLUE);
            canvas.text("H\nH", 20, 25, 20, Color.RED);
        });

        assertThat(IntStream.range(0, plain.length).filter(i -> plain[i] == RED))
                .isNotEmpty()
                .allMatch(i -> outlined[i] == RED && outlined[i - 10] != BLACK && outlined[i + 10] != BLACK);
        assertThat(Arrays.stream(outlined)).contains(0xFF0000FF, BLACK);
    }

    @Test
    void theDrawOrderFollowsChangingLayersAndActors() {
        Random random = new Random(1);
        List<Actor> actors = new ArrayList<>();
        List<Actor> drawn = new ArrayList<>();
        for (int round = 0; round < 60; round++) {
            if (round % 3 != 0) {
                Actor actor = add("a", canvas -> {});
                actor.get(Sketch.class).drawing = canvas -> drawn.add(actor);
                actors.add(actor);
            }
            if (round % 4 == 3) {
                actors.remove(random.nextInt(actors.size())).destroy();
            }
            actors.stream()
                    .filter(unused -> random.nextInt(4) == 0)
                    .forEach(actor -> actor.setLayer(random.nextInt(-2, 3)));
            drawn.clear();
            easel.draw(canvas -> {});

            assertThat(drawn)
                    .isEqualTo(actors.stream()
                            .sorted(Comparator.comparingInt(Actor::layer))
                            .toList());
        }
    }

    private Actor add(String name, Consumer<Canvas> drawing) {
        Actor actor = easel.game.world.spawn(name);
        actor.add(Sketch.class).drawing = drawing;
        return actor;
    }
}
