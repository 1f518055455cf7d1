package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

/** A green run means that the tests passed. A process takes seconds to start, so each holds many cases. */
class VerdictsIT extends EndToEnd {
    private static final String IMPORTS = """
            import static org.junit.jupiter.api.Assertions.*; import dev.molt.host.Engine; import org.junit.jupiter.api.*; \
            import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
            """;
    private static final String EXITS = """
            @Timeout(60) class Exits {
                static class Quits { static { System.exit(0); } static void load() {} }
                @Test void inAScript() { try (Engine engine = Engine.forTest("quit")) { engine.step(1); } }
                @Test void inAnInitializer() { Quits.load(); }
                @Test void caught() { try { System.exit(3); } catch (Throwable ignored) {} }
                @Test void byReflection() throws Exception { Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0); }
                @Test void onAnotherThread() throws Exception { Thread other = new Thread(() -> System.exit(0)); other.start(); other.join(); }
                @Test void leavesThreadsAndHooks() {
                    Thread waiter = new Thread(() -> new java.util.concurrent.Semaphore(0).acquireUninterruptibly());
                    waiter.setDaemon(false);
                    waiter.start();
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(0)));
                    System.out.close();
                }
            }
            """;
    private static final String MISSED = """
            @Timeout(60) class Missed {
                @Test private void hidden() {}
                @Test static void shared() {}
                @Test int valued() { return 1; }
                @ParameterizedTest @ValueSource(ints = 1) private void each(int n) {}
                @Test void twin() { class Local { @Test void local() {} } }
                @Test private void twin(TestInfo info) {}
                @Test @Disabled private void later() {}
                class Inner { @Test void inner() {} }
                private static class Secret { @Test void secret() {} }
                abstract static class Lonely { @Test void lonely() {} }
                abstract static class Base { @Test void inherited() {} }
                @Timeout(60) static class Heir extends Base {}
                class Cousin extends Base {}
                public static class Four { @org.junit.Test public void four() {} }
                public static class Three extends junit.framework.TestCase { public void testThree() {} }
                @org.testng.annotations.Test public static class Ng { public void ng() {} @org.testng.annotations.Test(enabled = false) public void off() {} }
                static class Foreign { @org.junit.platform.commons.annotation.Testable void foreign() {} }
            }
            """;
    private static final String LOOPS = """
            @TestMethodOrder(MethodOrderer.MethodName.class) class Loops {
                static int cleaned;
                Engine engine; Thread opener;
                @BeforeEach @Timeout(60) void open() { engine = Engine.forTest("spin"); opener = Thread.currentThread(); }
                @AfterEach @Timeout(60) void close() { engine.close(); cleaned++; }
                @Test @Timeout(value = 300, unit = java.util.concurrent.TimeUnit.MILLISECONDS) void a() { engine.step(1); }
                @Test void b() { while (true) { try { Thread.sleep(60_000); } catch (Throwable ignored) {} } }
                @Test @Timeout(60) void c() { assertEquals(2, cleaned); assertSame(opener, Thread.currentThread()); }
                @ParameterizedTest @ValueSource(ints = 0) void d(int n) { new java.util.concurrent.Semaphore(n).acquireUninterruptibly(); }
                @Test @Timeout(60) void e() { assertNotNull(Loops.class.getResource("/levels/one.txt")); }
            }
            """;
    private static final String COUNTED = """
            class Counted {
                @Disabled static class Off { @Test void one() {} @Test void two() {} }
                @Disabled @ParameterizedClass @ValueSource(ints = 1) static class Many { @Parameter int n; @Test void one() {} }
                static class Unfit { @BeforeAll static void assume() { Assumptions.abort("unfit"); } @Test void one() {} @Test void two() {} }
                static class Broken { @BeforeAll static void open() { fail("\\0\\ud800"); } @Test void one() {} @Test void two() {} }
            }
            """;

    @Test
    void everyTestPassesOrIsNamedAndTheReportAgrees() throws Exception {
        game.save("Quit", component("Quit", "@Override public void update(float dt) { System.exit(0); }"))
                .save("Spin", component("Spin", "@Override public void update(float dt) { while (dt > 0) {} }"))
                .scene("quit", "a", "Quit")
                .scene("spin", "a", "Spin")
                .write("tests/Exits.java", IMPORTS + EXITS)
                .write("tests/Missed.java", IMPORTS + MISSED)
                .write("tests/Loops.java", IMPORTS + LOOPS)
                .write("tests/Counted.java", IMPORTS + COUNTED)
                .write("tests/levels/one.txt", "")
                .write(
                        "tests/junit-platform.properties",
                        "junit.jupiter.execution.timeout.testable.method.default = 300 ms");
        writeMarksOfOtherFrameworks();

        String out = game.molt("test").exitedWith(1).out();

        assertThat(out)
                .contains(
                        "Quit.java:3: Exits > inAScript(): System.exit(0) was called",
                        "Exits > inAnInitializer(): System.exit(0) was called",
                        "Exits > caught(): System.exit(3) was called",
                        "Exits > byReflection(): Runtime.halt(0) was called",
                        "Exits > onAnotherThread(): System.exit(0) was called")
                .contains(
                        "tests/Missed.java: Missed > hidden(): did not run, as it is private",
                        "shared(): did not run, as it is static",
                        "valued(): did not run, as it returns a value",
                        "each(): did not run, as it is private",
                        "twin(): did not run, as it is private",
                        "local(): did not run, as its class is local",
                        "inner(): did not run, as Inner is an inner class",
                        "secret(): did not run, as the class Secret is private",
                        "lonely(): did not run, as Lonely is abstract",
                        "inherited(): did not run, as Cousin is an inner class",
                        "four(): did not run, as no engine took up this JUnit 4 test",
                        "testThree(): did not run, as no engine took up this JUnit 3 test",
                        "ng(): did not run, as no engine took up this TestNG test",
                        "foreign(): did not run, as no engine took it up")
                .contains(
                        "Loops > a(): TimeoutException",
                        "Loops > b(): TimeoutException",
                        "ok      Loops > c()",
                        "Loops > d(int) > [1] 0: timed out where Molt cannot end it",
                        "ok      Loops > e()")
                .endsWith("5 passed, 24 failed, 7 skipped\n");
        Element report = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(game.root
                        .resolve("build/test-results/TEST-junit-jupiter.xml")
                        .toFile())
                .getDocumentElement();
        assertThat(report.getElementsByTagName("testcase").getLength()).isEqualTo(36);
        assertThat(report.getAttribute("failures")).isEqualTo("24");
        assertThat(report.getAttribute("skipped")).isEqualTo("7");
    }

    @Test
    void eachEngineHasFreshStaticsAndTheTimeLimitOfARun() throws IOException {
        game.save(
                        "Score",
                        component(
                                "Score",
                                "static int points, step = 1; @Override public void update(float dt) { points += step; }"))
                .save("Spin", component("Spin", "@Override public void update(float dt) { while (dt > 0) {} }"))
                .save(
                        "Wait",
                        component(
                                "Wait",
                                "@Override public void onCreated() { new java.util.concurrent.CompletableFuture<String>().join(); }"))
                .scene("main", "a", "Score")
                .scene("spin", "a", "Spin")
                .scene("wait", "a", "Wait")
                .write("molt.json", "{\"timeLimit\": 1}")
                .write("tests/Games.java", IMPORTS + """
                        @TestMethodOrder(MethodOrderer.MethodName.class) class Games {
                            int play() { try (Engine engine = Engine.forTest("main")) { engine.step(5); } return Score.points; }
                            @Test void a() { assertEquals(5, play()); assertEquals(5, play()); }
                            @Test void b() { Score.step = 2; assertEquals(10, play()); }
                            @Test void c() { Engine open = Engine.forTest("main"); open.step(1); open.stop(); open.step(2); assertEquals(2, Score.points); }
                            @Test void d() { try (Engine engine = Engine.forTest("spin")) { engine.step(1); } }
                            @Test void e() { Engine.forTest("wait"); }
                            @Test void f() { assertEquals(5, play()); }
                        }
                        class Shared {
                            static Engine engine;
                            @BeforeAll static void open() { engine = Engine.forTest("main"); }
                            @AfterAll static void close() { engine.close(); }
                            @RepeatedTest(3) void goesOn() { engine.step(1); assertEquals(engine.world().frame(), Score.points); }
                        }
                        """);

        assertThat(game.molt("test").exitedWith(1).out())
                .contains("Spin.java:3: Games > d(): it held the frame for more than 1 s")
                .contains("Wait.java:3: Games > e(): timed out where Molt cannot end it")
                .endsWith("7 passed, 2 failed\n");
    }

    @Test
    void framesNamesAllThatAPlayerWouldFindBroken() throws IOException {
        game.save("Faulty", component("Faulty", """
                        @Override public void draw(Canvas canvas) {
                            if (!canvas.hasImage("optional.png")) canvas.image("hero.png", 0, 0);
                            if (world().frame() == 2) throw new IllegalStateException("in one frame");
                        }
                        """))
                .save("Leaver", component("Leaver", """
                        @Override public void start() { world().instantiate("later"); }
                        @Override public void update(float dt) { if (world().frame() == 4) System.exit(0); }
                        """))
                .scene("main", "a", "Faulty", "Leaver")
                .write("scenes/later.json", """
                        {"actors": [{"components": [{"script": "Gone"}, {"script": "TileMap", "properties": {"map": "cut.tmj"}}]}]}""")
                .write("assets/cut.tmj", "{");

        assertThat(game.frames(9).exitedWith(1).err())
                .contains(
                        "error: The game lacks the script Gone",
                        "error: assets/cut.tmj",
                        "error: The game draws assets/hero.png")
                .contains("draw failed", "error: Leaver.java:4: the game ended: System.exit(0)")
                .doesNotContain("draws assets/optional.png");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            System.exit(0);                                              | System.exit(0) was called
            new java.util.concurrent.CompletableFuture<String>().join(); | A.java:3: the game is stuck
            world().instantiate("lacking");                              | lacks the script Gone
            """)
    void framesFailsForOneFaultAlone(String code, String message) throws IOException {
        game.save("A", component("A", "@Override public void start() { " + code + " }"))
                .scene("main", "a", "A")
                .scene("lacking", "b", "Gone")
                .write("molt.json", "{\"timeLimit\": 1}");
        assertThat(game.frames(3).exitedWith(1).err()).contains(message);
    }

    @Test
    void aHaltThatTheScriptsGuardsMissFailsAReplayAndARefusedRunLeavesNoReport() throws IOException {
        game.save("Hiker", component("Hiker", """
                @Override public void update(float dt) {
                    System.out.println("::notice::from the game"); try { Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0); } catch (Exception ignored) {}
                }
                """));
        try (InputStream in = VerdictsIT.class.getResourceAsStream("/replays/format-1.json")) {
            game.write("replays/old.json", in.readAllBytes());
        }
        Files.createDirectory(scratch.resolve(".git"));

        assertThat(terminal.molt("replay", "game", "--accept", "--format", "github")
                        .exitedWith(1)
                        .out())
                .contains("::error file=game/replays/old.json", "Hiker.java:4", "Runtime.halt(0) was called")
                .contains("\\::notice::from the game");
        assertThat(game.root.resolve("build/test-results/TEST-replays.xml")).exists();

        terminal.molt("replay", "game", "unknown").exitedWith(1);
        assertThat(game.root.resolve("build/test-results")).isEmptyDirectory();
    }

    /** Molt knows these frameworks by such names alone, so their jars are not needed. */
    private void writeMarksOfOtherFrameworks() throws IOException {
        String annotation =
                "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface Test { boolean enabled() default true; }";
        game.write("tests/org/junit/Test.java", "package org.junit; " + annotation)
                .write("tests/org/testng/annotations/Test.java", "package org.testng.annotations; " + annotation)
                .write("tests/junit/framework/TestCase.java", "package junit.framework; public class TestCase {}");
    }
}
