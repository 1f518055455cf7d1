package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Values that are kept, tuned or recorded follow the renames of their scripts and fields. */
class RewindAcrossRenamesTest extends TimeTest {
    @Test
    void aKeptValueIsSetAgainUnderItsNewName() {
        walk("");
        editor.run("set a.A.pace 50", "keep a.A.pace");
        change("A", "pace", "speed");
        assertThat(number("a.A.speed", "seek 3")).isEqualTo(50);
        assertThat(number("a.A.speed", "set a.A.speed 7", "seek 2")).isEqualTo(7);
        assertThat(log()).doesNotContain("cannot be applied");
    }

    @Test
    void aRecordedCommandSetsItsOwnFieldAndNotOneThatHasTakenItsName() {
        begin("static class Bag { int size; } static int level; Bag bag = new Bag();");
        editor.run("step 5", "set a.A.bag.size 4", "set A.level 9", "step 5");
        change("A", "size", "room");
        change("A", "level", "stage");
        change("A", "Bag bag", "Bag sack");
        change("A", "int room;", "int room; int size;");
        editor.run("seek 2", "step 6");
        assertThat(editor.get("a.A.sack.room") + editor.get("a.A.sack.size") + editor.get("A.stage"))
                .isEqualTo("409");
        assertThat(onGameThread(history()::recording).commands().get(5L))
                .containsExactly("set a.A.sack.room 4", "set A.stage 9");
    }

    @Test
    void recordedCommandsFollowAScriptWhoseMarkIsGone() {
        editor.script("B", "public int n;");
        begin("");
        editor.run("step 2", "attach a B", "spawn b B", "set b.B.n 3", "step 2", "detach a B", "step 2");
        editor.renameScript("B", "C", "public int n;").run("reload");
        change("C", "@FormerName(\"B\")", "");
        assertThat(number("b.C.n", "seek 1", "step 2")).isEqualTo(3);
        assertThat(number("a.C.n")).isZero();
        assertThat(number("b.C.n", "rerun")).isEqualTo(3);
        editor.run("step 2");
        assertThat(log()).doesNotContain("cannot be applied");
    }

    @Test
    void recordedCommandsFollowARenameThatLandsThroughRerun() {
        begin("static class Skin { Skin(String name) {} } Skin skin = new Skin(\"dark\".trim()); int pace; int x;"
                + " public void update(float dt) { x += pace; }");
        editor.run("step 5", "set a.A.pace 2", "step 5");
        String waiting = "static class Skin { String label; Skin(String name) { label = name; } }"
                + " Skin skin = new Skin(\"dark\".trim()); @FormerName(\"pace\") int speed; int x;"
                + " public void update(float dt) { x += speed; }";
        assertThat(editor.script(
                                "A",
                                waiting.replace("+= speed", "+= 1 / (4 - x)").replace("int x;", "int x = 4;"))
                        .refusal("reload"))
                .contains("waits");
        assertThat(editor.refusal("rerun")).contains("by zero");
        assertThat(number("a.A.x", "seek 2", "step 8")).isEqualTo(10);

        assertThat(editor.script("A", waiting).refusal("reload")).contains("waits");
        assertThat(number("a.A.x", "rerun")).isEqualTo(10);
        assertThat(number("a.A.x", "seek 2", "step 8")).isEqualTo(10);
        assertThat(onGameThread(history()::recording).commands().get(5L)).containsExactly("set a.A.speed 2");
    }

    @Test
    void whenAndBreakSeeARenamedFieldAsTheSameField() {
        begin("int hp = 5; public void update(float dt) { if (world().frame() % 20 == 3) hp--; }");
        editor.run("step 10", "break a.A.hp");
        change("A", "hp", "health");
        editor.run("step 5");
        assertThat(result("when a.A.health")).hasToString("{\"frame\":4,\"from\":5,\"to\":4}");
        editor.run("play");
        awaitPause();
        assertThat(frame()).isEqualTo(24);
    }
}
