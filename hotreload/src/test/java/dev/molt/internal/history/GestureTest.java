package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.command.NewValue;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.control.document.Editor;
import dev.molt.internal.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gesture during play is one edit: to undo, to the history, and in the lines that a replay file stores. */
class GestureTest {
    private Editor editor;

    @BeforeEach
    void play(@TempDir Path folder) {
        editor = new Editor(folder)
                .script("Door", Editor.DOOR)
                .write("scripts/Counter.java", """
                import dev.molt.*;
                public class Counter extends Component implements dev.molt.hook.EditListener {
                    public int size;
                    int edits;
                    public void onEdited(String property) { edits++; }
                }""")
                .start();
        editor.run("spawn a Door", "spawn b Counter", "step 2");
    }

    @AfterEach
    void close() {
        editor.close();
    }

    @Test
    void aDragIsRecordedAsItsLastValue() {
        editor.commands().beginGesture();
        for (int x = 1; x <= 50; x++) {
            editor.commands()
                    .run(new WorldEdit.SetField(
                            "#1.position",
                            new NewValue.Exact(Json.array().add(x).add(0))));
        }
        editor.commands().endGesture();

        assertThat(recordedLines()).containsExactly("set #1.position [50,0]");
        editor.run("seek 1", "seek 3");
        assertThat(editor.get("a.position")).isEqualTo("[50.0,0.0]");
    }

    @Test
    void anUndoInAReplayTakesBackAllActorsOfADrag() {
        editor.run("set a.Door.range 5");
        gesture("set a.position.x 1", "set b.position.x 1", "set a.position.x 2", "set b.position.x 2");
        editor.run("undo");

        assertThat(replayed())
                .containsExactly("set a.Door.range 5", "set a.position.x 2", "and set b.position.x 2", "undo");
        assertThat(values("a.position.x", "b.position.x", "a.Door.range")).containsExactly("0.0", "0.0", "5.0");
    }

    @Test
    void aDragOverSeveralFramesKeepsTheValueThatEachFrameSaw() {
        gesture("set a.Door.range 3", "set a.Door.range 4", "step", "set a.Door.range 5", "set a.Door.range 6");
        editor.run("undo");

        assertThat(replayed()).containsExactly("set a.Door.range 4", "and set a.Door.range 6", "undo");
        assertThat(editor.get("a.Door.range")).isEqualTo("2.0");
    }

    @Test
    void aDragBackToItsStartIsAnUndoStepInAReplayToo() {
        editor.run("set a.position.x 7");
        gesture("set a.Door.range 3", "set a.Door.range 2");
        editor.run("undo");

        assertThat(replayed()).hasSize(4);
        assertThat(editor.get("a.position.x")).isEqualTo("7.0");
    }

    @Test
    void twoDragsStayTwoEdits() {
        gesture("set a.Door.range 3");
        gesture("set a.Door.range 4");
        editor.run("undo");

        assertThat(replayed()).containsExactly("set a.Door.range 3", "set a.Door.range 4", "undo");
        assertThat(editor.get("a.Door.range")).isEqualTo("3.0");
    }

    @Test
    void aScriptThatListensSeesEachValueAgain() {
        gesture("set b.Counter.size 1", "set b.Counter.size 2", "set b.Counter.size 3");

        assertThat(replayed()).hasSize(3);
        assertThat(editor.get("b.Counter.edits")).isEqualTo("3");
    }

    @Test
    void deletingSeveralActorsIsOneStepInAReplay() {
        gesture("destroy a", "destroy b");
        editor.run("undo");

        assertThat(replayed()).containsExactly("destroy a", "and destroy b", "undo");
        assertThat(editor.actors()).hasSize(2);
    }

    private void gesture(String... lines) {
        editor.commands().beginGesture();
        editor.run(lines);
        editor.commands().endGesture();
    }

    private List<String> values(String... fields) {
        return Stream.of(fields).map(editor::get).toList();
    }

    private List<String> recordedLines() {
        editor.run("step");
        return onGameThread(() -> editor.commands().history().recording().commands().values().stream()
                .flatMap(List::stream)
                .toList());
    }

    /** Runs the recorded lines in a new play, as a replay does, and returns them. */
    private List<String> replayed() {
        List<String> lines = recordedLines();
        editor.run("stop", "step 2");
        for (String line : lines) {
            Reply reply = onGameThread(() -> editor.commands().repeat(line));
            assertThat(reply.ok()).as("%s: %s", line, reply.text()).isTrue();
        }
        return lines;
    }

    private <T> T onGameThread(Supplier<T> work) {
        return editor.commands().project().session().mailbox().call(work);
    }
}
