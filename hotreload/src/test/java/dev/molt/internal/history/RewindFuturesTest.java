package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the game does to a future, a latch or a lock goes back. What a thread has done to one stays. */
class RewindFuturesTest extends TimeTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "CompletableFuture.runAsync(() -> {}).join();"})
    void whatTheGameCompletesGoesBackWhetherOrNotItHasThreads(String start) {
        beginWith("""
                final CompletableFuture<List<Integer>> choice = new CompletableFuture<>();
                final CompletableFuture<Integer> other = new CompletableFuture<>(), lost = new CompletableFuture<>();
                final CompletableFuture<Integer> sum = choice.thenApply(List::size).thenCombine(other, Integer::sum);
                final java.util.function.Consumer<Integer> answer = other::complete;
                int calls; final FutureTask<Integer> task = new FutureTask<>(() -> ++calls);
                final CountDownLatch latch = new CountDownLatch(50); final Semaphore permits = new Semaphore(200);
                final Phaser phases = new Phaser(3); final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(5);
                final java.util.concurrent.locks.ReentrantLock lock = new java.util.concurrent.locks.ReentrantLock();
                public void start() { %s }""".formatted(start), """
                if (n == 5) choice.thenRun(() -> calls += 10);
                if (n == 10) choice.complete(new ArrayList<>());
                if (n > 10) choice.join().add(n);
                if (n == 20) answer.accept(n);
                if (n == 25) task.run();
                if (n == 35) { lost.cancel(false); lock.lock(); }
                if (n == 45) lock.unlock();
                latch.countDown(); permits.acquire(2); phases.arrive(); if (!queue.offer(n)) queue.clear();
                s = choice.getNow(null) + " " + sum.getNow(0) + " " + calls + " " + (task.isDone() ? task.get() : 0)
                        + lost.isCancelled() + latch.getCount() + " " + permits.availablePermits() + " "
                        + phases.getPhase() + phases.getArrivedParties() + queue + lock.isLocked();""");
        assertGoesBack("a.A.s");
        assertThat(editor.get("a.A.s")).contains("] 20 11 11true0 60 231");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "own.complete(1);",
                "Runnable job = task; job.run();",
                "List.<Runnable>of(task).forEach(Runnable::run);"
            })
    void aFutureGoesBackThroughWhicheverTypeTheGameCompletesIt(String statement) {
        beginWith("""
                static class Own extends CompletableFuture<Integer> {} final Own own = new Own();
                final FutureTask<Integer> task = new FutureTask<>(() -> 1);
                public void start() { CompletableFuture.runAsync(() -> {}).join(); }""", "if (n == 20) { " + statement + " } s = \"\" + (own.isDone() || task.isDone());");
        assertGoesBack("a.A.s");
    }

    @Test
    void whatAThreadHasCompletedStaysSoThatTheGameDoesNotWaitForEver() {
        beginWith(
                "final Semaphore go = new Semaphore(0); final CountDownLatch done = new CountDownLatch(1); Future<String> task;",
                """
                if (n == 2) task = CompletableFuture.supplyAsync(() -> { go.acquireUninterruptibly(); done.countDown(); return "loaded"; });
                if (n == 6) { go.release(); done.await(); s = task.get(); }""");
        editor.run("step 9", "seek 4");
        assertThat(editor.get("a.A.s")).isEqualTo("null");
        editor.run("key x down", "step 2");
        assertThat(editor.get("a.A.s")).isEqualTo("\"loaded\"");
    }

    @Test
    void aFutureHoldsTheObjectOfItsTimeAcrossASwap() {
        beginWith(
                "static class Item { int uses; } final CompletableFuture<Item> item = CompletableFuture.completedFuture(new Item());",
                "s = \"\" + ++item.join().uses;");
        editor.run("step 5");
        change("A", "class Item {", "class Item implements Cloneable {");
        editor.run("step 5", "seek 3", "step");
        assertThat(editor.get("a.A.s")).isEqualTo("\"4\"");
    }

    private void beginWith(String members, String statements) {
        editor.write("scripts/A.java", """
                import java.util.*; import java.util.concurrent.*;
                public class A extends dev.molt.Component { int n; String s; %s
                    public void update(float dt) { n++; try { %s } catch (Exception e) { throw new Error(e); } }
                }""".formatted(members, statements));
        // The stop has the game thread build the scene, as it does outside tests.
        editor.start(Settings.DEFAULT, false).run("step", "stop", "spawn a A");
    }
}
