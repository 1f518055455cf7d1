package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RerunTest extends TimeTest {
    @Test
    void rerunOfAScriptCoversEveryInstanceAndMakesNoDoubles() {
        editor.script("B", "")
                .script(
                        "A",
                        "int size; public void start() { size = 1; world().spawn(\"hat\"); actor().add(new B()); }")
                .start(Settings.DEFAULT, false)
                .run("spawn a A", "spawn b A", "step");
        change("A", "size = 1", "size = 2");
        editor.run("rerun A", "rerun a.A", "step");
        assertThat(List.of(editor.get("a.A.size"), editor.get("b.A.size"))).containsOnly("2");
        assertThat(result("status").get("actors").asInt()).isEqualTo(4);
        assertThat(result("status").get("suspended")).isEmpty();
    }

    @Test
    void rerunPlaysTheSameInputCommandsAndChanceOnASaveThatWaited() {
        editor.script("A", """
    static class Skin { /*field*/ Skin(String name) { /*set*/ } } Skin skin = new Skin("dark"); public int bonus; int walked; double luck;
    public void update(float dt) { luck += Math.random(); if (input().down("right")) walked += 1 + bonus; }""").start(Settings.DEFAULT, false).run("spawn a A");
        assertThat(editor.refusal("rerun")).contains("stopped");
        editor.run(
                "step 10",
                "key right down",
                "step 4",
                "set a.A.bonus 9",
                "step 3",
                "key right up",
                "step 3",
                "set a.A.bonus 5");
        String luck = editor.get("a.A.luck");
        editor.script("A", """
    static class Skin { String label; Skin(String name) { label = name; } } Skin skin = new Skin("dark"); public int bonus; int walked; double luck;
    public void update(float dt) { luck += Math.random(); if (input().down("right")) walked += 1 + bonus; }""");
        assertThat(editor.refusal("reload")).contains("waits", "label");

        assertThat(editor.run("rerun")).isEqualTo("played 20 frames again on the newest code");
        assertThat(Stream.of("skin.label", "walked", "bonus", "luck").map(field -> editor.get("a.A." + field)))
                .containsExactly("\"dark\"", "34", "5", luck);
        assertThat(result("status").get("errors")).isEmpty();
        assertThat(editor.run("seek 12", "get a.A.walked")).isEqualTo("2");
    }
}
