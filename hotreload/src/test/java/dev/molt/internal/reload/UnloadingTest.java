package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.molt.internal.reload.load.Retirement;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Old loaders are collected, and those that are not are named. */
class UnloadingTest extends LiveGameTest {
    @Test
    void reloadsErrorsAndStopsLeaveNoLoaderBehind() {
        game.script("A", """
                public static class Data { public int n; } public Data data = new Data(); enum Mood { CALM } Set<Mood> moods = Collections.unmodifiableSet(EnumSet.of(Mood.CALM));
                com.fasterxml.jackson.databind.ObjectMapper mapper = new com.fasterxml.jackson.databind.ObjectMapper();
                Runnable hook = () -> data.n += 1; /*fault*/
                public void update(float dt) { hook.run(); mapper.valueToTree(data); world().all(Data.class); if (data.n % 2 == 0) throw new IllegalStateException(); }
                """).play("A");
        for (int i = 0; i < 4; i++) {
            game.touch("A").step(1);
        }
        assertThat(game.edit("A", "/*fault*/", "int bad = 1 / (data.n * 0);")
                        .tryReload()
                        .errors())
                .hasSize(1);
        game.change("A", "int bad = 1 / (data.n * 0);", "").project().session().stop();
        game.assertOldCodeUnloads();
    }

    @Test
    void aLoaderThatAThreadOrTimerHoldsIsListedWithItsName() {
        game.script(
                        "A",
                        "CountDownLatch end = new CountDownLatch(1); public void start() { CountDownLatch latch = end;"
                                + " new Thread(() -> { try { latch.await(); } catch (InterruptedException e) {} }, \"digger\").start(); }")
                .script(
                        "B",
                        "Timer timer = new Timer(\"alarm\", true); public void start() { timer.schedule(new TimerTask() { public void run() {} }, 600_000); }")
                .play("A", "B");
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("digger") && thread.getState() == Thread.State.WAITING));
        CountDownLatch end = (CountDownLatch) game.get("A.end");
        java.util.Timer timer = (java.util.Timer) game.get("B.timer");
        try {
            assertBothAreNamed();
        } finally {
            // A thread that stayed would be blamed in every later test that has a script A.
            end.countDown();
        }
        timer.cancel();
        game.assertOldCodeUnloads();
    }

    private void assertBothAreNamed() {
        Report report = game.forceSwap("A").forceSwap("B").tryReload();
        assertThat(report.errors())
                .satisfiesExactly(
                        error -> assertThat(error).contains("A.java:2", "waits", "'digger'"),
                        error -> assertThat(error).contains("B.java:2", "waits", "extends TimerTask"));
        // The thread of an earlier play holds up no swap.
        game.project().session().stop();
        game.touch("A").touch("B");
        // A thread is matched by its classes' names, so it is also blamed for a version that the JIT holds for a
        // moment.
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(game.project().pipeline().leaks(Set.of()))
                        .containsOnly(
                                new Retirement.Leak(List.of("scripts/A.java"), List.of("digger")),
                                new Retirement.Leak(List.of("scripts/B.java"), List.of("alarm"))));
    }

    @Test
    void aLoaderThatIsHeldForAMomentIsNoLeak() {
        game.script("A", "").play("A");
        AtomicReference<Object> holder = new AtomicReference<>(game.component("A"));
        game.touch("A");
        FutureTask<List<Retirement.Leak>> leaks =
                new FutureTask<>(() -> game.project().pipeline().leaks(Set.of()));
        Thread asker = new Thread(leaks);
        asker.start();
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> asker.getState() == Thread.State.TIMED_WAITING || leaks.isDone());
        holder.set(null);
        assertThat(leaks).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(List.of());
    }

    @Test
    void aLoaderThatIsHeldForGoodIsListedThoughNoThreadHoldsIt() {
        Object old = game.script("A", "").play("A").component("A");
        game.touch("A");
        assertThat(game.project().pipeline().leaks(Set.of()))
                .containsExactly(new Retirement.Leak(List.of("scripts/A.java"), List.of()));
        Reference.reachabilityFence(old);
    }
}
