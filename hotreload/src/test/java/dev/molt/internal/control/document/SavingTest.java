package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class SavingTest extends EditorTest {
    private static final String ONE_DOOR =
            "{\"actors\": [{\"name\": \"a\", \"components\": [{\"script\": \"Door\", \"properties\": {\"range\": 4}}]}]}";

    /** The fixture is frozen: every later release must open it whole. */
    @Test
    void aFormatOneSceneOpensWholeAndIsSavedAsItWas() throws IOException {
        String fixture;
        try (InputStream in = getClass().getResourceAsStream("/format-1.json")) {
            fixture = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        editor.script("Everything", """
                enum Mood { CALM, ANGRY } record Point(int x, int y) {} static class Loot { public String name; public float weight; }
                public long big; public Map<Point, String> byPoint; public Color[] colours; public Map<Mood, Integer> counts; public Door friend; public char letter;
                public Loot loot; public Mood mood; public List<Double> odd; public org.joml.Vector2f offset; public Actor owner; public String text;
                """).write("scenes/main.json", fixture).start();
        assertThat(editor.get("#7.Everything.big")).isEqualTo("-9007199254740993");
        assertThat(editor.get("#7.Everything.friend.range")).isEqualTo("2.0");
        String withPlainEmoji = fixture.replace("\\uD83D\\uDE00", "😀");
        assertThat(editor.saved()).isEqualTo(withPlainEmoji).isNotEqualTo(fixture);
        editor.run("step", "stop");
        assertThat(editor.saved()).isEqualTo(withPlainEmoji);
    }

    @Test
    void aSaveHoldsWhatTheSceneHadAndWhatDiffersFromTheDefaults() {
        editor.write("scenes/main.json", ONE_DOOR).start().run("spawn b Door");
        String first = editor.saved();
        assertThat(first).containsOnlyOnce("\"range\"").doesNotContain("keys");
        editor.run("set a.Door.range 2");
        assertThat(editor.saved()).isEqualTo(first.replace("4.0", "2.0"));
    }

    @Test
    void aSavedPropertyStaysAtItsDefaultButOneOfARefusedSaveDoesNot() {
        editor.write("scenes/other.json", ONE_DOOR).start().run("spawn b Door", "set b.Door.range 3");
        assertThat(editor.refusal("save other")).contains("--force");
        editor.run("set b.Door.range 2");
        assertThat(editor.saved()).doesNotContain("range");
        editor.run("set b.Door.range 3", "save", "set b.Door.range 2");
        assertThat(editor.saved()).contains("\"range\": 2.0");
    }

    @Test
    void aRemovedPropertyStaysInTheFileUntilItIsPruned() {
        editor.write("scenes/main.json", ONE_DOOR).start().script("Door", "").run("reload");
        assertThat(editor.saved()).contains("\"range\": 4.0");
        editor.run("prune");
        assertThat(editor.saved()).doesNotContain("range");
        assertThat(editor.script("Door", Editor.DOOR).run("reload", "get a.Door.range"))
                .isEqualTo("2.0");
    }

    @Test
    void aChangeOnDiskIsLoadedOnlyWhenNothingWouldBeLost() {
        editor.write("scenes/main.json", ONE_DOOR).start().write("scenes/main.json", ONE_DOOR.replace("4", "5"));
        assertThat(editor.run("reload", "get a.Door.range")).isEqualTo("5.0");
        editor.run("step");
        assertThat(editor.write("scenes/main.json", ONE_DOOR.replace("4", "6")).run("reload", "get a.Door.range"))
                .isEqualTo("6.0");
        assertThat(editor.run("stop", "get a.Door.range")).isEqualTo("6.0");
        editor.run("set a.Door.range 7");
        assertThat(editor.write("scenes/main.json", ONE_DOOR).run("reload")).contains("unsaved edits");
        assertThat(editor.refusal("save")).contains("--force");
        assertThat(editor.attempt("save").reason()).isEqualTo(TypedRefusal.RefusalReason.WOULD_OVERWRITE);
        assertThat(editor.attempt("load no--force").reason()).isNull();
        editor.run("save --force");
        assertThat(editor.read("scenes/main.json")).contains("7.0");
    }

    @Test
    void aBrokenFileIsReportedNeverOverwrittenUnaskedAndLoadedOnceFixed() {
        editor.write("scenes/main.json", "{\"actors\": [\n{").start();
        assertThat(editor.run("status")).contains("scenes/main.json:2");
        assertThat(editor.refusal("save")).contains("--force");
        assertThat(editor.write("scenes/main.json", ONE_DOOR).run("reload", "status"))
                .isEqualTo("stopped, frame 0, 1 actor");
    }

    @Test
    void savingUnderAnotherNameGoesOnThereAndSparesScenesThatWereNotLoaded() {
        editor.write("scenes/theirs.json", ONE_DOOR).start().run("spawn b", "save levels/two", "spawn c", "save");
        assertThat(editor.read("scenes/levels/two.json")).contains("\"c\"");
        assertThat(editor.refusal("save theirs")).contains("--force");
    }

    @Test
    void loadAndQuitSayWhereUnsavedEditsWent() {
        editor.write("scenes/main.json", ONE_DOOR).start().run("set a.Door.range 8");
        assertThat(editor.run("load main")).contains("Unsaved edits", "recover");
        assertThat(editor.get("a.Door.range")).isEqualTo("4.0");
        assertThat(editor.run("recover", "get a.Door.range")).isEqualTo("8.0");
        assertThat(editor.run("quit")).contains("Unsaved edits", ".molt/autosave/main/");
        assertThat(editor.run("save", "quit")).isEqualTo("Bye.");
        assertThat(editor.refusal("recover")).contains("no autosave");
    }

    @Test
    void editsThatCannotBeAutosavedKeepTheSceneOpen() {
        editor.write("scenes/two.json", ONE_DOOR)
                .write(".molt/autosave", "")
                .start()
                .run("spawn precious");

        assertThat(editor.refusal("load two")).contains("'save'", "--force");
        assertThat(editor.refusal("create three")).contains("cannot be autosaved");

        assertThat(editor.run("ls")).contains("precious");
        assertThat(editor.refusal("save two")).contains("has not been loaded");
        assertThat(editor.run("scenes")).doesNotContain("three");
        assertThat(editor.run("load two --force")).contains("are lost");
    }

    @Test
    void newEditsDoNotOverwriteAnAutosaveThatIsStillWaiting() {
        editor.start().run("spawn a Door", "step", "set a.Door.range 8", "keep a.Door.range");
        editor.close();
        editor.start().run("spawn other", "save");
        assertThat(editor.run("recover", "get a.Door.range")).isEqualTo("8.0");
    }

    @Test
    void whatOnCreatedMakesIsNotSavedSoItIsNeverDoubled() {
        editor.script(
                        "Nest",
                        "public Actor egg; public void onCreated() { actor().add(Door.class); egg = world().spawn(\"egg\"); }")
                .start()
                .run("spawn nest Nest");
        assertThat(editor.saved()).doesNotContain("egg", "Door");
        assertThat(editor.run("step", "stop", "load main", "ls")).isEqualTo("#1 nest  Nest, Door\n#2 egg");
    }
}
