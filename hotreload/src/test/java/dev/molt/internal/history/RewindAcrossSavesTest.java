package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RewindAcrossSavesTest extends TimeTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePastStaysAsTheCodeOfItsTimeMadeItAndOnlyPlayingForwardUsesTheNewest(boolean swapOnly) {
        editor.script("A", "int x; public void update(float dt) { x += 1; }").start(Settings.DEFAULT, swapOnly);
        editor.run("spawn a A", "step 10");
        change("A", "+= 1;", "+= 100;");
        assertThat(log()).contains(swapOnly ? "swap" : "patch");
        editor.run("step 10");
        change("A", "+= 100;", "+= 10000;");
        editor.run("step 10");

        assertThat(number("a.A.x", "seek 25")).isEqualTo(51_010);
        assertThat(number("a.A.x", "seek 15")).isEqualTo(510);
        assertThat(number("a.A.x", "seek 5")).isEqualTo(5);
        assertThat(onGameThread(history()::view).reloads()).containsExactly(10L, 20L);

        assertThat(number("a.A.x", "seek 15")).isEqualTo(100_005);
        assertThat(number("a.A.x", "seek 12")).isEqualTo(70_005);
        assertThat(number("a.A.x", "seek 4")).isEqualTo(4);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void anOldStateGetsTheNewShapeAndItsCallbacksTheNewCode() {
        walk("int ticks; public void start() { ticker().bind(this, dt -> ticks += 1); }");
        change("A", "public int x;", "public long x; int fresh = 7;");
        change("A", "ticks += 1", "ticks += fresh");
        assertThat(number("a.A.x", "step 5", "seek 17")).isEqualTo(7);
        assertThat(number("a.A.ticks", "step")).isEqualTo(24);
    }

    @Test
    void addedMembersGoBackInTimeAndComeAgain() {
        begin(
                "static class Bag { int use() { return 0; } } Bag bag = new Bag(); int seen; public void update(float dt) { seen = bag.use(); }");
        editor.run("step 10");
        change(
                "A",
                "int use() { return 0; }",
                "int uses = 100; static List<Integer> all = new ArrayList<>(); int use() { all.add(uses); return ++uses + all.size(); }");
        editor.run("step 40");
        change(
                "A",
                "Bag bag =",
                "static class Late { int n = 1; } Late late = new Late(); public void lateUpdate(float dt) { late.n++; } Bag bag =");
        editor.run("step 40");

        assertThat(number("a.A.late.n", "seek 70")).isEqualTo(21);
        assertThat(number("a.A.seen", "seek 30")).isEqualTo(140);
        assertThat(number("a.A.late.n")).isEqualTo(1);
        assertThat(number("a.A.bag.uses", "seek 5")).isEqualTo(100);
        assertThat(number("a.A.seen", "seek 90")).isEqualTo(270);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS, "swap");
    }

    @Test
    void renamesAreFollowedFromAnyFrameAlthoughTheirMarksAreGone() {
        begin("int one; public void update(float dt) { one++; }");
        editor.run("step 10");
        editor.script("A", "@FormerName(\"one\") int two; String b; public void update(float dt) { two += 1; }")
                .run("reload", "step 10");
        editor.script(
                        "A",
                        "@FormerName(\"two\") int three; long c; public void update(float dt) { three = three + 1; }")
                .run("reload", "step 10");
        editor.renameScript("A", "B", "int three; public void update(float dt) { three++; }")
                .run("reload", "step 10");
        change("B", "@FormerName(\"A\")", "");

        for (int frame : new int[] {35, 25, 15, 5}) {
            assertThat(number("a.B.three", "seek " + frame)).isEqualTo(frame);
        }
        assertThat(number("a.B.three", "seek 40")).isEqualTo(40);
    }

    @Test
    void renamesThatWereInferredAreFollowedFromAnyFrame() {
        begin("int apples; public void update(float dt) { apples++; }");
        editor.run("step 10");
        change("A", "apples", "pears");
        editor.run("step 10");
        change("A", "pears", "plums");
        assertThat(number("a.A.plums", "seek 15")).isEqualTo(15);
        assertThat(number("a.A.plums", "seek 5")).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJumpGivesWhatTheSavesGaveOneAfterAnother(boolean swapOnly) {
        editor.script("A", """
                int total; void ring(int n) { total += n; }
                public void start() { ticker().every(this, 0.1, () -> ring(12)); /*more*/ }""").start(Settings.DEFAULT, swapOnly);
        editor.run("spawn a A", "step 50");
        change("A", "ring(12)", "ring(16)");
        editor.run("step 6");
        change("A", "/*more*/", "ticker().every(this, 0.1, () -> ring(6));");
        assertThat(number("a.A.total", "step 6", "seek 40", "step 60")).isEqualTo(72 + 10 * 16);
        assertThat(number("a.A.total", "seek 70")).isEqualTo(72 + 5 * 16);
    }

    @Test
    void whatAFailedSaveOrButtonDidStaysInThePast() {
        begin("""
                int n, seen; public void beforeReload() { n += 10; } public void update(float dt) { seen = n; }
                public void editor(Inspector ui) { if (ui.button("Go")) { n++; throw new IllegalStateException(); } }""");
        editor.run("step 3");
        editor.refusal("click a.A Go");
        editor.run("step 3");
        String sound = editor.read("scripts/A.java");
        editor.write("scripts/A.java", sound.replace("int n,", "static int bad = Integer.parseInt(\"x\"); int n,"))
                .refusal("reload");
        assertThat(number("a.A.seen", "step 3", "seek 8")).isEqualTo(11);
        assertThat(number("a.A.seen", "seek 5")).isEqualTo(1);
        assertThat(number("a.A.seen", "seek 2")).isZero();
    }

    @Test
    void reloadHooksRunOnceForEachSaveSinceTheFrame() {
        walk("int reloads; public void afterReload() { reloads++; }");
        change("A", "x += pace", "x += 2 * pace");
        change("A", "2 * pace", "3 * pace");
        change("A", "3 * pace", "4 * pace");
        assertThat(number("a.A.reloads", "seek 15")).isEqualTo(3);
    }

    @Test
    void aSaveThatFailsOnAnOldStateDoesNotBlockJumpsOnceItIsFixed() {
        walk("");
        String check =
                "public void deserialize(ObjectNode data) { super.deserialize(data); if (x < 9) throw new IllegalStateException(); }";
        change("A", "public int x;", "public int x; int extra = 4;" + check);
        editor.refusal("seek 12");
        change("A", check, "");
        assertThat(number("a.A.extra", "seek 12")).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"trail a 0 10", "when a.A.first", "seek 2;seek 10"})
    void aSoundEditLandsAfterLookingAcrossASwap(String commands) {
        editor.write("scripts/Mob.java", "public class Mob { int hp; }").script("A", """
                int ticks, first;
                final PriorityQueue<Mob> mobs = new PriorityQueue<>(Comparator.comparingInt(m -> m.hp));
                public void start() { ticker().every(this, 0.1, () -> ticks++); }
                public void update(float dt) { mobs.add(new Mob()); if (world().frame() == 5) world().loadScene("main"); }""");
        editor.start().run("spawn a A", "save", "step 5");
        change("A", "int ticks,", "int ticks, spare,");
        editor.run("step 5");
        editor.run(commands.split(";"));
        change("Mob", "int hp;", "int hp, armour;");
        assertThat(number("a.A.ticks", "step 12")).isEqualTo(2);
        editor.run(commands.split(";"));
        assertThat(result("leaks").get("loaders")).isEmpty();
    }

    @Test
    void aDeletedScriptRanInThePastAndItsComponentReturnsWithTheValuesOfThatFrame() {
        String mover = "public int n; public void update(float dt) { actor().position().x = ++n; }";
        begin(mover);
        editor.run("step 10");
        editor.delete("scripts/A.java").run("reload", "step 10");
        assertThat(number("a.position.x", "seek 6")).isEqualTo(6);
        editor.script("A", mover).run("reload");
        assertThat(number("a.A.n")).isEqualTo(6);
        assertThat(number("a.A.n", "seek 20")).isEqualTo(20);
    }

    @Test
    void aScriptThatWasAddedLaterIsAttachedAgainAtItsFrame() {
        walk("");
        editor.script("B", "int n; public void update(float dt) { n++; }")
                .run("reload", "attach a B", "step 5", "seek 20");
        assertThat(editor.refusal("get a.B.n")).contains("B");
        assertThat(number("a.B.n", "seek 43")).isEqualTo(3);
    }

    @Test
    void aSaveThatDoesNotCompileLeavesTheLastGoodCodeToEveryFrame() {
        walk("");
        change("A", "x += pace", "x += 2 * pace");
        editor.script("A", "broken").attempt("reload");
        assertThat(number("a.A.x", "step 3", "seek 15")).isEqualTo(5);
        assertThat(number("a.A.x", "seek 43")).isEqualTo(35);
    }

    @Test
    void anEditedInitializerHoldsForAClassThatWasFirstUsedAfterTheFrame() {
        editor.script("Rules", "static int gain = 3;");
        begin("int n, sum; public void update(float dt) { if (++n > 5) sum += Rules.gain; }");
        editor.run("step 10");
        change("Rules", "= 3", "= 50");
        assertThat(number("a.A.sum", "step", "seek 8")).isEqualTo(9);
        assertThat(number("a.A.sum", "step")).isEqualTo(59);
        assertThat(number("a.A.sum", "seek 2", "seek 7")).isEqualTo(100);
    }

    @Test
    void aReloadThatIsRunAgainDrawsTheSameNumbers() {
        begin("int n; public void update(float dt) { n++; }");
        editor.run("step 3");
        change(
                "A",
                "int n;",
                "int n; long luck = new Random().nextLong(); public void afterReload() { luck += Math.random() * 1e9; }");
        editor.run("step 3");
        assertThat(result("when a.A.luck").get("to")).hasToString(editor.get("a.A.luck"));
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aThrowWhileGoingBackLeavesTheWorldAndTheCodeAsTheyWere() {
        walk("");
        change("A", "public int x;", """
                public int x; public int extra;
                public void deserialize(ObjectNode data) { super.deserialize(data); if (x < 9) throw new IllegalStateException("too early"); }
                """);
        change("A", "x += pace", "x += 10");
        editor.run("seek 25");
        for (String command : List.of("seek 12", "loop 12 20", "trail a 12 20")) {
            assertThat(editor.refusal(command)).contains("stays at frame 25", "too early", "A.java");
            assertThat(frame()).isEqualTo(25);
        }
        assertThat(number("a.A.x", "step 2")).isEqualTo(35);
    }

    @Test
    void stopAfterGoingBackRestoresTheSceneOnTheNewestCode() {
        walk("");
        String scene = editor.saved();
        change("A", "x += pace", "x += 2 * pace");
        editor.run("seek 15", "stop");
        assertThat(editor.saved()).isEqualTo(scene);
        assertThat(number("a.A.x", "key right down", "step 3")).isEqualTo(6);
        assertThat(result("timeline").get("last").asInt()).isEqualTo(3);
    }

    @Test
    void oldCodeThatTheHistoryNeedsIsNoLeakAndGoesWithThePlay() {
        walk("");
        change("A", "public int x;", "public long x;");
        editor.run("step", "seek 20", "trail a 5 9");
        assertThat(editor.run("leaks")).contains("No old code is left, but for");
        assertThat(editor.run("stop", "leaks")).isEqualTo("No old code is left.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"seek 5", "trail a 5 15"})
    void aCallbackThatOnlyTheHistoryHoldsGivesNoWarning(String jump) {
        begin("""
                int n; record P(int a) {} P p = new P(1);
                public void start() { ticker().run(this, this::go); }
                @Coroutine void go() { while (true) { Wait.frames(3); n++; } }""");
        editor.run("step 20");
        change("A", "go); }\n@Coroutine void go(", "spin); }\n@Coroutine void spin(");
        editor.run("step 4", jump);
        change("A", "P(int a) {} P p = new P(", "Q(int a) {} Q p = new Q(");
        assertThat(log()).contains("by swap").doesNotContain("switched off");
    }

    @Test
    void theCodeOfADroppedFutureIsNoLeak() {
        List<String> names = List.of("B", "C", "D", "E", "F", "G", "H", "I", "J", "K");
        names.forEach(name -> editor.script(name, "int n;"));
        editor.start();
        names.forEach(name -> editor.run("spawn " + name + " " + name));
        for (String type : List.of("long", "float", "double")) {
            editor.run("step 40", "seek 2");
            names.forEach(name -> editor.script(name, type + " n;"));
            editor.run("reload");
        }
        editor.run("step 40");
        assertThat(result("leaks").get("loaders")).isEmpty();
    }

    @Test
    void aRecordsGeneratedMethodsHoldNoOldCode() {
        walk("""
                enum Side { LEFT } record Move(Side side) {}
                public void start() { Move move = new Move(Side.LEFT); move.equals(move.toString() + move.hashCode()); }""");
        assertThat(editor.run("stop", "leaks")).isEqualTo("No old code is left.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"step", "seek 20", "trail a 5 9", "when a.A.x", "loop 5 9;loop off", "rerun"})
    void stopLetsGoOfTheClassesThatHoldThePlaysStatics(String commands) {
        walk("static List<Object> all = new ArrayList<>(); public void start() { all.add(this); }");
        editor.run(commands.split(";"));
        assertThat(editor.run("stop", "leaks")).isEqualTo("No old code is left.");
    }
}
