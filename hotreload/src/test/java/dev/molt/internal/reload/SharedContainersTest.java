package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Swaps of objects that are in a container which another thread is changing. */
class SharedContainersTest extends LiveGameTest {
    /** Repeats a step from {@code begin} to {@code end}. It is a file of its own, so that no swap replaces its code. */
    private static final String WORKER = """
        public class Worker { volatile boolean on; public volatile int steps; Thread thread;
        void begin(int most, Runnable step) { on = true; int first = steps;
            thread = new Thread(() -> { while (on && steps < first + most) { step.run(); steps++; } }); thread.start();
            while (steps == first) Thread.yield(); }
        static void pause() { java.util.concurrent.locks.LockSupport.parkNanos(20_000); }
        public void end() { on = false; while (thread.isAlive()) Thread.yield(); }
        public void toggle(Collection<Object> items) { begin(100_000_000, () -> { if (!items.remove("x")) items.add("x"); }); }
        public void consume(Collection<Object> items) { begin(2_000, () -> { var first = items.iterator(); first.next(); first.remove(); pause(); }); }
        public void fill(Map<Object, Object> map) { begin(100_000, () -> map.put(steps, "")); }
        public void empty(Map<Object, Object> map) { begin(5_000, () -> { map.remove(steps); pause(); }); }
        public void hold(Object lock) { CountDownLatch held = new CountDownLatch(1); on = true;
            thread = new Thread(() -> { synchronized (lock) { held.countDown(); while (on) pause(); } }); thread.start();
            while (held.getCount() > 0) Thread.yield(); } }""";

    @Test
    void aWorkersQueueLosesNothingAndKeepsItsOrderThroughSwaps() {
        game.source("Feed", """
            public class Feed { public static volatile boolean on = true; public static volatile int sent;
            public static Thread start(List<Collection<Object>> all, Map<Object, Object> map) { Thread t = new Thread(() -> {
                while (on) { for (var each : all) each.add(sent); map.put(sent, ""); sent++; java.util.concurrent.locks.LockSupport.parkNanos(20_000); } });
                t.start(); return t; } }""").script("A", """
            enum Key { ONE } record Ping() {} Map<Object, Object> map = new ConcurrentHashMap<>(Map.of(Key.ONE, new Ping())); Thread worker;
            List<Collection<Object>> all = List.of(new ConcurrentLinkedQueue<>(), new LinkedBlockingQueue<>(), Collections.synchronizedList(new ArrayList<>()), new Vector<>());
            public void start() { all.forEach(each -> each.add(new Ping())); worker = Feed.start(all, map); }
            public String toString() { Feed.on = false; while (worker.isAlive()) Thread.yield();
                List<Object> expected = new ArrayList<>(List.of(new Ping())); for (int i = 0; i < Feed.sent; i++) expected.add(i);
                return all.stream().map(each -> new ArrayList<>(each).equals(expected)).toList() + " " + (map.size() - Feed.sent) + " " + map.get(Key.ONE); }""").play("A");
        for (int i = 0; i < 6; i++) {
            game.touch("A");
        }
        assertThat(game.component("A")).hasToString("[true, true, true, true] 1 Ping[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"new CopyOnWriteArrayList<>()", "new CopyOnWriteArraySet<>()"})
    void aContainerThatIsCopiedAllTheTimeGetsTheNewObjects(String container) {
        playCopiedContainer(container);
        for (int i = 0; i < 3; i++) {
            assertThat(game.touch("A").component("A")).hasToString("500");
        }
    }

    @Test
    void anUndoneSwapPutsTheOldObjectsIntoTheCopies() {
        playCopiedContainer("new CopyOnWriteArrayList<>()");
        String fault = "public void deserialize(ObjectNode in) { throw new Error(); }";
        assertThat(game.edit("A", "/*fault*/", fault).tryReload().errors()).hasSize(1);
        assertThat(game.component("A")).hasToString("500");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new LinkedBlockingQueue<>()",
                "new LinkedBlockingDeque<>()",
                "new ConcurrentLinkedQueue<>()",
                "new ArrayBlockingQueue<>(20_000)",
                "new Vector<>()",
                "Collections.synchronizedList(new ArrayList<>())",
                "Collections.synchronizedList(new LinkedList<>())"
            })
    void whatAWorkerHasNotTakenYetIsCarried(String container) {
        game.source("Worker", WORKER).script("A", """
            record Ping(int n) {} Worker worker = new Worker(); Collection<Object> items = %s;
            public void start() { for (int i = 0; i < 20_000; i++) items.add(i %% 2 == 0 ? new Ping(i) : new AtomicReference<>(new Ping(i))); }
            public void beforeReload() { worker.consume(items); }
            public String toString() { worker.end(); int next = worker.steps;
                for (Object item : items) if (!new Ping(next++).equals(item instanceof AtomicReference<?> box ? box.get() : item)) return "wrong: " + item;
                return "up to " + next; }""".formatted(container)).play("A");
        for (int i = 0; i < 2; i++) {
            assertThat(game.touch("A").component("A")).hasToString("up to 20000");
        }
    }

    @Test
    void aConcurrentMapThatGrowsGetsTheNewKeysAndValues() {
        game.source("Worker", WORKER).script("A", """
            record Ping(int n) {} Worker worker = new Worker(); Map<Object, Object> map = new ConcurrentHashMap<>();
            public void start() { for (int i = 0; i < 2_000; i++) map.put(new Ping(i), new Ping(-i)); }
            public void beforeReload() { worker.fill(map); }
            public String toString() { worker.end(); int found = 0;
                for (int i = 0; i < 2_000; i++) if (new Ping(-i).equals(map.get(new Ping(i)))) found++;
                return found + " of " + (map.size() - worker.steps); }""").play("A");
        assertThat(game.touch("A").component("A")).hasToString("2000 of 2000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new ConcurrentHashMap<>()",
                "new Hashtable<>()",
                "Collections.synchronizedMap(new HashMap<>())",
                "Collections.synchronizedMap(new LinkedHashMap<>())"
            })
    void keysThatAWorkerRemovesDoNotComeBack(String container) {
        playShrinkingMap(container);
        for (int i = 0; i < 2; i++) {
            assertThat(game.touch("A").component("A")).hasToString("20001 found");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"new Hashtable<>()", "Collections.synchronizedMap(new HashMap<>())"})
    void aMapWithALockIsFilledAgainUnderThatLock(String container) {
        playShrinkingMap(container);
        assertThat(game.change("A", "return 7;", "return 8;").component("A")).hasToString("20001 found");
    }

    @Test
    void aLockThatIsNeverGivenUpMakesTheSwapWait() {
        game.source("Worker", WORKER).script("A", """
            record Ping() {} Worker worker = new Worker(); List<Object> items = new Vector<>(List.of(new Ping()));
            public void beforeReload() { worker.hold(items); }
            public String toString() { worker.end(); return "" + items.contains(new Ping()); }""").play("A");
        assertThat(game.forceSwap("A").tryReload().errors())
                .singleElement()
                .asString()
                .contains("Vector", "another thread", "waits");
        assertThat(game.component("A")).hasToString("true");
    }

    @Test
    void aWrapperThatCannotListItsItemsDoesNotUndoTheSwap() {
        game.script("A", """
            record Ping() {} static class Pings extends AbstractList<Object> { Object only = new Ping(); /*field*/
                public Object get(int i) { return only; } public int size() { return 1; } }
            List<Object> wrapped = Collections.synchronizedList(new Pings()), items = new Vector<>(List.of(new Ping())), outdated = items.subList(0, 1);
            public void start() { items.add("x"); }
            public String toString() { return wrapped.contains(new Ping()) + " " + items.contains(new Ping()); }""").play("A");
        game.edit("A", "/*field*/", "int[] size = {1};").change("A", "return 1;", "return size[0];");
        assertThat(game.component("A")).hasToString("true true");
    }

    private void playCopiedContainer(String container) {
        game.source("Worker", WORKER).script("A", """
            record Ping(int n) {} Worker worker = new Worker(); Collection<Object> items = %s; /*fault*/
            public void start() { for (int i = 0; i < 500; i++) items.add(new Ping(i)); }
            public void beforeReload() { worker.toggle(items); }
            public String toString() { worker.end(); return "" + items.stream().filter(Ping.class::isInstance).count(); }""".formatted(container)).play("A");
    }

    private void playShrinkingMap(String container) {
        game.source("Worker", WORKER).script("A", """
            record Ping() { public int hashCode() { return 7; } } Worker worker = new Worker(); Map<Object, Object> map = %s;
            public void start() { for (int i = 0; i < 20_000; i++) map.put(i, ""); map.put(new Ping(), "found"); }
            public void beforeReload() { worker.empty(map); }
            public String toString() { worker.end(); return map.size() + worker.steps + " " + map.get(new Ping()); }""".formatted(container)).play("A");
    }
}
