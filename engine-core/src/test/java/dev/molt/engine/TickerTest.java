package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Color;
import dev.molt.Component;
import dev.molt.DynamicLerper;
import dev.molt.Ease;
import dev.molt.Lerper;
import dev.molt.TickHandle;
import dev.molt.Ticker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickerTest {
    private final List<Object> seen = new ArrayList<>();
    private TestGame game;
    private Owner owner;
    private Ticker ticker;

    static class Owner extends Component {
        Runnable onUpdate = () -> {};
        boolean menu;

        @Override
        public void update(float dt) {
            onUpdate.run();
        }

        @Override
        public boolean runsWhilePaused() {
            return menu;
        }
    }

    @BeforeEach
    void openWorld(@TempDir Path folder) {
        game = new TestGame(folder, TickerTest.class);
        owner = game.world.spawn("a").add(new Owner());
        ticker = owner.ticker();
    }

    /** Notes the number of the running frame, from 1. */
    private void noteFrame() {
        seen.add((int) game.world.frame() + 1);
    }

    private Lerper lerp(float from, float to, int frames) {
        return Lerper.of(from, to).over(frames / 60.0).onUpdate(v -> seen.add(Math.round(v)));
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0.001, 1", "1, 60", "1.5, 90", "2, 120", "0.10000000149, 6", "3600, 216000"})
    void aTimerFiresOnceOnTheExactTick(double seconds, int tick) {
        TickHandle handle = ticker.after(owner, seconds, this::noteFrame);
        game.session.step(tick + 5);
        assertThat(seen).containsExactly(tick);
        assertThat(handle.active()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"0.025, 400", "0.001, 10000", "0.7, 14"})
    void aRepeatCarriesItsLeftoverTime(double seconds, int times) {
        ticker.every(owner, seconds, this::noteFrame);
        game.session.step(600);
        assertThat(seen).hasSize(times);
    }

    @Test
    void aRepeatThatEndsItselfStopsInTheMiddleOfCatchingUp() {
        ticker.every(owner, 0.001, handle -> {
            noteFrame();
            handle.unbind();
            handle.unbind();
        });
        game.session.step(3);
        assertThat(seen).containsExactly(1);
    }

    @Test
    void aBindingFromUpdateTicksAtOnceAndOneFromTheBroadcastInTheNextFrame() {
        owner.onUpdate = () -> {
            owner.onUpdate = () -> {};
            ticker.after(owner, 0, () -> {
                noteFrame();
                ticker.after(owner, 0, this::noteFrame);
            });
        };
        game.session.step(3);
        assertThat(seen).containsExactly(1, 2);
    }

    @Test
    void aCallbackThatThrowsSuspendsItsOwnerAlone() {
        ticker.bind(owner, dt -> Integer.parseInt("x"));
        ticker.bind(owner, dt -> seen.add("same owner"));
        ticker.bind(game.world.spawn("b").add(new Owner()), dt -> noteFrame());
        game.session.step(2);
        assertThat(seen).containsExactly(1, 2);
        assertThat(game.world.faults().describeSuspended())
                .singleElement()
                .asString()
                .contains("a.Owner", "TickerTest.java");
    }

    @Test
    void timeStandsStillWhileTheOwnerIsDisabledOrTheGameIsPaused() {
        Owner menu = game.world.spawn("menu").add(new Owner());
        menu.menu = true;
        ticker.after(owner, 0.5, this::noteFrame);
        ticker.after(menu, 0.25, this::noteFrame);
        owner.setEnabled(false);
        game.session.step(10);
        owner.setEnabled(true);
        game.world.setPaused(true);
        game.session.step(10);
        game.world.setPaused(false);
        game.session.step(40);
        assertThat(seen).containsExactly(15, 50);
    }

    @Test
    void bindingsEndWithTheirOwnerAndWithPlay() {
        TickHandle first = lerp(0, 1, 5).onComplete(this::noteFrame).start(owner);
        TickHandle second = ticker.bind(game.world.spawn("b").add(new Owner()), dt -> {});
        owner.actor().destroy();
        game.session.step(10);
        assertThat(List.of(first.active(), second.active())).containsExactly(false, true);
        game.session.stop();
        assertThat(second.active()).isFalse();
        assertThat(seen).isEmpty();
    }

    @Test
    void aLerperDeliversItsExactEndAndThenCompletes() {
        Lerper.of(1e8f, 0.1f)
                .over(0.04)
                .ease(Ease.ELASTIC_OUT)
                .onUpdate(seen::add)
                .onComplete(this::noteFrame)
                .start(owner);
        game.session.step(9);
        assertThat(seen).hasSize(4).endsWith(0.1f, 3);
    }

    @Test
    void aZeroDurationLandsOnTheEndValue() {
        lerp(3, 8, 0).then(lerp(8, 9, 0)).onComplete(this::noteFrame).start(owner);
        game.session.step(2);
        assertThat(seen).containsExactly(8, 9, 1);
    }

    @Test
    void delayRepeatAndYoyoCombine() {
        lerp(0, 20, 2)
                .delay(2 / 60.0)
                .yoyo()
                .repeat(3)
                .onComplete(this::noteFrame)
                .start(owner);
        game.session.step(12);
        assertThat(seen).containsExactly(10, 20, 10, 0, 10, 20, 8);
    }

    @Test
    void aSequenceRepeatsAsAWholeAndEachStepCompletes() {
        lerp(0, 20, 2)
                .onComplete(() -> seen.add("up"))
                .then(lerp(20, 0, 1))
                .repeat(2)
                .onComplete(this::noteFrame)
                .start(owner);
        game.session.step(12);
        assertThat(seen).containsExactly(10, 20, "up", 0, 10, 20, "up", 0, 6);
    }

    @ParameterizedTest
    @CsvSource({"10, 0.1", "40, 0.025", "1000, 0.001"})
    void chainedStepsLoseNoTime(int steps, double seconds) {
        Lerper chain = Lerper.of(0, 1).over(seconds);
        for (int i = 1; i < steps; i++) {
            chain = chain.then(Lerper.of(0, 1).over(seconds));
        }
        chain.onComplete(this::noteFrame).start(owner);
        game.session.step(70);
        assertThat(seen).containsExactly(60);
    }

    @Test
    void unbindingFromTheLastUpdateSkipsTheCompletion() {
        List<TickHandle> handle = new ArrayList<>();
        handle.add(Lerper.of(0, 1)
                .onUpdate(v -> handle.get(0).unbind())
                .onComplete(this::noteFrame)
                .start(owner));
        game.session.step(2);
        assertThat(seen).isEmpty();
    }

    @Test
    void vectorsAndColoursAreLerpedAndADynamicEndIsFollowed() {
        Vector2f goal = new Vector2f(4, 8);
        Lerper.of(Color.BLACK, Color.RED).over(2 / 60.0).onUpdate(seen::add).start(owner);
        DynamicLerper.of(new Vector2f(), () -> goal)
                .over(2 / 60.0)
                .onUpdate(v -> seen.add(new Vector2f(v)))
                .start(owner);
        game.session.step(1);
        goal.set(1, 1);
        game.session.step(2);
        assertThat(seen).containsExactly(new Color(0.5f, 0, 0), new Vector2f(2, 4), Color.RED, goal);
    }

    @Test
    void impossibleDurationsAreRefused() {
        assertThatThrownBy(() -> Lerper.of(0, 1).over(-1)).hasMessageContaining("-1.0");
        assertThatThrownBy(() -> Lerper.of(0, 1).delay(Double.NaN)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> ticker.after(owner, -0.5, () -> {})).hasMessageContaining("zero or more");
        assertThatThrownBy(() -> ticker.every(owner, 0, () -> {})).hasMessageContaining("takes no time");
        assertThatThrownBy(() -> Lerper.of(0, 1).delay(1).forever().start(owner))
                .hasMessageContaining("takes no time");
        assertThatThrownBy(() -> Lerper.of(0, 1).then(Lerper.of(1, 0)).forever().start(owner))
                .hasMessageContaining("takes no time");
        assertThatThrownBy(() -> Lerper.of(0, 1).then(Lerper.of(1, 0)).over(1)).hasMessageContaining("before then()");
    }

    @Test
    void aSteadyFrameAllocatesNothing() {
        float[] sink = {0};
        for (int i = 0; i < 100; i++) {
            Owner each = game.world.spawn("many").add(new Owner());
            each.onUpdate = () -> sink[0] +=
                    each.input().down("a") || game.world.first(Owner.class) == game.world.find("many") ? 1 : 0;
            Lerper.of(0, 1)
                    .over(0.3)
                    .ease(Ease.BOUNCE_OUT)
                    .yoyo()
                    .forever()
                    .onUpdate(v -> sink[0] = v)
                    .start(each);
            Lerper.of(new Vector2f(), new Vector2f(1))
                    .over(1)
                    .forever()
                    .onUpdate(each.actor().position()::set)
                    .start(each);
            ticker.every(each, 0.1, () -> sink[0]++);
        }
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long fewest = Long.MAX_VALUE;
        // The JIT itself allocates now and then, so the best of a few stretches counts.
        for (int stretch = 0; stretch < 5; stretch++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            game.session.step(200);
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(fewest).isZero();
    }
}
