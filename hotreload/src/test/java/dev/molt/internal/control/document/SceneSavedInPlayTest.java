package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SceneSavedInPlayTest extends EditorTest {
    private static final String A =
            "{id: 1, name: 'a', components: [{script: 'Door', properties: {range: 4, keys: ['red']}}]}";
    private static final String B = "{id: 2, name: 'b', position: [1, 0]}";

    private void save(String... actors) {
        editor.write("scenes/main.json", "{actors: [" + String.join(",", actors) + "]}");
    }

    @BeforeEach
    void play() {
        save(A, B);
        editor.script("Again", "public void start() { world().loadScene(\"main\"); }")
                .write(
                        "scenes/door.json",
                        "{actors: [{components: [{script: 'Door'}]}, {id: 9, name: 'knob'}]}"
                                .replace("{components", "{id: 1, components")
                                .replace("id: 9,", "parent: 1,"))
                .start()
                .run("step 5");
    }

    @Test
    void aValueTakesOnlyWhereTheGameHasLeftTheOldOne() {
        editor.run("set a.Door.range 7");
        save(A.replace("4", "5").replace("red", "blue"), B.replace("[1", "[8"));

        editor.run("reload");

        assertThat(List.of(editor.get("a.Door.range"), editor.get("a.Door.keys"), editor.get("b.position.x")))
                .containsExactly("7.0", "[\"blue\"]", "8.0");
        assertThat(editor.run("stop", "get a.Door.range")).isEqualTo("5.0");
    }

    @Test
    void actorsComeAndGoOnceAndAlsoAfterAJumpBack() {
        save(
                "{id: 2, name: 'b', components: [{script: 'Lever', properties: {door: {actor: 3}}}]}",
                "{id: 3, name: 'd', prefab: 'door', parent: 2}");
        String world = editor.run("reload", "reload", "ls");

        assertThat(world).contains("knob").doesNotContain("#1 ").hasLineCount(3);
        assertThat(editor.get("b.Lever.door.range")).isEqualTo("2.0");
        assertThat(editor.run("step 2", "seek 1", "ls")).isEqualTo(world);
        assertThat(editor.run("seek 7", "ls")).isEqualTo(world);
        assertThat(editor.run("rerun", "ls")).isEqualTo(world);
    }

    @Test
    void aBrokenFileChangesNothingAndTakingAnEditBackShows() {
        save(A.replace("4", "5"), B);
        editor.run("reload");
        save("{");
        editor.attempt("reload");
        assertThat(editor.get("a.Door.range")).isEqualTo("5.0");

        save(A, B);

        assertThat(editor.run("reload", "get a.Door.range")).isEqualTo("4.0");
    }

    @Test
    void theSceneFollowsItsFileAfterAScriptHasLoadedItAgain() {
        editor.run("attach b Again", "step 2");
        save(A.replace("4", "5"), B, "{name: 'c'}");

        assertThat(editor.run("reload", "get a.Door.range")).isEqualTo("5.0");
        assertThat(editor.run("ls")).hasLineCount(3);
    }
}
