package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SceneNotesTest extends EditorTest {
    private static final String SCENE = """
            // the hall
            {"$schema": "scene.json", "actors": [
              /* west
                 side */
              {"name": "a#//", "note": {"by": "Ann"}, "position": [0, 0], # at the origin
               "components": [{"script": "Door", "why": 1, "properties": {
                 "keys": ["red", /* rare */ "blue"],
                 "range": 4 // metres
               }}]},
              // east side
              {"name": "b"}
              // {"name": "c"}
            ]}
            // the end
            """;

    @Test
    void commentsAndUnknownKeysStayWithWhatTheyAreAbout() {
        String saved = editor.write("scenes/main.json", SCENE).start().saved();

        assertThat(saved.replaceAll("\\s+", " "))
                .startsWith("// the hall {")
                .contains(
                        "/* west side */ # at the origin { \"id\": 1",
                        "\"by\": \"Ann\"",
                        "\"why\": 1",
                        "\"$schema\"",
                        "/* rare */ \"blue\"",
                        "// metres \"range\"",
                        "// east side { \"id\": 2",
                        "// {\"name\": \"c\"} ]",
                        "// the end");
        assertThat(editor.run("load main", "get #1.Door.range")).isEqualTo("4.0");
        assertThat(editor.saved()).isEqualTo(saved);
    }

    @Test
    void anActorsNotesGoAndReturnWithIt() {
        String saved = editor.write("scenes/main.json", SCENE).start().saved();

        editor.run("destroy #1");
        assertThat(editor.saved()).contains("east side").doesNotContain("west", "Ann");

        editor.run("undo");
        assertThat(editor.saved()).isEqualTo(saved);
    }

    @Test
    void notesFollowRenamesAndOutlastTheirComponent() {
        editor.write("scenes/main.json", SCENE)
                .start()
                .renameScript("Door", "Gate", "@FormerName(\"range\") public float reach;")
                .script("Lever", "")
                .run("reload");
        assertThat(editor.saved()).containsPattern("// metres\\s+\"reach\"");

        editor.run("detach #1 Gate");
        assertThat(editor.saved()).contains("// metres", "// \"why\": 1");
    }

    @Test
    void applyKeepsThePrefabsNotes() {
        editor.write("scenes/door.json", "{actors: [{note: 1, components: [{script: 'Door'}]}]} // mine")
                .start();

        editor.run("place door d", "set d.Door.range 3", "apply d");

        assertThat(editor.read("scenes/door.json")).contains("// mine", "\"note\"", "3.0");
    }
}
