package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.joml.Vector2f;
import org.junit.jupiter.api.Test;

class RecordedEditTest {
    private static final List<String> AWKWARD = List.of(
            "door", "#3", "my door", "none", "", " ", "\"", "it's", "a\\b", "a\nb", "a.\"b c\".d", "and", "[1, 2]");

    @Test
    void everyKindOfEditComesBackFromItsLine() {
        for (String text : AWKWARD) {
            List<WorldEdit> edits = editsWith(text);
            for (WorldEdit edit : edits) {
                for (boolean joins : List.of(false, true)) {
                    RecordedEdit recorded = new RecordedEdit(edit, joins);
                    assertThat(RecordedEdit.parse(recorded.line()))
                            .as(recorded.line())
                            .contains(recorded);
                }
            }
            assertThat(edits)
                    .<Class<?>>extracting(Object::getClass)
                    .containsOnly(WorldEdit.class.getPermittedSubclasses());
        }
    }

    @Test
    void aPlainCommandIsStoredAsItWasTyped() {
        for (String line :
                List.of("set a.position [1, 2]", "spawn \"my door\" Door", "duplicate #1,#2", "reparent a none")) {
            assertThat(RecordedEdit.parse(line).map(RecordedEdit::line)).contains(line);
        }
    }

    @Test
    void aReplayTakesOnlyCommandsThatChangeTheWorld() {
        for (String line : List.of("quit", "save", "rerun", "and load main", "set", "", "nonsense")) {
            assertThat(RecordedEdit.parse(line)).as(line).isEmpty();
        }
    }

    private static List<WorldEdit> editsWith(String text) {
        return List.of(
                new WorldEdit.SetField(text, new NewValue.Typed(text)),
                new WorldEdit.AddItem(text, new NewValue.Typed(text)),
                new WorldEdit.AddItem(text, null),
                new WorldEdit.RemoveItem(text),
                new WorldEdit.MoveItem(text, text),
                new WorldEdit.Spawn(text, List.of(text, "Door")),
                new WorldEdit.Destroy(text),
                new WorldEdit.Attach(text, text),
                new WorldEdit.Detach(text, text),
                new WorldEdit.Reparent(text, text),
                new WorldEdit.Reparent(text, null),
                new WorldEdit.Click(text, text),
                new WorldEdit.Duplicate(List.of(text), text),
                new WorldEdit.Duplicate(List.of("#1", "#2"), null),
                new WorldEdit.Paste(text),
                new WorldEdit.PlacePrefab(text, text, null),
                new WorldEdit.PlacePrefab(text, text, new Vector2f(0.1f, -1e10f)),
                new WorldEdit.RevertOverride(text),
                new WorldEdit.RerunSetUp(text),
                new WorldEdit.Resume(text),
                new WorldEdit.Resume(null),
                new WorldEdit.Prune(),
                new WorldEdit.Undo(),
                new WorldEdit.Redo());
    }
}
