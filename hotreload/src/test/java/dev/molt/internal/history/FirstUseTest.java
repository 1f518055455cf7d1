package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A static initializer that concerns more than its own class runs again when the game goes on from before it. */
class FirstUseTest extends TimeTest {
    private static final String GAME = """
            public static final List<String> KINDS = new ArrayList<>(); public static int clock; String seen;
            public void update(float dt) { if (++clock == 10 || input().down("x")) use(); seen = KINDS.toString(); }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            public class Orc { static { A.KINDS.add("orc"); } } ¦ new Orc();
            public enum Orc { ONE; Orc() { A.KINDS.add("orc"); } } ¦ Orc.ONE.name();
            public class Orc { static final Object FIRST = new Kind(); static class Kind { static { A.KINDS.add("orc"); } } } ¦ new Orc();
            """)
    void aClassThatRegistersItselfDoesSoAtItsFirstUseInEveryFuture(String orc, String use) {
        editor.write("scripts/Orc.java", orc);
        begin(GAME + "void use() { " + use + " }");
        editor.run("step 20");
        assertThat(seen("seek 15")).isEqualTo("[orc]");
        assertThat(result("when a.A.seen").get("frame").asInt()).isEqualTo(10);
        assertThat(seen("seek 5", "step 4")).isEqualTo("[]");
        assertThat(seen("step")).isEqualTo("[orc]");
        assertThat(seen("seek 20", "seek 12")).isEqualTo("[orc]");
        assertThat(seen("seek 2", "key x down", "step")).isEqualTo("[orc]");
        assertThat(seen("step 20", "seek 14")).isEqualTo("[orc]");
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aFrameInWhichAnInitializerThrowsShowsAsItWas() {
        begin(GAME + """
                static class Orc { static { KINDS.add("orc"); Integer.parseInt("many"); } }
                void use() { try { new Orc(); } catch (LinkageError e) { KINDS.add(e.getClass().getSimpleName()); } }
                public void lateUpdate(float dt) { seen += new Random().nextInt(); KINDS.clear(); }""");
        String seen = seen("step 10");
        assertThat(seen).contains("orc", "ExceptionInInitializerError");
        assertThat(seen("step 10", "seek 10")).isEqualTo(seen);
        assertThat(seen("seek 5", "step 5")).isEqualTo(seen);
        editor.run("key x down", "step 2");
        String later = seen("step");
        assertThat(later).startsWith("[NoClassDefFoundError]");
        assertThat(seen("step 3", "seek 11", "step 2")).isEqualTo(later);
    }

    @ParameterizedTest
    @ValueSource(strings = {"step 12;seek 12;seek 2", "step 2;key y down;step 10;seek 2;trail a 3 12;trail off"})
    void anInitializerThatHasThrownMaySucceedInAnotherFuture(String commands) {
        begin(
                GAME
                        + "static class Orc { static int share = 70 / (10 - clock); } void use() { KINDS.add(\"\" + Orc.share); }");
        editor.run(commands.split(";"));
        assertThat(seen("key x down", "step")).isEqualTo("[10]");
    }

    @Test
    void theFramesBeforeAFirstUseAreCheckedToo() {
        begin(GAME + """
                static class Orc { static { KINDS.add("orc"); } } void use() { new Orc(); } int count;
                static final ClassValue<int[]> HIDDEN = new ClassValue<>() { protected int[] computeValue(Class<?> c) { return new int[1]; } };
                public void lateUpdate(float dt) { count = ++HIDDEN.get(A.class)[0]; }""");
        editor.run("step 10");
        assertThat(editor.refusal("seek 5")).contains(SECOND_RUN_DIFFERS, "a.A.count");
    }

    @Test
    void aTrailAndEachPassOfALoopLeaveTheClassUnused() {
        begin(GAME + "static class Orc { static { KINDS.add(\"orc\"); } } void use() { new Orc(); }");
        assertThat(seen("step 12", "seek 2", "trail a 3 12", "trail off", "step 9"))
                .isEqualTo("[orc]");
        for (int pass = 0; pass < 3; pass++) {
            assertThat(seen("loop 4 12", "pause", "seek 11")).isEqualTo("[orc]");
        }
    }

    @Test
    void anInitializerThatReadsTheGameReadsItAgain() {
        begin(GAME + "static class Orc { static int born = clock; } void use() { KINDS.add(\"\" + Orc.born); }");
        assertThat(seen("step 12")).isEqualTo("[10]");
        assertThat(seen("seek 2", "key x down", "step")).isEqualTo("[3]");
    }

    @Test
    void aClassThatOnlyReadsConstantsNeedsNoReload() {
        begin(GAME + """
                enum Side { LEFT } static final String NAME = "a".repeat(2); int reloads; public void afterReload() { reloads++; }
                static class Orc { static String label = NAME + Side.LEFT; } void use() { KINDS.add(Orc.label); }""");
        assertThat(seen("step 12", "seek 2", "step 9")).isEqualTo("[aaLEFT]");
        assertThat(number("a.A.reloads")).isZero();
    }

    @Test
    void theSwapToFreshClassesResumesNoComponentAndCallsNoHook() {
        editor.script("B", "int n; public void update(float dt) { if (++n == 2) throw new Error(\"\" + A.clock); }");
        begin(GAME + """
                static class Orc { static { KINDS.add("orc"); } } void use() { new Orc(); }
                public void beforeReload() { KINDS.add("before"); } public void afterReload() { KINDS.add("after"); }
                public com.fasterxml.jackson.databind.node.ObjectNode serialize() { if (clock > 0) KINDS.add("serialize"); return super.serialize(); }
                """);
        assertThat(seen("spawn b B", "step 12")).isEqualTo("[orc]");
        assertThat(seen("seek 5", "step 7")).isEqualTo("[orc]");
        assertThat(number("b.B.n")).isEqualTo(2);
        assertThat(result("status").get("suspended")).hasSize(1);
    }

    @Test
    void aThreadThatTheSwapWouldLeaveInOldCodeHasTheJumpRefused() {
        begin(GAME + """
                static class Orc { static { KINDS.add("orc"); } } void use() { new Orc(); }
                final java.util.concurrent.Semaphore began = new java.util.concurrent.Semaphore(0), ends = new java.util.concurrent.Semaphore(0);
                public void start() { new Thread(() -> { began.release(); ends.acquireUninterruptibly(); }, "worker").start(); began.acquireUninterruptibly(); }
                public void onStopped() { ends.release(); }
                """);
        editor.run("step 12");
        assertThat(editor.refusal("seek 5")).contains("stays at frame 12", "'worker'");
        assertThat(seen("step")).isEqualTo("[orc]");
        editor.run("stop");
    }

    private String seen(String... commands) {
        editor.run(commands);
        return result("get a.A.seen").asText();
    }
}
