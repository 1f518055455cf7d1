package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.replay.CheckComparer;
import dev.molt.internal.core.replay.CheckTaker;
import dev.molt.internal.core.replay.Replay;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which edits a replay's check of private and static fields notices. */
class ReplayFieldsTest extends TimeTest {
    private static final String GAME = """
            static int lives = 3; private int score, unused; private float[] heights = new float[3]; transient long scratch;
            static class Mob { int hp; Mob next; /*mob*/ }
            private final List<Mob> mobs = new ArrayList<>(); private final Map<String, Mob> byName = new HashMap<>(); /*more*/
            private final org.joml.Vector2f aim = new org.joml.Vector2f();
            interface Mood {} record Calm() implements Mood {} record Angry() implements Mood {} Mood mood;
            static class Bag extends ArrayList<String> { int weight; } final Bag bag = new Bag(); Map.Entry<String, Integer> best;
            final java.awt.Point cell = new java.awt.Point(); final java.awt.Rectangle box = new java.awt.Rectangle(4, 4);
            final java.nio.ByteBuffer tiles = java.nio.ByteBuffer.allocate(4);
            public void update(float dt) {
                mood = new Calm(); bag.add("axe"); best = Map.entry("Ann", 9); cell.x++; box.grow(1, 0); tiles.put(2, (byte) 1);
                score += 10; heights[1]++; scratch += 1; aim.x += 2; lives--;
                Mob mob = new Mob(); mob.hp = score; mob.next = new Mob(); mob.next.hp = 4; mobs.add(mob); byName.put("last", mob);
            }""";

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            score += 10      ¦ score -= 10                ¦ the field A.score is -50, but the replay has 50
            lives--          ¦ lives++                    ¦ the field A.lives is 8, but the replay has -2
            heights[1]       ¦ heights[2]                 ¦ the field A.heights differs
            aim.x            ¦ aim.y                      ¦ the field A.aim differs
            mobs.add(mob)    ¦ mobs.add(0, mob)           ¦ the field A.mobs.hp differs
            next.hp = 4      ¦ next.hp = 5                ¦ the field A$Mob.next.hp differs
            "last"           ¦ "first"                    ¦ the field A.byName differs
            new Calm()       ¦ new Angry()                ¦ A.mood differs from the replay in its objects of the class A$Calm
            "axe"            ¦ "bow"                      ¦ the field A.bag differs
            "Ann", 9         ¦ "Ann", 8                   ¦ the field A.best differs
            cell.x           ¦ cell.y                     ¦ the field A.cell differs
            grow(1, 0)       ¦ grow(0, 1)                 ¦ the field A.box differs
            put(2,           ¦ put(3,                     ¦ the field A.tiles differs
            Calm             ¦ Quiet                      ¦
            mood             ¦ temper                     ¦
            score            ¦ points                     ¦
            lives            ¦ tries                      ¦
            mobs             ¦ crowd                      ¦
            hp               ¦ health                     ¦
            Mob              ¦ Monster                    ¦
            score, unused    ¦ unused, score              ¦
            score, unused    ¦ score                      ¦
            /*more*/         ¦ Mob boss = new Mob();      ¦
            /*mob*/          ¦ int armour = 3;            ¦
            scratch += 1     ¦ scratch += 2               ¦
            """)
    void aChangeOfAValueFailsAndARefactoringPasses(String from, String to, String difference) {
        String found = differenceAfter(GAME.replace(from, to));
        if (difference == null) {
            assertThat(found).isEmpty();
        } else {
            assertThat(found).contains(difference);
        }
    }

    @Test
    void renamingEveryFieldAtOncePasses() {
        assertThat(differenceAfter(GAME.replaceAll("\\b(lives|score|heights|hp|next|mobs|byName|aim)\\b", "$1Now")))
                .isEmpty();
    }

    @Test
    void aRenamedFieldIsStillChecked() {
        assertThat(differenceAfter(GAME.replace("lives--", "lives++").replace("lives", "tries")))
                .contains("the field A.tries, in place of A.lives, is 8");
    }

    @Test
    void aCheckNeitherFailsOnAStaleViewNorRunsAScriptsIterator() {
        String game = """
                static class Deck extends ArrayList<Integer> { public Iterator<Integer> iterator() { throw new Error(); } }
                final Deck deck = new Deck(); final List<Integer> all = new ArrayList<>(); List<Integer> page;
                final Map<String, Integer> scores = new IdentityHashMap<>(); Map.Entry<String, Integer> best;
                public void update(float dt) {
                    page = all.subList(0, 0); all.add(1);
                    scores.put("Ann", 9); var entries = scores.entrySet().iterator(); best = entries.next(); entries.remove();
                }""";
        assertThat(differenceBetween(game, game)).isEmpty();
    }

    private String differenceAfter(String edited) {
        return differenceBetween(GAME, edited);
    }

    private String differenceBetween(String original, String edited) {
        begin(original);
        editor.run("step 5");
        Replay replay = onGameThread(() -> {
            CheckTaker taker = new CheckTaker();
            taker.take(session().world());
            Replay.Start start = Replay.Start.of("main", null, Settings.DEFAULT, RegionalSettings.now());
            return new Replay(start, 0, null, new InputLog(), new TreeMap<>(), taker.checks());
        });
        editor.run("stop");
        editor.script("A", edited).run("reload", "step", "stop", "step 5");
        return onGameThread(() ->
                new CheckComparer(replay).compare(session().world(), () -> {}).orElse(""));
    }
}
