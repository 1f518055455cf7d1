package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.RunOrder;
import dev.molt.internal.core.report.Log;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
    private static final List<String> CALLS = new ArrayList<>();

    private TestGame game;

    /** Records each hook, and then does whatever the test has given it for that hook. */
    static class Probe extends Component {
        final Map<String, Runnable> actions = new HashMap<>();

        private void note(String hook) {
            CALLS.add(actor().name() + "." + hook);
            actions.getOrDefault(hook, () -> {}).run();
        }

        @Override
        public void onCreated() {
            note("created");
        }

        @Override
        public void start() {
            note("start");
        }

        @Override
        public void update(float dt) {
            note("update");
        }

        @Override
        public void lateUpdate(float dt) {
            note("late");
        }

        @Override
        public void onStopped() {
            note("stopped");
        }

        @Override
        public void onDestroyed() {
            note("destroyed");
        }
    }

    @RunOrder(-1)
    static class Zebra extends Probe {}

    static class Apple extends Probe {}

    static class Tuned extends Component {
        public int level = 1;
        public long luck = System.nanoTime();
    }

    @BeforeEach
    void openWorld(@TempDir Path folder) {
        CALLS.clear();
        game = new TestGame(folder, LifecycleTest.class);
    }

    private Probe spawn(String name) {
        return game.world.spawn(name).add(new Probe());
    }

    private String frame() {
        CALLS.clear();
        game.session.step(1);
        return String.join(" ", CALLS);
    }

    @Test
    void aFrameStartsNewcomersThenUpdatesThenLateUpdates() {
        spawn("a");
        spawn("b");
        assertThat(CALLS).containsExactly("a.created", "b.created");
        assertThat(frame()).isEqualTo("a.start b.start a.update b.update a.late b.late");
        assertThat(frame()).isEqualTo("a.update b.update a.late b.late");
    }

    @Test
    void scriptsRunByRunOrderThenByName() {
        spawn("probe");
        game.world.spawn("apple").add(Apple.class);
        game.world.spawn("zebra").add(Zebra.class);
        assertThat(frame()).startsWith("zebra.start apple.start probe.start zebra.update apple.update probe.update");
    }

    @Test
    void somethingAddedInAFrameIsFoundAtOnceAndRunsInTheNext() {
        Probe maker = spawn("a");
        maker.actions.put("start", () -> {
            Probe made = spawn("b");
            assertThat(game.world.all(Probe.class)).containsExactly(maker, made);
        });
        assertThat(frame()).isEqualTo("a.start b.created a.update a.late");
        assertThat(frame()).isEqualTo("b.start a.update b.update a.late b.late");
    }

    @Test
    void somethingDestroyedInAFrameGetsOnlyItsLastHooksAtTheEnd() {
        Probe killer = spawn("a");
        Probe victim = spawn("b");
        frame();
        killer.actions.put("update", () -> {
            victim.actor().destroy();
            assertThat(game.world.find("b")).isNull();
            assertThat(game.world.all(Probe.class)).containsExactly(killer);
        });
        assertThat(frame()).isEqualTo("a.update a.late b.stopped b.destroyed");
        assertThat(game.world.faults().failures()).isZero();
    }

    @Test
    void aDisabledComponentStartsOnlyOnceItIsEnabled() {
        Probe probe = spawn("a");
        probe.setEnabled(false);
        assertThat(frame()).isEmpty();
        probe.setEnabled(true);
        assertThat(frame()).isEqualTo("a.start a.update a.late");
        probe.setEnabled(false);
        assertThat(frame()).isEmpty();
        probe.setEnabled(true);
        assertThat(frame()).isEqualTo("a.update a.late");
    }

    @Test
    void componentsThatThrowAreSuspendedAndReportedOnce() {
        Runnable fail = () -> {
            throw new IllegalStateException("boom");
        };
        spawn("a").actions.put("update", fail);
        spawn("b").actions.put("update", fail);
        spawn("c");
        frame();
        assertThat(frame()).isEqualTo("c.update c.late");
        assertThat(game.logged(Log.Level.ERROR))
                .singleElement()
                .asString()
                .containsPattern("LifecycleTest.java:\\d+.*boom");
        assertThat(game.world.faults().describeSuspended())
                .singleElement()
                .asString()
                .contains("a.Probe, b.Probe");
    }

    @Test
    void anActorHoldsOneComponentPerScript() {
        Actor actor = spawn("a").actor();
        assertThatThrownBy(() -> actor.add(new Probe())).hasMessageContaining("already has");
        assertThat(actor.add(Apple.class)).isSameAs(actor.get(Apple.class));
    }

    @Test
    void aConstructorCannotUseItsActor() {
        assertThatThrownBy(() -> new Probe().actor()).hasMessageContaining("onCreated()");
    }

    @Test
    void stopEndsPlayInOrderAndRebuildsTheSceneAsItWas() {
        spawn("a");
        Tuned tuned = game.world.spawn("b").add(Tuned.class);
        tuned.level = 4;
        long luck = tuned.luck;
        frame();
        tuned.level = 9;
        spawn("extra");
        CALLS.clear();
        game.session.stop();
        assertThat(CALLS).containsExactly("a.stopped", "a.destroyed", "extra.destroyed", "a.created");
        assertThat(game.world.first(Tuned.class))
                .isNotSameAs(tuned)
                .extracting(t -> t.level, t -> t.luck)
                .containsExactly(4, luck);
    }

    @Test
    void playResetsFrameTimeAndRandom() {
        game.session.step(90);
        int first = game.world.random().nextInt();
        assertThat(game.world.time()).isEqualTo(1.5);
        game.session.stop();
        game.session.play();
        assertThat(game.world.frame()).isZero();
        assertThat(game.world.time()).isZero();
        assertThat(game.world.random().nextInt()).isEqualTo(first);
    }

    @Test
    void aPausedSessionRunsNoFrameAndResumesWhereItWas() {
        game.session.step(3);
        game.session.pause();
        game.session.tick(0.1f);
        game.session.step(1);
        assertThat(game.world.frame()).isEqualTo(4);
    }
}
