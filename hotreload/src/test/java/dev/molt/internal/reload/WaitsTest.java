package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import dev.molt.internal.core.script.Reflect;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saves that would damage the running game. Each waits, until the edit is taken back or play begins anew. */
class WaitsTest extends LiveGameTest {
    private static final String SKIN =
            "public class Skin { /*field*/ public void load(String name) { /*set*/ } public String show() { return \"plain\"; } }";

    @Test
    void theOldCodeRunsOnWhileOtherFilesReloadAndAStopTakesTheSave() {
        playWithSkin();
        game.step(1);
        assertWaits(giveSkinALabel(), "Skin.java:1", "'label'", "parameter 'name'");

        Report other = game.edit("B", "n = 1", "n = 2").tryReload();
        assertThat(other.reloaded()).containsExactly("scripts/B.java");
        assertThat(other.errors()).hasSize(1);
        assertThat(List.of(game.step(1).get("A.out"), game.get("B.n"))).containsExactly("plain", 2);

        game.project().session().stop();
        assertThat(game.project().pipeline().errors()).isEmpty();
        assertThat(game.step(1).get("A.out")).isEqualTo("dark");
        assertThat(game.reload().reloaded()).isEmpty();
    }

    @Test
    void takingTheEditBackEndsTheWait() {
        playWithSkin();
        assertWaits(giveSkinALabel(), "'label'");
        game.source("Skin", SKIN).reload();
        game.project().session().stop();
        assertThat(game.step(1).get("A.out")).isEqualTo("plain");
    }

    @Test
    void aStoppedGameIsBuiltAnewInsteadOfWaiting() {
        game.script(
                        "A",
                        "public int hp = 1; static class Bag { /*field*/ Bag(int size) { /*set*/ } } Bag bag = new Bag(Math.abs(8));")
                .open()
                .spawn("A", "A")
                .set("A", "hp", 5);
        game.edit("A", "/*field*/", "int[] slots;").change("A", "/*set*/", "slots = new int[size];");
        assertThat(List.of(game.get("A.hp"), ((int[]) game.get("A.bag.slots")).length))
                .containsExactly(5, 8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    public void start() { world().spawn("hat"); }                        | Actor hat; public void start() { hat = world().spawn("hat"); }                                  | has made already
    int a; public void start() { a = hashCode(); }                       | int a, b; public void start() { b = a = hashCode(); }                                             | old field 'a'
    static class H { } H h = new H(); public void start() { }            | static class H { int n; } H h = new H(); public void start() { h.n = 2; }                       | another object
    static class H { H() { } H(int x) { } } H h = new H(1);              | static class H { int n; H() { n = 1; } H(int x) { n = 2; } } H h = new H(1);                    | depends on the constructor
    String s = "x"; public void start() { s = null; }                    | String s = "x"; int n; public void start() { n = s.length(); s = null; }                        | fails when it runs alone
    Runnable r; int n; public void start() { int k = 1; r = () -> n++; } | Runnable r; int n; public void start() { int k = 1; r = () -> n += k; }                         | did not capture
    Runnable r; int n; public void start() { r = () -> n++; }            | Runnable r; int n; public void start() { r = new Runnable() { public void run() { n++; } }; }   | no clear match
    Runnable r; int n; public void start() { go(3); } void go(int by) { r = () -> n++; } | Runnable r; int n; public void start() { go(3); } void go(int by) { r = () -> n += by; } | did not capture
    Map<String, Runnable> m = new HashMap<>(); int n; { m.put("jump", () -> n += 1); } | Map<String, Runnable> m = new HashMap<>(); int n; { m.put("leap", () -> n += 9); } | no clear match
    """)
    void anEditThatCannotLandRightWaits(String before, String after, String cause) {
        game.script("A", before).play("A");
        Component first = game.component("A");
        assertWaits(game.script("A", after).tryReload(), "A.java:2", cause);
        assertThat(game.step(1).component("A")).isSameAs(first);
        assertThat(game.suspended()).isEmpty();
    }

    @Test
    void aTaskThatIsNotScheduledMovesWithItsState() {
        game.script("A", """
                        static class Job extends TimerTask { int runs; public void run() { runs++; } } Job job = new Job(); int seen;
                        public void update(float dt) { job.run(); seen = job.runs; }""").play("A");
        game.step(2).forceSwap("A").reload();
        assertThat(game.step(1).get("A.seen")).isEqualTo(4);
    }

    @Test
    void aTaskThatOnlyItsTimerHoldsMakesASwapWaitUntilItIsCancelled() {
        game.script(
                        "A",
                        "public static Timer start(Timer timer) { timer.schedule(new TimerTask() { public void run() {} }, 600_000); return timer; }")
                .play("A");
        java.util.Timer timer = new java.util.Timer(true);
        try {
            Reflect.call(game.component("A").getClass().getMethod("start", java.util.Timer.class), null, timer);
            assertWaits(game.forceSwap("A").tryReload(), "A.java:2", "extends TimerTask");
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        } finally {
            timer.cancel();
        }
        assertThat(game.reload().reloaded()).containsExactly("scripts/A.java");
    }

    @Test
    void aLongChainOfCallersIsFollowedToItsStart() {
        String chain = IntStream.range(0, 3000)
                .mapToObj(i -> "void m%d(int n) { m%d(n); }".formatted(i, i + 1))
                .collect(Collectors.joining());
        game.script("A", "/*field*/ void m3000(int n) { /*set*/ } public void start() { m0(1); }" + chain)
                .play("A");
        assertWaits(
                game.edit("A", "/*field*/", "int last;")
                        .edit("A", "/*set*/", "last = n;")
                        .tryReload(),
                "'last'");
    }

    private void playWithSkin() {
        game.source("Skin", SKIN)
                .script("B", "int n; public void update(float dt) { n = 1; }")
                .script(
                        "A",
                        "Skin skin = new Skin(); String out; public void start() { skin.load(\"dark\"); } public void update(float dt) { out = skin.show(); }")
                .play("A", "B");
    }

    private Report giveSkinALabel() {
        return game.edit("Skin", "/*field*/", "String label;")
                .edit("Skin", "/*set*/", "label = name;")
                .edit("Skin", "\"plain\"", "label.trim()")
                .tryReload();
    }

    private static void assertWaits(Report report, String... parts) {
        assertThat(report.reloaded()).isEmpty();
        assertThat(report.errors())
                .singleElement()
                .asString()
                .contains("the save waits", "rerun")
                .contains(parts);
    }
}
