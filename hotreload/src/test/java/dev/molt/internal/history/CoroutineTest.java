package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The life of a coroutine: its owner, its failures, the compiler's refusals, the inspector and jumps in time. */
class CoroutineTest extends TimeTest {
    /** The body is on line 2, and {@code more} begins on line 3. */
    private void story(String body, String more) {
        begin("@Coroutine void story() { " + body + " }\n" + more + """
                 public String said = ""; TickHandle own;
                void say(Object word) { said += word + "@" + world().frame() + " "; }
                public void start() { own = ticker().run(this, this::story); }""");
    }

    private String said(String... commands) {
        editor.run(commands);
        return result("get a.A.said").asText().strip();
    }

    @Test
    void waitsLastAsLongAsTheySay() {
        story("""
                Wait.frames(0); Wait.seconds(0); Wait.until(() -> true); say(1); Wait.seconds(0.1f); say(2);
                world().setTimeScale(2); Wait.seconds(0.5); say(3);
                Wait.untilDone(ticker().run(this, () -> { Wait.frames(3); say(4); })); say(5);""", "");
        assertThat(said("step 40")).isEqualTo("1@0 2@6 3@21 4@25 5@26");
        assertThat(session().world().ticker().liveBindings()).isZero();
    }

    @Test
    void itRestsWhileItsOwnerIsDisabledAndEndsWithIt() {
        story("while (true) { Wait.frames(10); say(1); }", "");
        assertThat(said("step 5", "set a.A.enabled false", "step 20", "set a.A.enabled true", "step 10"))
                .isEqualTo("1@30");
        editor.run("destroy a", "step 1");
        assertThat(session().world().ticker().liveBindings()).isZero();
    }

    @Test
    void aLongSleepFollowsPausesAndTheTimeScale() {
        story("Wait.seconds(5); say(1); Wait.frames(200); say(2);", """
                public void update(float dt) { if (world().frame() == 100) world().setTimeScale(2); }
                public static class Pauser extends Component {
                    public boolean runsWhilePaused() { return true; }
                    public void update(float dt) { world().setPaused(world().frame() % 250 >= 240); }
                }""");
        assertThat(said("spawn pauser A.Pauser", "step 420")).isEqualTo("1@200 2@410");
    }

    @Test
    void deepRecursionWaitsAtItsBottom() {
        story(
                "say(sum(300)); say(sum(7));",
                "@Coroutine long sum(int n) { if (n % 100 == 0) Wait.frames(1); return n == 0 ? 0 : n + sum(n - 1); }");
        editor.run("step 3");
        change("A", "n == 0 ? 0", "n == 0 ? 1");
        assertThat(said("step 5")).isEqualTo("45151@4 29@5");
    }

    @Test
    void oneThatEndsItselfRunsToItsNextWait() {
        story(
                "try { own.unbind(); last(); say(2); } finally { say(3); }",
                "@Coroutine void last() { say(1); Wait.frames(1); }");
        assertThat(said("step 5")).isEqualTo("1@0");
        assertThat(result("status").get("suspended")).isEmpty();
    }

    @Test
    void aThrowSuspendsTheOwnerAndNamesTheChain() {
        story(
                "inner();",
                "@Coroutine void inner() {\nWait.frames(2);\nWait.until(() ->\n1 / (3 - world().frame()) > 5); }");
        editor.run("step 5");
        assertThat(result("status").get("suspended").toString())
                .contains("A.java:6", "ArithmeticException", "called from A.java:5, A.java:2");
    }

    @Test
    void aNegativeWaitIsRefused() {
        story("Wait.frames(-1);", "");
        editor.run("step");
        assertThat(result("status").get("suspended").toString()).contains("A.java:2", "-1 frames");
    }

    @Test
    void inspectShowsTheLinesAndFollowsAnEdit() {
        story("inner();", "@Coroutine void inner() { Wait.frames(9); }");
        editor.run("step 2");
        assertThat(editor.attempt("inspect a").text()).contains("inner waits at A.java:3 (called from A.java:2)");
        change("A", "{ Wait", "{\n\nWait");
        assertThat(result("inspect a").findValue("waitsAt").toString()).isEqualTo("[\"A.java:5\",\"A.java:2\"]");
    }

    @Test
    void itGoesBackAndThenSaysTheNewLines() {
        story(
                "for (int i = 0; ; i++) { say(count(i)); }",
                "@Coroutine int count(int n) { Wait.frames(10); return n; }");
        assertGoesBack("a.A.said");
        change("A", "return n;", "return -n;");
        assertThat(said("seek 25", "step 10")).endsWith("-2@30");
    }

    @Test
    void itEndsWithAWarningIfNothingStartsItAnyMore() {
        story("Wait.frames(9); say(1);", "");
        editor.run("step 2");
        change("A", "own = ticker().run(this, this::story);", "");
        assertThat(said("step 20")).isEmpty();
        assertThat(log()).contains("A.java:2: the coroutine that waited here has ended");
    }

    @Test
    void itsScriptCanBeDeleted() throws IOException {
        story("Wait.frames(9); say(1);", "");
        editor.run("step 2");
        Files.delete(folder.resolve("scripts/A.java"));
        editor.run("reload", "step 20");
        assertThat(log()).contains("the coroutine that waited here has ended");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public void update(float dt) { Wait.frames(1); } | ticker().run(this, this::method)
            void plain() { story(); } | Mark 'plain' @Coroutine
            @Coroutine void each() { List.of(1).forEach(n -> Wait.frames(n)); } | write a loop
            void later() { ticker().after(this, 1, this::story); } | Runnable cannot wait
            java.util.function.IntConsumer pause = Wait::frames; | a method reference cannot wait
            @Coroutine public void update(float dt) {} | overrides a method of Component
            class C implements Comparable<String> { @Coroutine public int compareTo(String s) { return 0; } } | overrides a method of Comparable
            @Coroutine synchronized void locked() { Wait.frames(1); } | lock is held
            @Coroutine void locked() { synchronized (said) { story(); } } | lock is held
            @Coroutine void locked(java.util.concurrent.locks.Lock l) { l.lock(); try { story(); } finally { l.unlock(); } } | lock is held
            """)
    void aWaitInTheWrongPlaceDoesNotCompile(String member, String remedy) {
        story("synchronized (said) { say(1); } Wait.frames(1);", "/* here */");
        editor.write("scripts/A.java", editor.read("scripts/A.java").replace("/* here */", member));
        assertThat(editor.attempt("reload").text()).contains("A.java:3:", remedy);
    }
}
