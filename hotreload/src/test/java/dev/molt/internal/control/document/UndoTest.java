package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UndoTest extends EditorTest {
    @Test
    void undoingADestroyRestoresIdOrderChildrenAndReferences() {
        editor.start()
                .run(
                        "spawn first",
                        "spawn door Door",
                        "spawn knob",
                        "spawn lever Lever",
                        "set knob.parent door",
                        "set door.Door.range 4",
                        "set lever.Lever.door door",
                        "set lever.Lever.watchers [\"knob\", \"first\"]");
        String before = editor.saved();
        assertThat(editor.run("destroy door", "step", "get lever.Lever.linked")).isEqualTo("false");
        editor.run("stop", "undo");
        assertThat(editor.dirty()).isFalse();
        assertThat(editor.saved()).isEqualTo(before);
        assertThat(editor.get("lever.Lever.door.range")).isEqualTo("4.0");
    }

    @Test
    void undoWorksAcrossARenameAndForAScriptThatIsGone() {
        editor.start().run("spawn a Door", "set a.Door.range 4", "set a.Door.range 5");
        editor.script("Door", "@FormerName(\"range\") public double reach = 1;").run("reload", "undo");
        assertThat(editor.get("a.Door.reach")).isEqualTo("4.0");
        editor.write("scripts/Door.java", "class Other {}")
                .script("Lever", "")
                .run("reload", "redo", "detach a Door", "undo");
        assertThat(editor.run("ls")).isEqualTo("#1 a  Door (parked)");
        editor.script("Door", Editor.DOOR).run("reload");
        assertThat(editor.get("a.Door.range")).isEqualTo("5.0");
    }

    @Test
    void anEditThatChangesNothingIsNoStepAndOneThatIsPutBackIsClean() {
        editor.start().run("spawn a Door", "save", "set a.Door.range 2", "set a.Door.range 3");
        assertThat(editor.dirty()).isTrue();
        editor.run("set a.Door.range 2");
        assertThat(editor.dirty()).isFalse();
        assertThat(editor.run("undo", "undo", "undo")).isEqualTo("undid: spawn a");
        assertThat(editor.refusal("undo")).contains("nothing to undo");
        editor.run("spawn b");
        assertThat(editor.refusal("redo")).contains("nothing to redo");
    }

    @Test
    void destroyingWhatParkedDataRefersToLeavesASceneThatLoadsAndCanBeUndone() {
        editor.start().run("spawn door Door", "spawn lever Lever", "set lever.Lever.door door");
        editor.delete("scripts/Lever.java").run("reload", "destroy door", "save without");
        editor.script("Lever", Editor.LEVER).run("reload", "undo");
        assertThat(editor.get("lever.Lever.door.range")).isEqualTo("2.0");
        assertThat(editor.run("load without", "get lever.Lever.door")).isEqualTo("null");
    }

    @Test
    void historyIsBounded() {
        editor.start().run("spawn a");
        IntStream.rangeClosed(1, UndoStack.MAX_STEPS + 5).forEach(i -> editor.run("set a.layer " + i));
        IntStream.range(0, UndoStack.MAX_STEPS).forEach(i -> editor.run("undo"));
        editor.refusal("undo");
        assertThat(editor.get("a.layer")).isEqualTo("5");
    }

    @Test
    void editsDuringPlayCanBeUndoneThereAndAreDroppedAtStop() {
        editor.start()
                .run(
                        "spawn a Door",
                        "save",
                        "step",
                        "set a.Door.range 4",
                        "set a.Door.secret 9",
                        "set a.Door.range 5",
                        "undo");
        assertThat(List.of(editor.get("a.Door.range"), editor.get("a.Door.secret")))
                .containsExactly("4.0", "9");
        assertThat(editor.run("stop", "get a.Door.range")).isEqualTo("2.0");
        assertThat(editor.dirty()).isFalse();
    }

    @Test
    void keptValuesOutlastPlayAsOneStep() {
        editor.script(
                        "Faller",
                        "public float speed; public void update(float dt) { speed++; actor().position().add(1, 1); }")
                .start();
        editor.run(
                "spawn a Door Faller",
                "save",
                "step 3",
                "set a.Door.range 6",
                "set a.Door.keys [\"k\"]",
                "keep a.Door.range",
                "keep a.Faller.speed",
                "keep a.position.x",
                "set a.Door.range 7",
                "step 3");
        assertThat(editor.saved()).doesNotContain("range");
        assertThat(editor.refusal("keep a.Door.secret")).contains("not a property");
        editor.run("spawn late Door", "stop");
        assertThat(List.of("Door.range", "Door.keys", "Faller.speed", "position"))
                .map(field -> editor.get("a." + field))
                .containsExactly("7.0", "[]", "3.0", "[3.0,0.0]");
        assertThat(editor.dirty()).isTrue();
        editor.run("undo");
        assertThat(editor.dirty()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            set a.Door.rnage 1          | Did you mean 'range'?
            set a.Dor.range 1           | Did you mean 'Door'?
            set a.Door.range fast       | a.Door.range: expected a number
            set a.Door.range 11         | takes 0 to 10
            set a.Door.range NaN        | takes 0 to 10
            set a.Door.keys ["x", 1]    | a.Door.keys[1]
            set a.Door.keys ["x"        | not valid JSON
            set a.Door.keys[0] x        | the list is empty
            set a.Door.secret 1         | only be set during play
            set a.parent a              | itself
            set a.layer 2.5             | a whole number
            spawn b Door Dor            | Did you mean 'Door'?
            attach a Door               | already has
            detach a Lever              | no component 'Lever'
            destroy #9                  | no actor '#9'
            click a.Door Heal           | no button 'Heal'
            load nope                   | no scene
            save ../outside             | not inside scenes/
            """)
    void aBadCommandSaysWhyAndChangesNothing(String command, String hint) {
        editor.start().run("spawn a Door");
        String before = editor.saved();
        assertThat(editor.refusal(command)).contains(hint);
        assertThat(editor.dirty()).isFalse();
        assertThat(editor.saved()).isEqualTo(before);
    }
}
