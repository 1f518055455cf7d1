package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrefabChildrenTest extends EditorTest {
    private static final String ROOT =
            "{id: 1, name: 'coin', components: [{script: 'Eye', properties: {glow: {actor: 2}}}]}";
    private static final String SHINE = "{id: 2, name: 'shine', parent: 1, components: [{script: 'Glow'}]}";
    private static final String RING = "{id: 3, name: 'ring', parent: 1, components: [{script: 'Glow'}]}";

    @BeforeEach
    void addACoin() {
        editor.script("Glow", "public int power = 1;").script("Eye", "public Glow glow;");
        scene("coin", ROOT, SHINE, RING);
    }

    private void scene(String name, String... actors) {
        editor.write("scenes/" + name + ".json", "{actors: [" + String.join(",", actors) + "]}");
    }

    @Test
    void applyTakesAddedAndDestroyedChildrenAndUndoGivesThemBack() {
        scene("gem", "{id: 1, name: 'gem'}", "{name: 'spark', parent: 1, components: [{script: 'Glow'}]}");
        editor.start()
                .run("place coin a", "destroy shine", "spawn eye Eye", "reparent eye ring", "set eye.Eye.glow ring");
        editor.run("place gem jewel", "reparent jewel a", "set spark.Glow.power 6", "place coin b");
        String prefab = editor.read("scenes/coin.json");
        String scene = editor.saved();

        editor.run("apply a");

        assertThat(editor.read("scenes/coin.json"))
                .contains("eye", "\"prefab\": \"gem\"", "\"power\": 6")
                .doesNotContain("\"name\": \"shine\"");
        assertThat(editor.saved()).doesNotContain("eye", "gem", "destroyed");
        assertThat(editor.run("ls")).hasLineCount(10);
        editor.run("undo");
        assertThat(editor.read("scenes/coin.json")).isEqualTo(prefab);
        assertThat(editor.saved().lines())
                .containsExactlyInAnyOrderElementsOf(scene.lines().toList());
        assertThat(editor.run("redo", "save", "load main", "ls")).hasLineCount(10);
    }

    @Test
    void aSceneWithSeveralRootsIsNotPlaced() {
        scene("gate", "{name: 'door'}", "{name: 'lever'}");

        assertThat(editor.start().refusal("place gate g")).contains("several actors", "reparent");

        scene("main", "{prefab: 'gate'}");
        assertThat(editor.run("load main", "log")).contains("only the first root of scenes/gate.json");
    }

    @Test
    void anOverrideStaysWithARenamedChildWhoseNameAnotherTakes() {
        editor.start().run("place coin a", "set shine.Glow.power 5", "save");

        scene(
                "coin",
                ROOT,
                SHINE.replace("'shine'", "'gleam'"),
                RING,
                RING.replace("3", "4").replace("ring", "shine"));

        for (String way : List.of("reload", "load main")) {
            editor.run(way);
            assertThat(List.of(editor.get("gleam.Glow.power"), editor.get("shine.Glow.power")))
                    .as(way)
                    .containsExactly("5", "1");
        }
    }
}
