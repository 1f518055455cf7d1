package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MadeByOnCreatedTest extends EditorTest {
    @BeforeEach
    void addASpotThatMakesAGate() {
        editor.script("Spot", "public void onCreated() { world().instantiate(\"gate\"); }")
                .script(
                        "Lamp",
                        "public Actor glow; public void onCreated() { actor().add(Door.class); glow = world().spawn(\"glow\"); glow.setParent(actor()); }")
                .write("scenes/gate.json", """
                        {"actors": [{"id": 1, "name": "gate", "components": [{"script": "Lamp"}]},
                          {"id": 2, "name": "lever", "parent": 1, "components": [{"script": "Lever", "properties": {"door": {"actor": 3}}}]},
                          {"id": 3, "name": "door", "components": [{"script": "Door", "properties": {"range": 7}}]}]}
                        """)
                .start()
                .run("spawn spot Spot");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set gate.position [50,0]",
                "set door.Door.range 3",
                "add door.Door.keys red",
                "destroy gate",
                "attach gate Lever",
                "detach door Door",
                "reparent gate spot",
                "reparent spot gate",
                "set spot.parent gate",
                "set mine.Lever.door door",
                "set mine.Lever.watchers [\"gate\"]",
                "set mine.Door.range 3",
                "set mine.Lamp.glow.layer 2",
                "set mine.Lever.door mine"
            })
    void anEditThatNoSceneCouldHoldIsRefusedAndChangesNothing(String edit) {
        editor.run("spawn mine Lever Lamp");
        String saved = editor.saved();
        String world = editor.run("ls") + editor.run("inspect mine") + editor.run("inspect door");

        assertThat(editor.refusal(edit)).contains("anew at each load");

        assertThat(editor.run("ls") + editor.run("inspect mine") + editor.run("inspect door"))
                .isEqualTo(world);
        assertThat(editor.saved()).isEqualTo(saved);
    }

    @Test
    void anEditDuringPlayEndsWithIt() {
        String before = editor.run("ls");

        assertThat(editor.run("step", "set door.Door.range 3", "get door.Door.range"))
                .isEqualTo("3.0");

        assertThat(editor.run("stop", "ls")).isEqualTo(before);
    }

    @Test
    void aReferenceToSuchAnActorCannotBeKept() {
        editor.run("spawn mine Lever", "step", "set mine.Lever.door door");
        assertThat(editor.refusal("keep mine.Lever.door")).contains("ends with play");
    }

    @Test
    void anIdThatUndoHoldsGoesToNoOtherActor() {
        editor.write("scenes/main.json", """
                {"actors": [{"name": "spot", "components": [{"script": "Spot"}]},
                  {"name": "mine", "components": [{"script": "Door", "properties": {"range": 9}}]}]}
                """).run("load main", "destroy mine", "step", "stop", "undo");
        assertThat(editor.get("mine.Door.range")).isEqualTo("9.0");
    }
}
