package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Color;
import dev.molt.kit.Sprite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpriteTest {
    private static final int BLACK = 0xFF000000;

    private Easel easel;
    private Sprite sprite;

    /** The sheet has three frames by two, of one pixel each, whose blue is 10 more than their number. */
    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
        easel.save("sheet.png", 3, IntStream.range(10, 16).map(i -> BLACK + i).toArray());
        easel.game.open("""
                {"actors": [{"name": "hero", "components": [{"script": "Sprite", "properties": {
                  "sheet": "sheet.png", "frameWidth": 1, "frameHeight": 1, "origin": [0, 0], "animation": "run",
                  "animations": {"run": {"first": 1, "count": 3}, "die": {"first": 4, "count": 2, "loop": false}}}}]}]}
                """);
        sprite = easel.game.world.first(Sprite.class);
    }

    @Test
    void whileStoppedItShowsTheFirstFrameOfItsAnimationOrElseFrameZero() {
        assertThat(shown()).isEqualTo(1);
        sprite.animation = "die";
        assertThat(shown()).isEqualTo(4);
        sprite.animation = "";
        assertThat(shown()).isZero();
        sprite.animation = null;
        assertThat(shown()).isZero();
        assertThat(easel.warnings()).isEmpty();
    }

    @Test
    void aLoopChangesFrameOnTheExactTickHoweverLongItRuns() {
        play();
        step(5);
        assertThat(shown()).isEqualTo(1);
        step(1);
        assertThat(shown()).isEqualTo(2);
        for (int tick = 7; tick < 500_000; tick++) {
            sprite.lateUpdate(1 / 60f);
            if (sprite.frame() != 1 + tick / 6 % 3) {
                throw new AssertionError("Frame " + sprite.frame() + " shows at tick " + tick);
            }
        }
        assertThat(sprite.finished()).isFalse();
    }

    @Test
    void anAnimationThatDoesNotLoopFinishesOnItsLastFrameUntilItIsRestarted() {
        play();
        sprite.play("die");
        step(11);
        assertThat(sprite.finished()).isFalse();
        step(1);
        assertThat(sprite.finished()).isTrue();
        step(30);
        sprite.play("die");
        assertThat(shown()).isEqualTo(5);
        sprite.restart();
        assertThat(shown()).isEqualTo(4);
        assertThat(sprite.finished()).isFalse();
    }

    @Test
    void namingAnotherAnimationBeginsItAndAChangeOfFpsDoesNotJump() {
        play();
        step(6);
        sprite.animations.get("run").fps = 30;
        step(1);
        assertThat(sprite.frame()).isEqualTo(2);
        step(1);
        assertThat(sprite.frame()).isEqualTo(3);
        sprite.animation = "die";
        assertThat(sprite.frame()).isEqualTo(4);
        step(5);
        assertThat(sprite.frame()).isEqualTo(4);
    }

    @Test
    void itStandsStillWhileTheGameIsPaused() {
        play();
        easel.game.world.setPaused(true);
        step(8);
        assertThat(sprite.frame()).isEqualTo(1);
    }

    @Test
    void playingAnUnknownAnimationNamesTheKnownOnes() {
        assertThatThrownBy(() -> sprite.play("fly")).hasMessageContainingAll("hero", "'fly'", "[run, die]");
        assertThat(sprite.animation).isEqualTo("run");
    }

    @Test
    void framesAreFoundPastTheMarginAndTheSpacingWithOrWithoutAFarMargin() throws IOException {
        sprite.margin = 3;
        sprite.spacing = 1;
        sprite.animations.get("run").count = 1;
        for (int side : new int[] {9, 6}) {
            int[] pixels = new int[side * side];
            for (int frame = 0; frame < 4; frame++) {
                pixels[(3 + frame / 2 * 2) * side + 3 + frame % 2 * 2] = BLACK + 10 + frame;
            }
            easel.save("sheet.png", side, pixels);
            for (int frame = 0; frame < 4; frame++) {
                sprite.animations.get("run").first = frame;
                assertThat(shown()).isEqualTo(frame);
            }
        }
    }

    @Test
    void theWholeImageFlipsAboutTheOriginAndTakesTheTint() {
        sprite.animation = "";
        sprite.frameWidth = 0;
        sprite.frameHeight = 0;
        sprite.origin.set(1 / 3f, 0.5f);
        sprite.actor().position().set(2, 1);
        assertThat(blues(4)).containsExactly(0, 10, 11, 12);
        sprite.flipX = true;
        assertThat(blues(4)).containsExactly(12, 11, 10, 0);
        sprite.flipY = true;
        assertThat(blues(4)).containsExactly(15, 14, 13, 0);
        sprite.tint = new Color(1, 1, 0.2f);
        assertThat(blues(4)).containsExactly(3, 3, 3, 0);
    }

    @Test
    void eachBadSetUpGivesOneWarningAndStillShowsSomething() {
        sprite.animation = "fly";
        assertOneMoreWarning("no animation 'fly'");
        sprite.play("die");
        sprite.animations.get("die").first = 6;
        assertOneMoreWarning("frames 6 to 7 as 'die', but assets/sheet.png has frames 0 to 5");
        sprite.animations.get("die").count = 0;
        assertOneMoreWarning("count of 1 or more");
        sprite.frameWidth = 4;
        assertOneMoreWarning("has no frame");
        sprite.sheet = "gone.png";
        assertOneMoreWarning("no such file");
    }

    @Test
    void propertiesThatAreNullCountAsTheirDefaults() {
        sprite.actor().position().set(0.5f);
        sprite.origin = null;
        sprite.tint = null;
        sprite.animations = null;
        sprite.animation = null;
        assertThat(shown()).isZero();
    }

    private void assertOneMoreWarning(String words) {
        int before = easel.warnings().size();
        shown();
        assertThat(blues(1)[0]).isPositive();
        assertThat(easel.warnings()).hasSize(before + 1).last().asString().contains(words);
    }

    private void play() {
        easel.game.session.play();
        sprite = easel.game.world.first(Sprite.class);
    }

    private void step(int frames) {
        easel.game.session.step(frames);
    }

    /** The number of the frame in a new picture. */
    private int shown() {
        return blues(1)[0] - 10;
    }

    private int[] blues(int count) {
        return IntStream.of(easel.topRow(count, canvas -> {}))
                .map(rgb -> rgb & 0xFF)
                .toArray();
    }
}
