package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.document.EditorTest;
import org.junit.jupiter.api.Test;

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
}
