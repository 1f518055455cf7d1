package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.document.EditorTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsTest extends EditorTest {
    @Test
    void statsCountFramesInstancesAndBindingsAndTimeTheLastReload() {
        String body =
                "int jumps; public void start() { ticker().bind(this, dt -> {}); } public void update(float dt) { if (input().pressed(\"space\")) jumps++; }";
        editor.script("A", body).start().run("spawn a A", "spawn b A", "key space down", "step 20");
        assertThat(editor.get("a.A.jumps")).isEqualTo("1");
        assertThat(editor.run("stats"))
                .contains("over the last 20 frames", "A: 2 instances", "bindings  2", "none yet");

        editor.script("A", body + " int more;").run("reload", "destroy a");
        JsonNode stats = editor.attempt("stats").result();
        assertThat(stats.get("bindings").asInt()).isEqualTo(1);
        assertThat(stats.at("/frameMs/p99").asDouble())
                .isGreaterThanOrEqualTo(stats.at("/frameMs/median").asDouble())
                .isPositive();
        assertThat(stats.get("lastReloadMs").fieldNames())
                .toIterable()
                .containsExactly("read", "compile", "plan", "load", "wait", "patch", "swap");
    }

    @Test
    void statsTimeTheDrawingOfEachScript(@TempDir Path pictures) {
        editor.script(
                        "Slow",
                        "public void draw(Canvas canvas) { try { Thread.sleep(5); } catch (InterruptedException e) {} }")
                .script("Blind", "")
                .start()
                .run("spawn a Slow", "spawn b Blind", "step 1");
        assertThat(editor.run("stats")).doesNotContain("draw");

        editor.run("screenshot " + pictures.resolve("view.png"));

        assertThat(editor.run("stats"))
                .containsPattern("draw      median .* 1 picture")
                .containsOnlyOnce("ms to draw");
        JsonNode stats = editor.attempt("stats").result();
        assertThat(stats.at("/scripts/0/name").asText()).isEqualTo("Slow");
        assertThat(stats.at("/scripts/0/drawMsPerPicture").asDouble())
                .isBetween(5.0, stats.at("/drawMs/median").asDouble());
        assertThat(stats.at("/scripts/1/drawMsPerPicture").asDouble()).isZero();
    }
}
