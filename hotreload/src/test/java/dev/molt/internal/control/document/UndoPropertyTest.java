package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.io.file.PathUtils;

class UndoPropertyTest {
    private static final String SCENE = """
            {"actors": [{"id": 3, "name": "a", "components": [{"script": "Door", "properties": {"range": 2, "gone": 1}}, {"script": "Missing"}]},
              {"id": 1, "name": "b", "parent": 3, "components": [{"script": "Lever", "properties": {"door": {"actor": 3}}}, {"script": "Purse"}]}]}
            """;

    private static final String PURSE = """
            int coins; public ObjectNode serialize() { return super.serialize().put("gold", coins); }
            public void deserialize(ObjectNode in) { coins = in.path("gold").asInt(); }
            public void editor(Inspector ui) { if (ui.button("Earn")) { coins++; world().spawn("coin").setParent(actor()); } }
            """;

    private Path folder;
    private Editor editor;

    @BeforeProperty
    void openProject() throws IOException {
        folder = Files.createTempDirectory("molt-test");
        editor = new Editor(folder)
                .script("Door", Editor.DOOR)
                .script("Lever", Editor.LEVER)
                .script("Purse", PURSE)
                .start();
    }

    @AfterProperty
    void closeProject() throws IOException {
        editor.close();
        PathUtils.deleteDirectory(folder);
    }

    private static String randomEdit(Random dice) {
        String actor = "#" + (1 + dice.nextInt(7));
        String other = "#" + (1 + dice.nextInt(7));
        String script = List.of("Door", "Lever", "Purse").get(dice.nextInt(3));
        List<String> edits = List.of(
                "spawn n " + script,
                "spawn m Door Lever",
                "destroy " + actor,
                "attach " + actor + " " + script,
                "detach " + actor + " " + script,
                "set " + actor + ".name n" + dice.nextInt(3),
                "set " + actor + ".parent " + other,
                "set " + actor + ".parent null",
                "set " + actor + ".position.x " + dice.nextInt(3),
                "set " + actor + ".Door.range " + dice.nextInt(4),
                "set " + actor + ".Door.enabled false",
                "set " + actor + ".Lever.door \"" + other + "\"",
                "set " + actor + ".Lever.watchers [\"" + other + "\"]",
                "click " + actor + ".Purse Earn",
                "undo",
                "redo",
                "prune",
                "save",
                "step");
        return edits.get(dice.nextInt(edits.size()));
    }

    private int repeatWhilePossible(String command, int most) {
        int times = 0;
        while (times < most && editor.attempt(command).ok()) {
            times++;
        }
        return times;
    }

    @Property(tries = 20, seed = "20260103", shrinking = ShrinkingMode.OFF)
    void undoingAnyEditsGivesBackTheSceneFileAndRedoingThemTheEditedOne(@ForAll long seed) {
        editor.write("scenes/main.json", SCENE).run("load main");
        String original = editor.saved();
        Random dice = new Random(seed);
        for (int i = 0; i < 60; i++) {
            // Many are refused, which must leave no trace either.
            editor.attempt(randomEdit(dice));
            editor.run("stop");
        }
        String edited = editor.saved();
        int steps = repeatWhilePossible("undo", Integer.MAX_VALUE);
        assertThat(editor.saved()).isEqualTo(original);
        repeatWhilePossible("redo", steps);
        assertThat(editor.saved()).isEqualTo(edited);
    }
}
