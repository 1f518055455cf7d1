package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrefabMarksTest extends EditorTest {
    @Test
    void inspectMarksWhatAnInstanceOverridesAddsAndRemoves() {
        editor.script("Bell", "")
                .write(
                        "scenes/gate.json",
                        "{actors: [{name: 'gate', components: [{script: 'Door'}, {script: 'Lever'}]}]}")
                .start()
                .run(
                        "place gate g",
                        "spawn plain Door",
                        "set g.layer 2",
                        "add g.Door.keys",
                        "set g.Door.enabled false");
        editor.run("detach g Lever", "attach g Bell");
        assertThat(editor.run("inspect g")
                        .lines()
                        .filter(line -> line.endsWith(")"))
                        .map(line -> line.replaceAll(" +", " ")))
                .contains(
                        "#1 g (prefab gate)",
                        " layer 2 (overridden)",
                        " Door (disabled) (overridden)",
                        " enabled false (overridden)",
                        " range 2.0 (0 to 10)",
                        " keys 1 item (overridden)",
                        " Bell (added)",
                        " Lever (removed)");
        editor.run("revert #1");
        assertThat(editor.run("inspect g"))
                .containsOnlyOnce("overridden")
                .contains("\"g\"  (overridden)")
                .doesNotContain("added", "removed");
        assertThat(editor.run("inspect plain")).doesNotContain("prefab", "added");
    }

    @Test
    void inspectSaysThatThePrefabIsMissing() {
        editor.write("scenes/main.json", "{format: 2, actors: [{name: 'g', prefab: 'gone', layer: 3}]}")
                .start();
        assertThat(editor.run("inspect g")).contains("prefab gone, which is missing", "3  (overridden)");
    }
}
