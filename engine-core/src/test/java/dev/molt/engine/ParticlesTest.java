package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Color;
import dev.molt.internal.core.report.Log;
import dev.molt.kit.Particles;
import dev.molt.kit.Particles.Between;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector2i;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParticlesTest {
    /** Particles of one white pixel, which live for two seconds. */
    private static final String DOT = "rate: 0, shape: 'SQUARE', size: {min: 1, max: 1}, lifetime: {min: 2, max: 2},"
            + " colorCurve: [], spread: 0, direction: 0, speed: {min: 10, max: 10}";

    private Easel easel;
    private Particles particles;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
    }

    @Test
    void theRateAndTheBurstsGiveExactNumbersUntilTheDurationEnds() {
        add("rate: 10, burst: 100, burstInterval: 0.5, duration: 2, lifetime: {min: 9, max: 9}");
        assertThat(countAfter(1)).isEqualTo(100);
        assertThat(countAfter(29)).isEqualTo(105);
        assertThat(countAfter(1)).isEqualTo(205);
        assertThat(countAfter(200)).isEqualTo(420);

        particles.emitting = false;
        assertThat(countAfter(1)).isEqualTo(420);
        particles.emitting = true;
        assertThat(countAfter(1)).isEqualTo(520);
    }

    @Test
    void aOneShotEffectDestroysItsActorWithItsLastParticleAndWaitsForItsFirst() {
        add("rate: 0, destroyWhenFinished: true, lifetime: {min: 0.1, max: 0.5}");
        step(60);
        particles.burst(500);
        assertThat(countAfter(28)).isBetween(1, 100);
        assertThat(particles.actor().alive()).isTrue();
        step(3);
        assertThat(easel.game.world.find("fx")).isNull();
    }

    @Test
    void particlesStayInTheWorldOrFollowTheActor() {
        add(DOT);
        particles.actor().setRotation((float) Math.PI / 2);
        particles.burst(1);
        step(60);
        particles.actor().position().add(20, 0);
        assertThat(dots()).containsExactly(new Vector2i(10, 20));

        particles.localSpace = true;
        particles.burst(1);
        step(60);
        particles.actor().position().add(5, 0);
        assertThat(dots()).containsExactly(new Vector2i(35, 20));
    }

    @Test
    void aBurstGoesToItsPointAndAlongItsVectorInEitherSpace() {
        add(DOT);
        particles.actor().setRotation((float) Math.PI);
        for (boolean local : List.of(false, true)) {
            particles.localSpace = local;
            particles.burstAt(40.5f, 30.5f, 1, 0, -300);
            particles.burstAt(30.5f, 50.5f, 1);
            step(60);
            assertThat(dots()).containsExactly(new Vector2i(40, 20), new Vector2i(20, 50));
        }
    }

    @Test
    void gravityDragAndTheSpeedCurveBendThePath() {
        add(DOT);
        particles.speed = new Between(40);
        assertThat(dotAfterASecond(() -> particles.gravity.set(0, 40))).isEqualTo(new Vector2i(50, 30));
        particles.gravity.zero();
        assertThat(dotAfterASecond(() -> particles.drag = 1)).isEqualTo(new Vector2i(35, 10));
        particles.drag = 0;
        assertThat(dotAfterASecond(() -> particles.speedCurve = new float[] {1, 0, 0}))
                .isEqualTo(new Vector2i(30, 10));
    }

    @Test
    void sizeAndColourFollowTheirCurvesAndAdditiveOnesAddUp() {
        add(DOT + ", sizeCurve: [1, 5], additive: true");
        particles.colorCurve = new Color[] {Color.BLACK, Color.RED};
        particles.color = new Particles.Mix(new Color(0.5f, 1, 1));
        particles.burst(2);
        step(60);
        int[] pixels = easel.draw(canvas -> {});
        assertThat(dots()).hasSize(9);
        assertThat((pixels[10 * Easel.SIDE + 20] - pixels[0]) >> 16).isBetween(126, 129);
    }

    @Test
    void particlesAreBornInTheirArea() {
        add(DOT + ", area: [16, 16], areaShape: 'RING'");
        easel.game.session.play();
        particles.burst(200);
        assertThat(dots()).hasSizeGreaterThan(30).allMatch(dot -> Math.abs(dot.distance(10, 10) - 8) < 1.5);
    }

    @Test
    void anEffectRepeatsInEachPlayAndLeavesTheGamesRandomNumbersAlone() {
        add("rate: 200");
        step(90);
        int[] first = easel.draw(canvas -> {});
        assertThat(easel.game.world.random().nextLong())
                .isEqualTo(new Random(easel.game.world.context().settings().seed()).nextLong());

        add("rate: 200");
        easel.draw(canvas -> {});
        step(90);
        assertThat(easel.draw(canvas -> {})).isEqualTo(first);
    }

    @Test
    void theStoppedGameShowsAPreviewThatChangesNothing() {
        add(DOT + ", destroyWhenFinished: true");
        var saved = particles.serialize();
        assertThat(dots()).isNotEmpty().allMatch(dot -> dot.y == 10);
        assertThat(particles.serialize()).isEqualTo(saved);
        assertThat(particles.count()).isZero();

        particles.direction = 90;
        assertThat(dots()).isNotEmpty().allMatch(dot -> dot.x == 10);
        easel.game.session.play();
        assertThat(dots()).isEmpty();
    }

    @Test
    void eachBadValueGetsOneWarningThatNamesItAndTheGameRunsOn() {
        Map<String, Consumer<Particles>> faults = Map.of(
                "rate", bad -> bad.rate = Float.NaN,
                "lifetime", bad -> bad.lifetime = new Between(-1, 1),
                "speed", bad -> bad.speed = null,
                "gravity", bad -> bad.gravity.y = Float.POSITIVE_INFINITY,
                "sizeCurve", bad -> bad.sizeCurve = new float[] {Float.NaN},
                "colorCurve", bad -> bad.colorCurve = new Color[1]);
        faults.forEach((name, fault) -> {
            add("burst: 5");
            step(1);
            int before = easel.warnings().size();
            fault.accept(particles);
            particles.burst(1);
            step(3);
            assertThat(dots()).isEmpty();
            assertThat(easel.warnings()).hasSize(before + 1).last().asString().contains("'fx'", "Give " + name + " ");
        });
        assertThat(easel.game.logged(Log.Level.ERROR)).isEmpty();
    }

    @Test
    void anEndlessRateStopsAtTheLimitWithOneWarning() {
        add("rate: 1e30");
        assertThat(countAfter(3)).isEqualTo(200_000);
        assertThat(easel.warnings()).singleElement().asString().contains("limit");
    }

    @Test
    void aSteadyStreamAllocatesNothing() {
        add("rate: 3000, drag: 1, speedCurve: [1, 0]");
        step(300);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 1000; i++) {
            particles.lateUpdate(1 / 60f);
        }
        // One object in each frame would be 16,000 bytes.
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8000);
        assertThat(particles.count()).isBetween(2150, 2400);
    }

    private void add(String properties) {
        easel.game.open(
                "{actors: [{name: 'fx', position: [10.5, 10.5], components: [{script: 'Particles', properties: {"
                        + properties + "}}]}]}");
        easel.game.world.camera().position().set(Easel.SIDE / 2f);
        particles = easel.game.world.first(Particles.class);
    }

    private void step(int frames) {
        easel.game.session.step(frames);
    }

    private int countAfter(int frames) {
        step(frames);
        return particles.count();
    }

    private Vector2i dotAfterASecond(Runnable change) {
        change.run();
        particles.clear();
        particles.burst(1);
        step(60);
        return dots().get(0);
    }

    /** The pixels that particles cover for the most part, row by row. */
    private List<Vector2i> dots() {
        int[] pixels = easel.draw(canvas -> {});
        int background = Arrays.stream(pixels).min().orElseThrow() >> 16;
        return IntStream.range(0, pixels.length)
                .filter(i -> (pixels[i] >> 16) - background > 100)
                .mapToObj(i -> new Vector2i(i % Easel.SIDE, i / Easel.SIDE))
                .toList();
    }
}
