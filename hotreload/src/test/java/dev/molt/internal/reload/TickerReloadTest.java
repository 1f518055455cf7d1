package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bindings go on across a reload from where they were, on the new code. */
class TickerReloadTest extends LiveGameTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ticker().after(this, 1, () -> n += 1)",
                "ticker().every(this, 1, () -> n += 1)",
                "ticker().every(this, 1, new Runnable() { public void run() { n += 1; } })",
                "ticker().every(this, 1, handle -> { n += 1; handle.unbind(); })",
                "ticker().bind(this, dt -> { if (world().frame() == 59) n += 1; })",
                "Lerper.of(0, 1).over(0.75).then(Lerper.of(Color.RED, Color.BLUE).over(0.25).onUpdate(c -> { if (c.b() == 1) n += 1; })).start(this)",
                "DynamicLerper.of(new Vector2f(), () -> actor().position()).over(1).onUpdate(v -> {}).onComplete(this::bump).start(this)",
            })
    void aBindingKeepsItsTimeRunsTheNewCodeAndHoldsNoOldLoader(String binding) {
        game.script(
                        "A",
                        "int n; TickHandle kept, ended; void bump() { n += 1; } public void start() { kept = " + binding
                                + "; ended = ticker().bind(this, dt -> n = -1); ended.unbind(); }")
                .play("A")
                .step(29);
        game.change("A", "n += 1", "n += 7");
        game.assertOldCodeUnloads();
        assertThat(game.step(29).get("A.n")).isEqualTo(0);
        assertThat(game.step(1).get("A.n")).isEqualTo(7);
    }

    @Test
    void aLerperThatIsKeptForLaterRunsTheNewCode() {
        game.script(
                        "A",
                        "float x; Lerper hop = Lerper.of(0, 2).onUpdate(v -> x = v); public void afterReload() { hop.start(this); }")
                .play("A");
        assertThat(game.change("A", "x = v", "x = -v").step(1).get("A.x")).isEqualTo(-2f);
    }

    @Test
    void aStartThatIsTriedAgainDoesNotBindTwice() {
        game.script("A", "int n; public void start() { ticker().bind(this, dt -> n++); Integer.parseInt(\"x\"); }")
                .play("A");
        assertThat(game.change("A", "\"x\"", "\"1\"").step(3).get("A.n")).isEqualTo(3);
    }

    @Test
    void aCallbackThatHangsSuspendsItsOwner() {
        game.timeLimit(Duration.ofMillis(400))
                .script("A", "public void start() {\nticker().after(this, 0, () -> { while (true) {} }); }")
                .play("A");
        assertThat(game.suspended()).startsWith("A.java:3: A.A failed in a ticker callback");
    }

    @Test
    void timersAndLerpersGoOnWhenTheirDeletedScriptComesBack() {
        String source = """
            int ticks, beats; float glide; public void start() { int step = actor().name().length(); Actor self = actor();
            ticker().bind(this, dt -> ticks += step); ticker().every(this, 0.25, this::beat); Lerper.of(0, 60).over(1).onUpdate(v -> self.position().x = v).start(this); }
            void beat() { beats++; }""";
        game.script("T", source).script("Other", "").play("T", "Other").step(9);
        assertThat(game.delete("T").reload().warnings())
                .singleElement()
                .asString()
                .contains("the script T is gone");
        game.step(5).touch("Other").assertOldCodeUnloads();

        assertThat(game.script("T", source).reload().warnings()).isEmpty();

        game.step(20);
        assertThat(List.of("T.ticks", "T.beats")).map(game::get).containsExactly(30, 2);
        assertThat(game.world().find("T").position().x).isEqualTo(30);
    }
}
