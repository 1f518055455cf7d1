package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.WindowFeed;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Gamepads, the wheel, text and actions in the history. */
class RewindControlsTest extends TimeTest {
    @BeforeEach
    void start() {
        begin("""
                float x, wheel; int jumps; String text = "", seen = ""; boolean pad;
                public void update(float dt) {
                    x += input().axis("pad-left-x"); wheel += input().wheel(); text += input().typed(); pad = input().padConnected(1);
                    if (input().pressed("jump")) { jumps++; input().rumble(1, 0.5, 0.1); }
                    if (input().pressed("semicolon")) input().bind("jump", "k");
                    seen = x + " " + wheel + " " + text + " " + jumps + " " + input().keys("jump") + " " + (int) input().mouse().x();
                }""");
        session()
                .world()
                .context()
                .readSettingsFrom(new SettingsFile(
                        Project.at(folder),
                        UnaryOperator.identity(),
                        session().world().log()));
        saveActions("\"jump\": [\"space\", \"pad-a\"]");
    }

    @Test
    void allOfItGoesBackAndIsRerunButRumblesOnce() {
        List<Integer> rumbles = new CopyOnWriteArrayList<>();
        session().world().input().onRumble((pad, strength, seconds) -> rumbles.add(pad));
        List<String> seen = new ArrayList<>();
        for (String command : List.of(
                "axis pad-left-x 0.5",
                "wheel 2",
                "type Zoë  😀",
                "mouse 30 40",
                "key pad-a down",
                "key semicolon down",
                "key space down",
                "key k down",
                "key pad-connected up")) {
            seen.add(seen(command, "step"));
        }
        assertThat(seen).last().isEqualTo("4.0 2.0 Zoë  😀 2 [k] 30");
        for (int frame : new int[] {3, 8, 1, 6, 5}) {
            assertThat(seen("seek " + frame)).isEqualTo(seen.get(frame - 1));
        }
        assertThat(seen("seek 2", "step 7")).isEqualTo(seen.get(8));
        assertThat(seen("rerun")).isEqualTo(seen.get(8));
        assertThat(rumbles).containsExactly(1, 1);
        assertThat(number("a.A.jumps", "seek 2", "key space down", "step")).isEqualTo(1);
    }

    @Test
    void editedActionsApplyAtOnceAndToWhatIsPlayedAgain() {
        editor.run("step 2", "key j down", "step", "key j up", "step 2");
        saveActions("\"jump\": [\"q\"]");
        editor.run("step 2");
        saveActions("\"jump\": [\"j\"]");
        assertThat(number("a.A.jumps", "step 2", "key j down", "step")).isEqualTo(1);
        assertThat(seen("seek 6")).endsWith("0 [q] 0");
        assertThat(seen("seek 4")).endsWith("0 [space, pad-a] 0");
        assertThat(seen("seek 1", "seek 10")).endsWith("2 [j] 0");
        assertThat(seen("seek 6")).endsWith("1 [j] 0");
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aBindingOutlastsOtherEditsAndABrokenFile() {
        editor.run("key semicolon down", "step");
        saveActions("\"jump\": [\"space\", \"pad-a\"], \"fire\": [\"f\"]");
        saveActions("\"jump\": [\"spcae\"]");
        assertThat(seen("step")).contains("[k]");
        assertThat(log()).contains("actions.jump[0]", "The last good settings stay");
        assertThat(result("status").path("errors").toString()).contains("molt.json", "actions.jump[0]");
        saveActions("\"jump\": [\"up\"]");
        assertThat(result("status").path("errors")).isEmpty();
        assertThat(seen("step")).contains("[up]");
    }

    @Test
    void aRealPadOutlastsAStopAndItsStickIsNotLeftPushedByAJump() {
        WindowFeed feed = new WindowFeed(session());
        feed.plug(1, true);
        editor.run("step", "stop", "step");
        assertThat(editor.get("a.A.pad")).isEqualTo("true");
        feed.axis("pad-left-x", 1);
        editor.run("step 10");
        feed.axis("pad-left-x", 0);
        editor.run("step 5", "rerun", "seek 5");
        feed.axis("pad-left-y", 0.1f);
        assertThat(onGameThread(session()::state)).isEqualTo(PlayState.PAUSED);
        assertThat(number("a.A.x", "key z down", "step 5")).isEqualTo(4);
        editor.run("seek 3");
        feed.axis("pad-left-y", 1);
        assertThat(onGameThread(session()::state)).isEqualTo(PlayState.PLAYING);
    }

    @Test
    void aScriptThatLackedAnActionGoesOnOnceItIsListed() {
        editor.run("step 2");
        saveActions("\"hop\": [\"space\"]");
        editor.run("step 2");
        assertThat(result("status").get("suspended").toString()).contains("There is no key or action 'jump'");
        saveActions("\"jump\": [\"j\"]");
        assertThat(result("status").get("suspended")).isEmpty();
        assertThat(number("a.A.jumps", "key j down", "step 2")).isEqualTo(1);
        assertThat(number("a.A.jumps", "seek 3")).isZero();
        assertThat(number("a.A.jumps", "seek 6")).isEqualTo(1);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS, "molt.json..");
    }

    @Test
    void commandsSayWhatTheyCouldNotTake() {
        assertThat(editor.refusal("key jump down")).contains("'jump' is an action", "space, pad-a");
        assertThat(result("type \"a\\nb\"").asText()).contains("2 characters", "key enter down");
        editor.write("molt.json", "{\"actions\": {\"jump\": [\"spcae\"]}}");
        assertThat(result("reload").get("warnings").toString()).contains("actions.jump[0]");
        saveActions("");
        assertThat(result("reload").get("warnings")).isEmpty();
    }

    @Test
    void aPadCountsAsAGameKeyAtTheEndOfTheRecording() {
        WindowFeed feed = new WindowFeed(session());
        AtomicInteger gameKeys = new AtomicInteger();
        session().events().onGameKey(gameKeys::incrementAndGet);
        // A command for input drops the future, and leaves the game paused at the recording's new end.
        editor.run("step 5", "seek 2", "mouse 1 1");
        feed.press("pad-a", true);
        feed.axis("pad2-left-x", -1);
        feed.press("mouse-left", true);
        assertThat(onGameThread(gameKeys::get)).isEqualTo(2);
        editor.run("seek 1", "seek 2");
        feed.press("pad-b", true);
        assertThat(onGameThread(session()::state)).isEqualTo(PlayState.PLAYING);
    }

    private void saveActions(String members) {
        editor.write("molt.json", "{\"actions\": {" + members + "}}").run("reload");
    }

    private String seen(String... commands) {
        editor.run(commands);
        return result("get a.A.seen").asText();
    }
}
