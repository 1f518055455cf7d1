package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.document.EditorTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class InspectorTest extends EditorTest {
    private static final String WIDGETS = """
            enum Mood { CALM, ANGRY } float volume = 1; boolean loud; String motto = "hi"; Mood mood = Mood.CALM; Color tint = Color.RED; public int hp = 3;
            public ObjectNode serialize() { return super.serialize().put("volume", volume); }
            public void deserialize(ObjectNode in) { super.deserialize(in); volume = in.path("volume").floatValue(); }
            public void editor(Inspector ui) {
                ui.defaults(); ui.label("a tough one");
                volume = ui.slider("Master volume", volume, 0, 5); loud = ui.checkbox("loud", loud); motto = ui.text("Motto", motto);
                mood = ui.choice("Mood", mood); tint = ui.color("Tint", tint); ui.progress("Health", hp / 4f); ui.plot("Trend", 0, 1);
                if (ui.button("Heal all")) { hp = 4; world().all(Door.class).forEach(door -> door.range = 9); }
                if (ui.button("Fumble")) { hp = 0; throw new IllegalStateException("oops"); }
            }
            """;

    @Test
    void defaultsShowEveryPropertyWithNestedObjectsAndCollections() {
        editor.script("Bag", """
                enum Kind { GEM, KEY } record Slot(Kind kind, int count) {} public static class Owner { public String name = "Ann"; int hidden; }
                @Range(min = 0, max = 9) public int size = 2; public List<Slot> slots = List.of(new Slot(Kind.KEY, 1));
                public Map<String, Owner> owners = Map.of("first one", new Owner()); public Door door;
                """)
                .start()
                .run("spawn a Bag", "set a.Bag.slots[0].count 5", "set a.Bag.owners[\"first one\"].name Bo Jo");
        assertThat(editor.run("inspect a")).endsWith("""
                  Bag
                    size    2  (0 to 9)
                    slots   1 item
                      [0]
                        kind   "KEY"  (GEM, KEY)
                        count  5
                    owners  1 item
                      ["first one"]
                        name  "Bo Jo"
                    door    null\
                """);
        for (JsonNode widget : editor.attempt("inspect a").result().findParents("field")) {
            assertThat(widget.get("value"))
                    .isIn(
                            null,
                            editor.attempt("get " + widget.get("field").asText())
                                    .result());
        }
    }

    @Test
    void anAssetMarkReachesItemsAndRecordPartsInTheInspector() {
        editor.script("A", """
                public record Step(@Asset(Asset.Kind.SOUND) String sound, String note) {}
                @Asset(Asset.Kind.IMAGE) public List<String> faces = List.of("a.png");
                @Asset public String data = ""; public Step step = new Step("", "");
                """).start().run("spawn a A Sprite");
        assertThat(editor.attempt("inspect a").result().findParents("asset"))
                .extracting(widget -> widget.path("label").asText() + " "
                        + widget.path("asset").asText())
                .containsExactly("[0] IMAGE", "data ANY", "sound SOUND", "sheet SHEET");
    }

    @Test
    void customWidgetsAreShownAndWorkedByTheirLabels() {
        editor.script("A", WIDGETS)
                .start()
                .run(
                        "spawn a A",
                        "set a.A.\"Master volume\" 2.5",
                        "set a.A.loud true",
                        "set a.A.Motto be bold",
                        "set a.A.Mood angry",
                        "set a.A.Tint #0000ff");
        assertThat(editor.run("inspect a"))
                .contains(
                        "hp  ",
                        "a tough one",
                        "2.5  (0 to 5)",
                        "true",
                        "\"be bold\"",
                        "\"ANGRY\"  (CALM, ANGRY)",
                        "#0000ff",
                        "75%",
                        "▁█",
                        "[ Heal all ]");
        assertThat(editor.refusal("set a.A.\"Master volume\" 6")).contains("0.0 to 5.0");
        assertThat(editor.refusal("set a.A.Mood sad")).contains("CALM, ANGRY");
        assertThat(editor.refusal("click a.A Heal al")).contains("Did you mean 'Heal all'?");
        // Only the volume is serialized, so only that made a step.
        assertThat(editor.run("undo", "get a.A.volume")).isEqualTo("1.0");
    }

    @Test
    void aClickIsOneStepWhateverItChangesAndNoneIfItThrows() {
        editor.script("A", WIDGETS).start().run("spawn a A", "spawn d Door", "save");
        assertThat(editor.refusal("click a.A Fumble")).contains("A.java:10", "oops");
        assertThat(editor.get("a.A.hp")).isEqualTo("3");
        assertThat(editor.run("click a.A Heal all", "get d.Door.range")).isEqualTo("9.0");
        editor.run("undo");
        assertThat(List.of(editor.get("a.A.hp"), editor.get("d.Door.range"), editor.dirty()))
                .containsExactly("3", "2.0", false);
    }

    @Test
    void controlCharactersInNamesNeverReachTheTerminal() {
        editor.start().run("spawn \"a\\u001b[2J\\u009b\\n\" Door");
        for (String command : List.of("ls", "inspect #1", "get #1.name", "get #1.Nope.x", "undo")) {
            assertThat(editor.attempt(command).render(false)
                            + editor.attempt(command).render(true))
                    .doesNotContain("\u001b", "\u009b");
        }
    }
}
