package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import dev.molt.internal.reload.CodeVersion;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A value from outside the game that only a few frames hold leaves no trace at the next snapshot. A jump to those
 * frames must still show it, or be refused.
 */
class FleetingValuesTest extends TimeTest {
    private static final String PROPERTY = "molt.test.fleeting";
    private static final String READS_PROPERTY = "seen = System.getProperty(\"" + PROPERTY + "\");";

    /** Makes the game so large that the budget allows no snapshot for a long time after the first few. */
    private static final String BALLAST = "final long[] ballast = new long[2_500_000];";

    @AfterEach
    void clearProperty() {
        System.getProperties().remove(PROPERTY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                READS_PROPERTY,
                "seen = \"\" + Long.getLong(\"molt.test.fleeting\");",
                "seen = Optional.of(\"molt.test.fleeting\").map(System::getProperty).orElse(null);",
                "if (n == 1) stored = System::getProperty; seen = stored.apply(\"molt.test.fleeting\");",
                "seen = (String) System.class.getMethod(\"getProperty\", String.class).invoke(null, \"molt.test.fleeting\");",
                "if (n == 1) handle = java.lang.invoke.MethodHandles.lookup().unreflect(System.class.getMethod(\"getProperty\", String.class)).bindTo(\"molt.test.fleeting\");"
                        + "try { seen = (String) handle.invokeExact(); } catch (Throwable t) { throw new Error(t); }",
                "seen = java.lang.management.ManagementFactory.getRuntimeMXBean().getSystemProperties().get(\"molt.test.fleeting\");"
            })
    void aValueThatOneFrameReadShowsInThatFrame(String statement) {
        beginWith("", statement);
        playWithPropertyInFrame(5);
        assertThat(seenAt(5)).isEqualTo("\"7\"");
        assertThat(seenAt(4)).doesNotContain("7");
        assertThat(result("when a.A.n").get("frame").asInt()).isEqualTo(4);
    }

    @Test
    void aLargeGameRunsTheFramesThatReadTheSameAndRefusesTheOthers() {
        beginWith(BALLAST, READS_PROPERTY);
        playWithPropertyInFrame(10);
        assertThat(number("a.A.n", "seek 9")).isEqualTo(9);
        for (String command : List.of("seek 10", "seek 11", "loop 10 12")) {
            assertThat(editor.refusal(command))
                    .contains("stays at frame 9", "frame 10 cannot", "A.java:4", "frame 9 or");
        }
        assertThat(number("a.A.n", "seek 15")).isEqualTo(15);
        assertThat(editor.refusal("when a.A.seen")).contains("frame 10 cannot");
    }

    @Test
    void aLargeGameThatPollsSavesItsSnapshotsForTheFramesInWhichTheValueChanges() {
        beginWith("final long[] ballast = new long[200_000];", READS_PROPERTY);
        playWithPropertyInFrame(20);
        assertThat(seenAt(20)).isEqualTo("\"7\"");
        assertThat(seenAt(19)).isEqualTo("null");
        assertThat(seenAt(21)).isEqualTo("null");
    }

    @Test
    void aLargeHostedGameGoesOnlyToFramesWithASnapshot() {
        beginWith(BALLAST, "");
        session().world().context().setHostObjects(List.of());
        editor.run("step 12");
        assertThat(editor.refusal("seek 10")).contains("stays at frame 12", "the host", "Go to frame 1 or 12");
        assertThat(number("a.A.n", "rewind 0.1s")).isEqualTo(1);
        assertThat(onGameThread(() -> history().nearestReachable(10))).isEqualTo(12);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new Thread(work).start();",
                "class Worker extends Thread { public void run() { work.run(); } } new Worker().start();",
                "List.of(work).forEach(new ThreadPoolExecutor(0, 1, 1, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>())::execute);"
            })
    void whatAThreadWritesToAPlainFieldArrivesInTheSameFrame(String start) throws InterruptedException {
        beginWithWorker("", start);
        assertThat(seenAt(11)).isEqualTo("\"7\"");
        assertThat(seenAt(10)).isEqualTo("\"0\"");
        assertThat(seenAt(12)).isEqualTo("\"0\"");
    }

    @Test
    void aLargeGameLosesOnlyTheFramesAfterAThreadHasWorked() throws InterruptedException {
        beginWithWorker(BALLAST, "new Thread(work).start();");
        assertThat(editor.refusal("seek 11")).contains("the thread", "was at work");
        assertThat(number("a.A.n", "step 10", "seek 25")).isEqualTo(25);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Map<Object, Integer> map = new HashMap<>(); for (int i = 0; i < 20; i++) map.put(new int[0], i); seen = \"\" + map.values();",
                "Map<Object, Integer> map = new IdentityHashMap<>(); for (int i = 0; i < 20; i++) map.put(\"\" + i, i); seen = \"\" + map.values();",
                "Map<Object, Integer> map = new HashMap<>(); for (int i = 0; i < 20; i++) map.put(List.of(new Object()), i); seen = \"\" + map.values();",
                "seen = \"19 \" + new Object().hashCode();",
                "Map<Object, Integer> map = new HashMap<>(); for (int i = 0; i < 20; i++) map.put(List.of(Map.of(1, new Object())), i); seen = \"\" + map.values();",
                "seen = \"\" + new HashSet<>(IntStream.range(0, 20).mapToObj(i -> new StringBuilder().append(i)).toList());",
                "seen = \"\" + IntStream.range(0, 20).mapToObj(i -> new StringBuilder().append(i)).collect(Collectors.toSet());"
            })
    void aTableWithNewKeysThatHaveNoHashCodeKeepsItsOrder(String statement) {
        beginWith("", "seen = null; if (n == 5) { " + statement + " }");
        editor.run("step 5");
        String order = editor.get("a.A.seen");
        editor.run("step 5");
        assertThat(seenAt(5)).isEqualTo(order).contains("19");
    }

    @Test
    void aLargeGameRepeatsTheOrderOfSuchKeysWithoutSnapshots() {
        beginWith(
                BALLAST,
                "Map<Object, Integer> map = new HashMap<>(); for (int i = 0; i < 20; i++) map.put(new Object(), i); seen = \"\" + map.values();");
        editor.run("step 8");
        String order = editor.get("a.A.seen");
        editor.run("step 5");
        assertThat(seenAt(8)).isEqualTo(order);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Random random = new java.security.SecureRandom(); seen += random.nextLong();",
                "var all = new Vector<Integer>(); IntStream.range(0, 9).parallel().forEach(i -> all.add(new Random().nextInt())); seen += all;",
                "record Key(Object part) {} seen += new Key(new Object()).hashCode();",
                "seen += Objects.hash(1, new Object());",
                "seen += new int[0];",
                "seen += Random.class.getConstructor().newInstance().nextLong();",
                "record Pair(Object part) {} seen = new Pair(List.of(new Object())).toString();",
                "seen = String.format(\"%s\", new Object());",
                "seen += java.util.random.RandomGenerator.of(\"SplittableRandom\").nextLong();"
            })
    void chanceThatComesThroughTheJdkShowsAsItWas(String statement) {
        beginWith("", "seen = \"\"; if (n == 5) { " + statement + " }");
        editor.run("step 5");
        String seen = editor.get("a.A.seen");
        editor.run("step 5");
        assertThat(seenAt(5)).isEqualTo(seen).hasSizeGreaterThan(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            Future<int[]> level = CompletableFuture.completedFuture(new int[1]); ¦ seen = "" + level.get()[0]++;
            int[] held = {0}; java.lang.ref.Reference<int[]> weak = new java.lang.ref.WeakReference<>(held); ¦ seen = "" + weak.get()[0]++;
            Map<Object, Integer> map = new HashMap<>(); ¦ map.putIfAbsent(new Object(), n); seen = "" + map.values();
            char player = '@'; ¦ seen = List.of(player, n).toString();
            """)
    void aLargeGameRunsSuchFramesAgain(String members, String statements) {
        beginWith(BALLAST + members, statements);
        editor.run("step 8");
        String seen = editor.get("a.A.seen");
        editor.run("step 3");
        assertThat(seenAt(8)).isEqualTo(seen);
    }

    @Test
    void aLargeGameRefusesAJumpThroughAParallelStreamAndWarnsOfAStep() {
        beginWith(
                BALLAST,
                "var all = new Vector<Integer>(); IntStream.range(0, 99).parallel().forEach(all::add); seen = n == 8 ? \"\" + all : \"\";");
        editor.run("step 11");
        assertThat(editor.refusal("seek 8")).contains("parallel stream");
        assertThat(number("a.A.n", "seek 1", "step 3")).isEqualTo(4);
        assertThat(log()).containsOnlyOnce("is played anew");
    }

    @Test
    void aTrailAndAStepShowWhatAThreadDeliveredThen() throws InterruptedException {
        beginWithWorker(
                "public void lateUpdate(float dt) { actor().position().x = Integer.parseInt(seen); }",
                "new Thread(work).start();");
        assertThat(result("trail a 10 12").get("points"))
                .extracting(point -> point.get(0).asInt())
                .containsExactly(0, 7, 0);
        editor.run("trail off", "seek 9", "step 2");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"7\"");
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aStepInALargeGameTellsOfAFrameThatReadsAnotherValue() {
        beginWith(BALLAST, READS_PROPERTY);
        playWithPropertyInFrame(10);
        editor.run("seek 9", "step");
        assertThat(log()).contains("Frame 10 now reads another value");
    }

    @Test
    void aThreadThatWorksDuringAPauseDoesNotStandInTheWayOfAJump() throws InterruptedException {
        playUntilAThreadHasWritten("", "new Thread(work).start();");
        assertThat(seenAt(8)).isEqualTo("\"0\"");
    }

    @Test
    void aJumpDoesNotWriteToALogFileAgain() {
        beginWith(
                "java.util.logging.Logger log = java.util.logging.Logger.getLogger(\"molt.test.fleeting\");",
                """
                if (n == 1) { log.setUseParentHandlers(false); log.addHandler(new java.util.logging.FileHandler("%s")); }
                log.fine("quiet"); if (n == 5) log.info("once");
                if (n == 6) System.getLogger(log.getName()).log(System.Logger.Level.INFO, "single");""".formatted(folder.resolve("a.log").toString().replace('\\', '/'))
                        + "if (n == 12) { log.getHandlers()[0].close(); log.removeHandler(log.getHandlers()[0]); }");
        editor.run("step 10", "seek 7", "seek 10", "step 2");
        assertThat(editor.read("a.log")).containsOnlyOnce("once").containsOnlyOnce("single");
    }

    @Test
    void aStaticInitializerMayGiveAMethodReferenceToOtherThreads() {
        beginWith("""
                static final Set<Integer> ALL = ConcurrentHashMap.newKeySet(); static { fill(); }
                static void fill() { IntStream.range(0, 50_000).boxed().parallel().forEach(ALL::add); }""", "seen = \"\" + ALL.size();");
        editor.run("step");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"50000\"");
    }

    @Test
    void aMethodThatIsTooLargeToWatchEachCallIsStillWatched() {
        beginWith(
                "void fill(Map<String, String> map) { " + "map.put(null, null);".repeat(5000) + READS_PROPERTY + " }",
                "fill(new HashMap<>());");
        playWithPropertyInFrame(5);
        assertThat(seenAt(5)).isEqualTo("\"7\"");
    }

    @Test
    void aFrameThatReadsWhatDrawHasJustSetIsRefused() {
        beginWith(
                "boolean shown; public void draw(dev.molt.Canvas c) { mark(); } void mark() { shown = true; }",
                "seen = \"\" + shown; shown = false;");
        editor.run("step 4", screenshot(), "step 5");
        assertThat(editor.refusal("seek 5")).contains("stays at frame 9", "draw()", "first in a.A.seen");
        assertThat(seenAt(3)).isEqualTo("\"false\"");
    }

    @Test
    void aTrailBeyondAnEditInThePastIsNotTakenForOneThatReadsFromDraw() {
        beginWith("""
                static final List<Integer> KINDS = new ArrayList<>(); static class Orc { static { KINDS.add(7); } }
                public int spawnAt; int draws; public void draw(dev.molt.Canvas c) { draws++; }""", "if (n == spawnAt) new Orc();");
        editor.run("step 2", screenshot(), "step 10", "seek 4", "set a.A.spawnAt 8", "step");
        assertThat(result("trail a 10 12").get("points")).hasSize(3);
    }

    @Test
    void whatOnlyDrawKeepsIsAsItWas() {
        beginWith(
                "final List<Integer> trail = new ArrayList<>(); public void draw(dev.molt.Canvas c) { trail.add(n); }",
                "");
        editor.run(
                "step 2",
                screenshot(),
                "step 2",
                screenshot(),
                screenshot(),
                "step 2",
                screenshot(),
                "step 3",
                "seek 5");
        assertThat(editor.get("a.A.trail")).isEqualTo("[2,4,4]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            for (var p : points) c.text("n " + size(), p.x, actor().y(), 9, dev.molt.Color.RED); ¦ false
            c.text("n " + new Box(n).size, 0, 0, 9, dev.molt.Color.RED); ¦ false
            points.get(0).add(1, 1); ¦ true
            points.forEach(p -> p.x++); ¦ true
            counts[0]++; ¦ true
            kept.next(); ¦ true
            box.grow(); ¦ true
            """)
    void onlyADrawThatMayChangeStateIsCalledByAJump(String statement, boolean mayChangeState) {
        beginWith("""
                final List<org.joml.Vector2f> points = List.of(new org.joml.Vector2f()); final int[] counts = {0}; Iterator<String> kept;
                static class Box { int size; Box(int size) { this.size = size; } void grow() {} }
                final Box box = new Box(1) { void grow() { size++; } };
                int size() { return Math.abs(n); }
                public void draw(dev.molt.Canvas c) { %s }""".formatted(statement), "");
        CodeVersion code = onGameThread(editor.commands().project().pipeline().codeSwitch()::current);
        assertThat(new DrawEffects().mayChangeState(code)).isEqualTo(mayChangeState);
    }

    @Test
    void aPatchAddsAndRemovesAReferenceToAMethodThatReadsOutside() {
        beginWith("", "if (n == 1) stored = String::trim; seen = stored.apply(\"molt.test.fleeting\");");
        editor.run("step");
        change("A", "String::trim", "System::getProperty");
        playWithPropertyInFrame(3);
        assertThat(seenAt(4)).isEqualTo("\"7\"");
        change("A", "System::getProperty", "String::toUpperCase");
        editor.run("step");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"MOLT.TEST.FLEETING\"");
        assertThat(log()).doesNotContain("swapped", "error");
    }

    /** Plays 20 frames. Between the tenth and the eleventh, a thread of the game writes 7, which one frame shows. */
    private void beginWithWorker(String members, String start) throws InterruptedException {
        playUntilAThreadHasWritten(members, start);
        editor.run("step 10");
    }

    private void playUntilAThreadHasWritten(String members, String start) throws InterruptedException {
        CountDownLatch go = new CountDownLatch(1);
        BlockingQueue<Thread> worker = new LinkedBlockingQueue<>();
        System.getProperties().put(PROPERTY, List.of(go, worker));
        beginWith(members + " int inbox;", """
                if (n == 1) {
                    List<?> shared = (List<?>) System.getProperties().get("molt.test.fleeting");
                    Runnable work = () -> {
                        ((Queue<Thread>) shared.get(1)).add(Thread.currentThread());
                        try { ((CountDownLatch) shared.get(0)).await(); inbox = 7; } catch (InterruptedException e) {}
                    };
                    %s
                }
                seen = "" + inbox; inbox = 0;""".formatted(start));
        editor.run("step 10");
        go.countDown();
        worker.take().join();
    }

    private void playWithPropertyInFrame(int frame) {
        editor.run("step " + (frame - 1));
        System.setProperty(PROPERTY, "7");
        editor.run("step");
        System.clearProperty(PROPERTY);
        editor.run("step 5");
    }

    private String seenAt(int frame) {
        editor.run("seek " + frame);
        return editor.get("a.A.seen");
    }

    private String screenshot() {
        return "screenshot " + folder.resolve("a.png");
    }

    private void beginWith(String members, String statements) {
        editor.write("scripts/A.java", """
                import java.util.*; import java.util.concurrent.*; import java.util.stream.*;
                public class A extends dev.molt.Component { int n; String seen; java.util.function.UnaryOperator<String> stored; java.lang.invoke.MethodHandle handle;
                    %s
                    public void update(float dt) { n++; try { %s } catch (Exception e) { throw new Error(e); } }
                }""".formatted(members, statements));
        editor.start(Settings.DEFAULT, false).run("spawn a A");
    }
}
