package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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

    @Test
    void anEditedActorIsSavedWholeExceptForWhatItMakesItself() {
        editor.run("set gate.position [50,0]");
        String saved = editor.saved();
        assertThat(saved).contains("Lamp").containsOnlyOnce("\"range\"").doesNotContain("glow");
        editor.run("load main");
        assertThat(editor.get("#3.Lever.door.range")).isEqualTo("7.0");
        assertThat(editor.get("#3.parent")).contains("2");
        assertThat(editor.get("#2.Door.range")).isEqualTo("2.0");
        assertThat(editor.saved()).isEqualTo(saved);
    }

    @Test
    void bringingAnActorIntoTheSceneIsOneStepThatOutlastsPlay() {
        String without = editor.saved();
        editor.run("set lever.layer 1");
        String with = editor.saved();
        editor.run("undo", "step", "stop");
        assertThat(editor.saved()).isEqualTo(without);
        editor.run("redo");
        assertThat(editor.saved()).isEqualTo(with);
    }

    @Test
    void aReferenceToSuchAnActorIsSavedWithItsTarget() {
        editor.run("spawn mine Lever", "set mine.Lever.door door", "save", "load main");
        assertThat(editor.get("mine.Lever.door.range")).isEqualTo("7.0");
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
