package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.control.document.EditorTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ItemCommandsTest extends EditorTest {
    private static final String TYPES = """
            enum Kind { GEM, KEY } record Loot(String name, Kind kind, List<Integer> odds) { Loot { odds = List.copyOf(odds); } }
            record Size(int side) { Size { if (side < 1) throw new IllegalArgumentException("too small"); } }
            public static class Wave { public int count = 3; public Wave next; }
            public List<String> names = List.of("a", "b", "c"); @Range(min = 2, max = 3) public int[] dice = {};
            public Set<Integer> levels = new TreeSet<>(); public Set<Kind> kinds = EnumSet.noneOf(Kind.class);
            public Set<org.joml.Vector2i> cells = new HashSet<>(); public Deque<Door> doors = new ArrayDeque<>();
            public List<Loot> loot = new ArrayList<>(); public List<Size> sizes; public Wave wave; public Actor friend;
            public Map<String, Wave> waves = Map.of(); public Map<Actor, Color> tints; public Map<org.joml.Vector2f, Integer> heights;
            public int plain; final List<Integer> seen = new ArrayList<>(); List<Integer> alias = seen;
            """;

    private void start() {
        editor.script("A", TYPES).start().run("spawn a A", "spawn d Door");
    }

    private String after(String command, String field) {
        return editor.run(command, "get a.A." + field);
    }

    @Test
    void everyKindOfContainerIsEditedByRowAndEachEditIsOneUndoStep() {
        start();
        List<List<String>> steps = List.of(
                List.of("add a.A.names", "names", "['a','b','c','']"),
                List.of("move a.A.names[0] 2", "names", "['b','c','a','']"),
                List.of("remove a.A.names[1]", "names", "['b','a','']"),
                List.of("add a.A.names \"two words\"", "names", "['b','a','','two words']"),
                List.of("add a.A.names not quoted", "names", "['b','a','','two words','not quoted']"),
                List.of("add a.A.dice", "dice", "[2]"),
                List.of("add a.A.dice 3", "dice", "[2,3]"),
                List.of("move a.A.dice[1] 0", "dice", "[3,2]"),
                List.of("remove a.A.dice[0]", "dice", "[2]"),
                List.of("add a.A.levels", "levels", "[0]"),
                List.of("add a.A.levels", "levels", "[0,1]"),
                List.of("set a.A.levels[0] 7", "levels", "[1,7]"),
                List.of("add a.A.kinds", "kinds", "['GEM']"),
                List.of("add a.A.kinds", "kinds", "['GEM','KEY']"),
                List.of("add a.A.doors d", "doors", "[{'actor':2,'script':'Door'}]"),
                List.of("add a.A.loot", "loot", "[{'name':'','kind':'GEM','odds':[]}]"),
                List.of("add a.A.loot[0].odds", "loot[0].odds", "[0]"),
                List.of("add a.A.sizes", "sizes", "[]"),
                List.of("add a.A.sizes", "sizes", "[{'side':1}]"),
                List.of("add a.A.wave", "wave", "{'count':3,'next':null}"),
                List.of("add a.A.waves \"first one\"", "waves", "{'first one':{'count':3,'next':null}}"),
                List.of("remove a.A.waves[\"first one\"]", "waves", "{}"),
                List.of("add a.A.tints d", "tints", "[[{'actor':2},'#ffffff']]"),
                List.of("remove a.A.tints[d]", "tints", "{}"));
        for (List<String> step : steps) {
            List<ObjectNode> before = editor.actors();
            assertThat(after(step.get(0), step.get(1)))
                    .as(step.get(0))
                    .isEqualTo(step.get(2).replace('\'', '"'));
            List<ObjectNode> changed = editor.actors();
            editor.run("undo");
            assertThat(editor.actors()).as("undo of " + step.get(0)).isEqualTo(before);
            editor.run("redo");
            assertThat(editor.actors()).as("redo of " + step.get(0)).isEqualTo(changed);
        }
    }

    @Test
    void aRefusalSaysWhyAndChangesNothing() {
        start();
        editor.run("add a.A.kinds", "add a.A.kinds", "add a.A.waves x", "add a.A.cells", "add a.A.cells [1,0]");
        List<ObjectNode> before = editor.actors();
        int origin = editor.get("a.A.cells[0].x").equals("0") ? 0 : 1;
        Map.ofEntries(
                        Map.entry("add a.A.plain", "not a list"),
                        Map.entry("add a.A.friend", "name an actor"),
                        Map.entry("add a.A.kinds", "every default item"),
                        Map.entry("add a.A.kinds GEM", "has that item"),
                        Map.entry("set a.A.kinds[0] KEY", "has that item"),
                        Map.entry("set a.A.cells[" + origin + "].x 1", "has that item"),
                        Map.entry("add a.A.dice 9", "out of range"),
                        Map.entry("add a.A.doors", "cannot hold null"),
                        Map.entry("add a.A.waves", "name the new key"),
                        Map.entry("add a.A.waves x", "already"),
                        Map.entry("add a.A.tints nobody", "no actor 'nobody'"),
                        Map.entry("add a.A.seen", "during play"),
                        Map.entry("remove a.A.names", "[index]"),
                        Map.entry("remove a.A.names[3]", "0 to 2"),
                        Map.entry("remove a.A.waves[y]", "no key 'y'"),
                        Map.entry("move a.A.names[0] 3", "0 to 2"),
                        Map.entry("move a.A.kinds[0] 1", "order"),
                        Map.entry("move a.A.waves[x] 0", "order"))
                .forEach((command, cause) ->
                        assertThat(editor.refusal(command)).as(command).contains(cause));
        assertThat(editor.actors()).isEqualTo(before);
    }

    @Test
    void duringPlayAListIsChangedInPlaceAndTheEditsAreRecorded() {
        start();
        editor.run("step 2", "add a.A.seen 4", "remove a.A.names[0]", "step 2");
        assertThat(editor.get("a.A.alias")).isEqualTo("[4]");
        assertThat(after("seek 1", "names")).contains("\"a\"");
        assertThat(after("seek 4", "names")).doesNotContain("\"a\"");
        assertThat(after("stop", "names")).contains("\"a\"");
    }

    @Test
    void aSetStillFindsAnItemThatWasEditedAndKeysThatPrintAlikeStayApart() {
        start();
        editor.run("add a.A.cells", "set a.A.cells[0].x 5");
        assertThat(editor.refusal("add a.A.cells [5,0]")).contains("has that item");
        editor.run("add a.A.heights [1000.125,0]", "add a.A.heights [1000.25,0]");
        JsonNode second = editor.attempt("inspect a.A.heights").result().at("/children/1");
        assertThat(after("remove " + second.path("field").asText(), "heights")).isEqualTo("[[[1000.125,0.0],0]]");
    }

    @Test
    void parkedPartsFollowTheirItemsAndParkedReferencesAreNotDropped() {
        editor.script(
                        "A",
                        "record Wave(int count, List<Integer> at) {} public List<Wave> waves; public List<Component> parts;")
                .write("scenes/main.json", """
                        {actors: [{id: 1, name: "a", components: [{script: "Gone"}, {script: "A", properties: {
                          parts: [{actor: 1, script: "Gone"}], waves: [{count: 1, at: [], delay: 9}, {count: 2, at: [], delay: 7}]}}]}]}
                        """)
                .start()
                .run("move a.A.waves[0] 1", "add a.A.waves[1].at", "add a.A.waves", "remove a.A.waves[0]");
        assertThat(editor.refusal("add a.A.parts")).contains("parked references", "prune");
        assertThat(editor.saved().replaceAll("\\s", ""))
                .contains("[{\"count\":1,\"at\":[0],\"delay\":9},{\"count\":0,\"at\":[]}]");
    }

    @Test
    void inspectingAFieldGivesThePagesOfALongListAndTheActorsThatFit() {
        editor.script("A", "public int[] many = java.util.stream.IntStream.range(0, 250).toArray();")
                .start()
                .run("spawn a A Lever", "spawn d Door", "spawn child", "set child.parent a", "set a.Lever.door d");
        JsonNode page = editor.attempt("inspect a.A.many[200..]").result();
        assertThat(page.path("children")).hasSize(50);
        assertThat(page.at("/children/49/field").asText()).isEqualTo("a.A.many[249]");
        assertThat(editor.attempt("inspect a.A.many[900..]").result()).isEqualTo(page);
        JsonNode door = editor.attempt("inspect a.Lever.door").result();
        assertThat(door.path("choices").findValuesAsText("label"))
                .containsExactly("d #2 (Door)")
                .containsExactly(door.path("target").asText());
        assertThat(editor.run("inspect a.parent")).contains("d #2").doesNotContain("child", "a #1");
        assertThat(editor.refusal("inspect b.c")).contains("no actor 'b.c'");
    }
}
