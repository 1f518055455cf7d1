package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.PlayState;
import java.util.List;
import java.util.Map;
import org.joml.Vector2f;
import org.junit.jupiter.api.Test;

class TimeCommandsTest extends TimeTest {
    @Test
    void rewindTakesFramesOrSecondsAndEndsPaused() {
        walk("");
        assertThat(number("a.A.x", "rewind 15")).isEqualTo(15);
        assertThat(number("a.A.x", "rewind 0.1s")).isEqualTo(9);
        assertThat(result("timeline").toString())
                .matches("\\{\"first\":0,\"frame\":19,\"last\":40,\"bytes\":[1-9]\\d+}");
        editor.run("play", "seek 3");
        assertThat(session().state()).isEqualTo(PlayState.PAUSED);
    }

    @Test
    void aFrameIsTheWorldBeforeTheCommandsThatFollowedItAndAStepRepeatsThose() {
        walk("");
        editor.run("set a.A.x 500", "spawn b A", "step 2", "destroy b", "undo", "step", "seek 40");
        assertThat(number("a.A.x")).isEqualTo(20);
        assertThat(result("status").get("actors").asInt()).isEqualTo(1);
        assertThat(number("a.A.x", "step")).isEqualTo(500);
        assertThat(number("b.A.pace", "step 9")).isEqualTo(1);
        assertThat(result("timeline").get("last").asInt()).isEqualTo(50);
    }

    @Test
    void theTimeScaleGoesBackAndIsPlayedAgain() {
        begin("""
                public double x;
                @Override public void update(float dt) {
                    x += Math.round(dt * 60);
                    if (world().frame() == 9) world().setTimeScale(3);
                }
                """);
        assertThat(number("a.A.x", "step 20")).isEqualTo(40);
        assertThat(number("a.A.x", "seek 5", "step 3")).isEqualTo(8);
        assertThat(number("a.A.x", "seek 15")).isEqualTo(25);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aCommandInThePastCountsOnceTheGameGoesOnFromThere() {
        walk("");
        assertThat(number("a.A.x", "seek 20", "set a.A.pace 5", "seek 19", "seek 40"))
                .isEqualTo(20);
        assertThat(number("a.A.x", "seek 20", "set a.A.pace 5", "seek 40")).isEqualTo(60);
        assertThat(number("a.A.x", "seek 25")).isEqualTo(35);
    }

    @Test
    void replayPausesAtTheEndOfTheRecordingButAStepGoesOn() {
        walk("");
        editor.run("speed 100", "seek 5", "playback");
        awaitPause();
        assertThat(List.of(frame(), number("a.A.x"))).containsExactly(40L, 20L);
        assertThat(editor.refusal("playback")).contains("Nothing is recorded after frame 40");

        editor.run("seek 5", "speed 0.01", "playback", "pause");
        long from = frame();
        editor.run("step 50");
        assertThat(frame()).isEqualTo(from + 50);
    }

    @Test
    void playOrAKeyDropsTheRecordedFuture() {
        walk("");
        editor.run("seek 25");
        editor.refusal("key nosuch down");
        assertThat(result("timeline").get("last").asInt()).isEqualTo(40);
        assertThat(number("a.A.x", "key right up", "step 20")).isEqualTo(15);

        editor.run("seek 12", "speed 0.01", "play", "pause");
        assertThat(result("timeline").get("last").asLong()).isEqualTo(frame());
        assertThat(number("a.A.x", "step 50")).isEqualTo(frame() - 10);
    }

    @Test
    void aRealKeyTakesOverAndOneThatWasReleasedMeanwhileIsNotStuck() {
        begin(WALKER);
        editor.run("step");
        realKey("right", true);
        editor.run("step 10", "seek 5");
        realKey("right", false);
        editor.run("seek 11");
        realKey("space", true);
        assertThat(number("a.A.x", "step 5")).isEqualTo(10);

        editor.run("seek 4");
        realKey("left", true);
        assertThat(number("a.A.x", "step 5")).isEqualTo(3);
        assertThat(result("timeline").get("last").asInt()).isEqualTo(9);
    }

    @Test
    void aLoopShowsEachSaveAndEachSetInItsNextPass() {
        walk("");
        editor.run("speed 100", "loop 10 30", "pause");
        change("A", "x += pace", "x += 10 * pace");
        assertThat(xAfterTheNextPass()).isEqualTo(200);
        editor.run("step 8", "set a.A.pace 2");
        assertThat(xAfterTheNextPass()).isEqualTo(400);
        editor.run("step 12", "set #1.A.pace 3");
        assertThat(xAfterTheNextPass()).isEqualTo(600);

        editor.run("loop 10 30", "loop off");
        awaitPause();
        assertThat(List.of(frame(), number("a.A.x"))).containsExactly(40L, 600L);
        assertThat(number("a.A.x", "seek 25")).isEqualTo(450);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aValueSetInALoopOnAnActorThatIsSpawnedInsideItIsSetAtItsOwnFrame() {
        begin(WALKER);
        editor.run("key right down", "step 15", "spawn b A", "step 25", "speed 0.01", "loop 10 30", "pause");
        editor.run("step " + (20 - frame()), "set b.A.pace 7");
        xAfterTheNextPass();
        assertThat(number("b.A.x")).isEqualTo(75);
        assertThat(log()).containsOnlyOnce("'set b.A.pace 7' cannot be applied again at frame 10");
    }

    @Test
    void aKeptValueTakesThePlaceOfRecordedOnesAndWhatWasSeenThenIsThePast() {
        begin(WALKER);
        editor.run("key right down", "step 10", "set #1.A.pace 2", "step 10", "set a.A.pace 5", "keep a.A.pace");
        assertThat(number("a.A.x", "seek 5", "step 15")).isEqualTo(80);
        assertThat(number("a.A.x", "seek 14")).isEqualTo(50);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
        assertThat(number("a.A.pace", "stop")).isEqualTo(5);
    }

    @Test
    void anyLaterEditOfAKeptValueOutlastsAJump() {
        walk(
                "public org.joml.Vector2f goal = new org.joml.Vector2f(); public void editor(Inspector ui) { if (ui.button(\"Faster\")) pace += 10; }");
        editor.run("keep a.A.goal", "set a.A.goal.y 4", "keep a.A.pace", "set a.A.pace 2", "set a.A.pace 3", "undo");
        assertThat(number("a.A.pace", "seek 30")).isEqualTo(2);
        assertThat(number("a.A.goal.y")).isEqualTo(4);
        assertThat(number("a.A.pace", "click a.A Faster", "seek 20")).isEqualTo(12);
    }

    @Test
    void anEditFromBeforeAJumpCannotBeUndoneAndALaterOneCan() {
        walk("");
        editor.run("set a.A.pace 9", "seek 20");
        editor.refusal("undo");
        assertThat(number("a.A.pace", "set a.A.pace 4", "undo")).isEqualTo(1);

        editor.run("speed 0.01", "loop 10 30", "pause", "spawn b A");
        xAfterTheNextPass();
        editor.refusal("undo");
        editor.run("stop", "undo");
        assertThat(result("status").get("actors").asInt()).isZero();
    }

    @Test
    void aTrailFollowsEachSaveAndLeavesTheWorldAsItWas() {
        walk("");
        editor.run("seek 35");
        JsonNode points = result("trail a 10 30").get("points");
        assertThat(points).hasSize(21);
        assertThat(points.get(0) + " " + points.get(20)).isEqualTo("[0.0,0.0] [20.0,0.0]");

        change("A", "x += pace", "x += 3 * pace");
        eventually(() -> assertThat(history().trail().get(20)).contains(new Vector2f(60, 0)));
        editor.run("keep a.A.pace", "set a.A.pace 2");
        eventually(() -> assertThat(history().trail().get(20)).contains(new Vector2f(120, 0)));
        assertThat(List.of(frame(), number("a.A.x"), number("a.A.x", "seek 20")))
                .containsExactly(35L, 20L, 10L);
        editor.run("trail off");
        assertThat(history().trail()).isEmpty();
    }

    @Test
    void aTrailShowsWhatAStepWouldAfterACommandInThePast() {
        walk("");
        editor.run("seek 20", "set a.A.pace 5");
        assertThat(result("trail a 10 30").at("/points/20/0").asInt()).isEqualTo(60);
        assertThat(result("trail a 25 30").at("/points/0/0").asInt()).isEqualTo(35);
        editor.run("seek 19");
        eventually(() -> assertThat(history().trail().get(0)).contains(new Vector2f(15, 0)));
    }

    @Test
    void aTrailHasGapsWhereItsActorDoesNotExistAlthoughANamesakeDoes() {
        begin(WALKER);
        editor.run("step", "spawn b", "step", "destroy b", "step", "spawn b", "set b.position.x 4", "step");
        assertThat(result("trail b 0 4").get("points")).hasToString("[null,null,null,null,[4.0,0.0]]");
    }

    @Test
    void whenFindsTheLatestChangeUpToNowAndLeavesTheWorldAsItWas() {
        walk("");
        change("A", "x += pace", "x += 2 * pace");
        editor.run("step 100");
        assertThat(result("when a.A.x")).hasToString("{\"frame\":30,\"from\":19,\"to\":20}");
        assertThat(result("when a.A.pace")).hasToString("{\"frame\":null,\"from\":null,\"to\":null}");
        assertThat(frame()).isEqualTo(140);
        editor.run("seek 11", "set a.A.pace 4");
        assertThat(result("when a.position.x").get("frame").asInt()).isEqualTo(11);
        assertThat(number("a.A.x", "step")).isEqualTo(9);
    }

    @Test
    void breakPausesAfterAFrameThatChangesTheValueOrFails() {
        walk("int n; public void lateUpdate(float dt) { if (++n == 50) throw new IllegalStateException(); }");
        editor.run("break a.A.x", "seek 0", "step 40");
        assertThat(frame()).isEqualTo(11);
        assertThat(log()).contains("Paused at frame 11, which changed a.A.x from 0 to 1.");

        editor.run("break off", "break a.A.pace", "break errors", "set a.A.pace 2", "undo");
        change("A", "pace = 1", "pace = 3");
        editor.run("step 30", "speed 100", "play");
        awaitPause();
        assertThat(frame()).isEqualTo(50);
        assertThat(editor.run("break off", "seek 0", "step 60")).isEqualTo("paused at frame 60");
    }

    @Test
    void speedChangesHowOftenFramesRunAndNotTheirLength() {
        begin("Set<Float> lengths = new HashSet<>(); public void update(float dt) { lengths.add(dt); }");
        editor.run("step", "speed 100", "play");
        // In real time these frames would take longer than the deadline.
        eventually(() -> assertThat(frame()).isGreaterThan(3700));
        editor.run("pause");
        assertThat(result("get a.A.lengths")).hasSize(1);
    }

    @Test
    void aHistoryKeepsItsSecondsAndDropsWhatIsOlder() {
        editor.script("A", WALKER).start(withHistory(1), false).run("spawn a A", "key right down", "step 600");
        long first = result("timeline").get("first").asLong();
        assertThat(first).isBetween(400L, 540L);
        assertThat(number("a.A.x", "seek " + first)).isEqualTo(first);
        assertThat(editor.refusal("rewind 1")).contains("frames " + first + " to 600");
    }

    @Test
    void badInputIsRefusedWithTheRemedyAndChangesNothing() {
        walk("");
        Map<String, String> refusals = Map.ofEntries(
                Map.entry("seek 41", "frames 0 to 40"),
                Map.entry("seek -1", "frames 0 to 40"),
                Map.entry("seek x", "not a frame's number"),
                Map.entry("rewind 41", "frames 0 to 40"),
                Map.entry("rewind 9s", "frames 0 to 40"),
                Map.entry("rewind -1", "neither frames"),
                Map.entry("loop 5 99", "frames 0 to 40"),
                Map.entry("loop 9 9", "earlier frame first"),
                Map.entry("loop 9", "Usage"),
                Map.entry("trail a 30 10", "earlier frame first"),
                Map.entry("trail nobody 1 2", "no actor"),
                Map.entry("trail a", "Usage"),
                Map.entry("when a.A.nothing", "nothing"),
                Map.entry("break a.A.nothing", "nothing"),
                Map.entry("speed 0", "0.01 to 100"),
                Map.entry("speed NaN", "0.01 to 100"));
        refusals.forEach((command, part) ->
                assertThat(editor.refusal(command)).as(command).contains(part));
        assertThat(List.of(frame(), number("a.A.x"))).containsExactly(40L, 20L);
    }

    @Test
    void withoutAHistoryTheRefusalSaysWhy() {
        List<String> commands = List.of("seek 0", "rewind 1", "playback", "loop 0 1", "trail a 0 1", "when a.A.x");
        editor.script("A", WALKER).start(withHistory(0), false).run("spawn a A");
        commands.forEach(command -> assertThat(editor.refusal(command)).contains("stopped"));
        editor.run("step 5", "keep a.A.pace", "set a.A.pace 2", "break a.A.x", "key right down", "step 5");
        commands.forEach(command -> assertThat(editor.refusal(command)).contains("History is off", "molt.json"));
        assertThat(result("timeline")).hasToString("{\"first\":6,\"frame\":6,\"last\":6,\"bytes\":0}");
    }

    private static Settings withHistory(int seconds) {
        return new Settings(
                "main",
                60,
                0,
                "Molt",
                1280,
                720,
                Settings.DEFAULT.window(),
                seconds,
                "",
                true,
                Settings.DEFAULT.timeLimit(),
                false,
                Settings.DEFAULT.input());
    }

    private void realKey(String name, boolean down) {
        onGameThread(() -> {
            session().realInput().key(name, down);
            // A press that takes over also plays, which would leave the frame to chance.
            session().pause();
            return true;
        });
    }

    /** Steps to the end of the paused loop from 10 to 30, back to its start, and to its end again. */
    private long xAfterTheNextPass() {
        return number("a.A.x", "step " + (30 - frame() + 1 + 20));
    }
}
