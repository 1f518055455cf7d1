package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.PlayState;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script that hangs, recurses or exits takes nothing else with it. */
class GuardTest extends LiveGameTest {
    private static final String BYSTANDER = "int n; public void update(float dt) { n++; }";

    @BeforeEach
    void shortenTheLimit() {
        game.timeLimit(Duration.ofMillis(400));
    }

    @Test
    void aCoroutinesLoopThatNeverWaitsIsEnded() {
        game.script("A", """
                        public void start() { ticker().run(this, () -> { Wait.frames(1); spin(); }); }
                        @Coroutine void spin() { while (true) { Wait.until(() -> true); } }""").script("B", BYSTANDER).play("A", "B").step(3);
        assertThat(game.suspended()).contains("A.java:3", "called from A.java:2");
        assertThat(game.get("B.n")).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (true) {}",
                "for (int i = 0; i >= 0; i |= 1) { synchronized (this) { n++; } }",
                "while (true) { try { while (true) {} } catch (Throwable t) {} finally { n++; } }",
                "try { Thread.sleep(600_000); } catch (InterruptedException e) {}",
                "java.util.concurrent.locks.LockSupport.parkNanos(600_000_000_000L);",
                "java.util.stream.Stream.generate(() -> 1).forEach(x -> {});",
                "update(dt);",
                "do { try { while (n >= 0) {} } finally { if (n >= 0) { continue; } } } while (true);",
                "try { update(dt); } catch (StackOverflowError e) { update(dt); }",
                "try { new LinkedBlockingQueue<String>().take(); } catch (Exception e) { throw new RuntimeException(e); }",
                "while (switch (n) { case 0 -> true; default -> n > 0; }) {}",
            })
    void aRunawayIsSuspendedAtItsLineUntilItIsFixed(String runaway) {
        game.script("A", "int n;\npublic void update(float dt) { " + runaway + " }")
                .script("B", BYSTANDER)
                .play("A", "B")
                .step(2);
        assertThat(game.suspended()).startsWith("A.java:3: A.A failed in update");
        assertThat(game.get("B.n")).isEqualTo(3);
        assertThat(Thread.interrupted()).isFalse();
        assertThat(game.change("A", runaway, "n = -1;").step(1).get("A.n")).isEqualTo(-1);
    }

    @Test
    void aSlowStaticInitializerAtStartUpIsLeftToFinish() {
        String slow = "static int n; static { try { Thread.sleep(900); n = 7; } catch (InterruptedException e) {} }";
        game.source("Tables", "public class Tables { " + slow + " }")
                .script("A", slow + " int sum; public void start() { sum = n + Tables.n; }")
                .play("A");
        assertThat(game.suspended()).isEmpty();
        assertThat(game.get("A.sum")).isEqualTo(14);
    }

    @Test
    void anEndlessStaticInitializerAtStartUpIsEndedLater() {
        game.timeLimit(Duration.ofMillis(50))
                .source("Tables", "public class Tables { static int n; static { while (n == 0) {} } }")
                .script("A", "public void start() { Tables.n++; }")
                .play("A");
        assertThat(game.suspended()).startsWith("Tables.java:1: ").contains("more than 1.5 s");
        assertThat(game.log.latest()).anyMatch(entry -> entry.text().contains("waiting for a static initializer"));
    }

    @Test
    void manyInstancesOfOneRunawayAreAllSuspendedAndReportedOnce() {
        game.script("A", "public void update(float dt) { while (true) {} }").open();
        IntStream.range(0, 20).forEach(i -> game.spawn("a" + i, "A"));
        assertThat(game.step(1).world().faults().suspended()).hasSize(20);
        assertThat(game.log.latest())
                .filteredOn(entry -> entry.level() == Log.Level.ERROR)
                .hasSize(1);
    }

    @Test
    void aRunawayOnCreatedIsBlamedAndNotItsMaker() {
        game.script("Kid", "public void onCreated() { while (true) {} }")
                .script("Maker", BYSTANDER + " public void start() { world().spawn(\"kid\").add(Kid.class); }")
                .play("Maker");
        assertThat(game.suspended()).startsWith("Kid.java:2: kid.Kid").doesNotContain("Maker.Maker");
        assertThat(game.get("Maker.n")).isEqualTo(1);
    }

    @Test
    void runawayConstructorsAndReloadHooksAreEnded() {
        game.script("A", "/*hook*/")
                .script("Stuck", "Stuck() { while (true) {} }")
                .play("A");
        assertThatThrownBy(() -> game.spawn("s", "Stuck")).hasMessageStartingWith("Stuck.java:2: ");
        game.change("A", "/*hook*/", "public void afterReload() { while (true) {} }");
        assertThat(game.suspended()).startsWith("A.java:2: A.A failed in afterReload");
    }

    @Test
    void aFailedStartIsTriedAgainAfterAReloadOfTheHelperThatThrew() {
        game.source("Helper", "public class Helper { public static int f() { return Integer.parseInt(\"x\"); } }")
                .script("A", BYSTANDER + " public void start() { n = Helper.f(); }")
                .play("A");
        assertThat(game.suspended()).contains("Helper.java:1", "A.java:2");
        assertThat(game.change("Helper", "\"x\"", "\"40\"").step(2).get("A.n")).isEqualTo(42);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "System.exit(3);",
                "Runtime.getRuntime().halt(3);",
                "IntConsumer end = System::exit; end.accept(3);"
            })
    void exitStopsPlayAndLeavesTheEngineUp(String exit) {
        game.script("A", "public void update(float dt) { " + exit + " }").play("A");
        assertThat(game.project().session().state()).isEqualTo(PlayState.STOPPED);
        assertThat(game.log.latest())
                .anyMatch(entry ->
                        entry.text().startsWith("A.java:2: ") && entry.text().contains("System.exit(3)"));
    }

    @Test
    void aScriptStuckInsideTheJdkIsNamedAndSuspendedOnceItReturns() {
        game.script(
                        "A",
                        "Semaphore gate = new Semaphore(0);\npublic void update(float dt) { gate.acquireUninterruptibly(); }")
                .open()
                .spawn("A", "A");
        java.util.concurrent.Semaphore gate = (java.util.concurrent.Semaphore) game.get("A.gate");
        CompletableFuture<String> seen = CompletableFuture.supplyAsync(() -> {
            try {
                return await().atMost(Duration.ofSeconds(30))
                        .until(game.project().watchdog()::stuck, Optional::isPresent)
                        .orElseThrow();
            } finally {
                gate.release();
            }
        });
        game.step(1);
        assertThat(seen.join()).startsWith("A.java:3: the game is stuck");
        assertThat(game.suspended()).startsWith("A.java:3: ");
    }
}
