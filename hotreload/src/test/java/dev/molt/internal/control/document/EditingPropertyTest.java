package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random commands, failing ones among them, and edits of scripts and a map, against a model that is two stacks of scenes and the saved one. For a long run,
 * give {@code -Dmolt.tries=200}; {@code -Dmolt.seed} is the first sequence's seed.
 */
class EditingPropertyTest extends EditorTest {
    private static final int STEPS = 120;
    private static final String SCENE = """
            {"actors": [{"id": 3, "name": "a", "components": [{"script": "Door"}, {"script": "Dial", "properties": {"turns": 4, "gone": 1}}, {"script": "Missing"}]},
              {"id": 1, "name": "b", "parent": 3, "components": [{"script": "Lever", "properties": {"door": {"actor": 3, "script": "Door"}}}, {"script": "Purse"}]},
              {"id": 2, "name": "c", "components": [{"script": "Nest"}, {"script": "Dial"}]},
                        {"id": 4, "name": "level", "components": [{"script": "TileMap", "properties": {"map": "level.tmj"}}]},
                        {"id": 5, "name": "k", "prefab": "dial", "components": [{"script": "Dial", "properties": {"turns": 6}}]}]}
            """;
    private static final String EGG = """
            {"actors": [{"id": 1, "name": "egg", "components": [{"script": "Door", "properties": {"range": 7}}]},
              {"id": 2, "name": "yolk", "parent": 1, "components": [{"script": "Lever", "properties": {"door": {"actor": 1}}}]}]}
            """;
    private static final String DIAL =
            "{actors: [{name: 'dial', components: [{script: 'Dial', properties: {turns: 5}}]}]}";
    private static final String MAP = """
            {"type": "map", "orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "tilesets": [],
             "layers": [{"type": "objectgroup", "name": "things", "objects": [{"id": 1, "name": "laid", "type": "egg", "x": %d, "y": 8, "point": true}]}]}
            """;
    private static final List<String> FAILING = List.of(
            "load broken",
            "load absent",
            "save egg",
            "create egg",
            "recover --now",
            "place pair p",
            "place broken p",
            "paste {}",
            "spawn n Absent",
            "spawn n Door Door",
            "set #1.position far",
            "set #3.Door.range 11",
            "prefab #3 egg");
    private static final String PURSE = """
            int coins; public ObjectNode serialize() { return super.serialize().put("gold", coins); }
            public void deserialize(ObjectNode in) { coins = in.path("gold").asInt(); }
            public void editor(Inspector ui) { if (ui.button("Earn")) { coins++; world().spawn("coin").setParent(actor()); } }
            """;
    private static final Map<String, String> DEFAULTS =
            Map.of("range", "2.0", "keys", "[]", "door", "null", "watchers", "[]", "turns", "0", "target", "null");

    private final Deque<List<String>> done = new ArrayDeque<>();
    private final Deque<List<String>> undone = new ArrayDeque<>();
    private final List<String> trace = new ArrayList<>();
    private List<String> scene;
    private List<String> saved;
    private Random dice;

    // The script that is edited, and its fields, each go by two names.
    private String dial = "Dial";
    private String turns = "turns";
    private String target = "target";

    static LongStream seeds() {
        long first = Long.getLong("molt.seed", 1);
        return LongStream.range(first, first + Integer.getInteger("molt.tries", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void onlyEditsChangeTheSceneAndEachCanBeUndone(long seed) {
        dice = new Random(seed);
        editor.script("Purse", PURSE)
                .script("Nest", "public void onCreated() { world().instantiate(\"egg\"); }")
                .script(dial, dialBody())
                .write("scenes/egg.json", EGG)
                .write("scenes/dial.json", DIAL)
                .write("scenes/broken.json", "{actors: [")
                .write("scenes/pair.json", "{actors: [{}, {}]}")
                .write("assets/level.tmj", MAP.formatted(0))
                .write("scenes/main.json", SCENE)
                .start();
        scene = observed();
        saved = scene;
        try {
            for (int i = 0; i < STEPS; i++) {
                takeAStep();
                assertThat(observed()).isEqualTo(scene);
            }
            while (!done.isEmpty()) {
                replay("undo", done, undone);
            }
            while (!undone.isEmpty()) {
                replay("redo", undone, done);
            }
        } catch (AssertionError failure) {
            throw new AssertionError(
                    "-Dmolt.seed=" + seed + " -Dmolt.tries=1 fails after " + trace + failure.getMessage(), failure);
        }
    }

    private void takeAStep() {
        switch (dice.nextInt(33)) {
            case 0, 1, 2, 3 -> replay("undo", done, undone);
            case 4, 5 -> replay("redo", undone, done);
            case 6, 7, 8 -> play();
            case 9 -> editScript();
            case 10 -> {
                run("save");
                saved = scene;
            }
            case 11 -> {
                if (dice.nextBoolean()) {
                    run("save");
                    saved = scene;
                }
                run("load main");
                scene = saved;
                done.clear();
                undone.clear();
            }
            case 12 -> editScript();
            case 13 -> {
                String command = FAILING.get(dice.nextInt(FAILING.size()));
                boolean dirty = editor.dirty();
                assertThat(attempt(command)).as(command).isFalse();
                assertThat(editor.dirty()).isEqualTo(dirty);
            }
            case 14 -> {
                editor.write("assets/level.tmj", MAP.formatted(dice.nextInt(64)));
                run("reload");
            }
            default -> edit(randomEdit());
        }
    }

    private void edit(String command) {
        // A refused command must leave the scene as the model has it.
        if (attempt(command)) {
            expectStep(observed());
        }
    }

    private void expectStep(List<String> next) {
        if (!next.equals(scene)) {
            done.push(scene);
            undone.clear();
            scene = next;
        }
    }

    private void replay(String command, Deque<List<String>> from, Deque<List<String>> to) {
        assertThat(attempt(command)).as(command).isEqualTo(!from.isEmpty());
        if (!from.isEmpty()) {
            to.push(scene);
            scene = from.pop();
        }
        assertThat(observed()).isEqualTo(scene);
    }

    /** Of all that happens during play, the kept value alone remains. */
    private void play() {
        run("step");
        for (int i = dice.nextInt(4); i > 0; i--) {
            attempt(dice.nextInt(5) == 0 ? "undo" : randomEdit());
        }
        sometimesEditScript();
        String actor = "#" + (2 + dice.nextInt(2));
        int value = 10 + dice.nextInt(1000);
        if (attempt("keep " + turnsOf(actor))) {
            sometimesEditScript();
            run("set " + turnsOf(actor) + " " + value);
            expectStep(scene.stream()
                    .map(line -> line.startsWith(actor + " ")
                            ? line.replaceFirst("(Dial \\w+ \\{[^|]*turns=)\\d+", "$1" + value)
                            : line)
                    .toList());
        }
        run("stop");
    }

    private void sometimesEditScript() {
        if (dice.nextInt(6) == 0) {
            editScript();
        }
    }

    private void editScript() {
        String former = dial;
        switch (dice.nextInt(6)) {
            case 0 -> dial = otherDial();
            case 1 -> turns = otherTurns();
            case 3 -> {
                trace.add("(give the field a type that cannot hold its value)");
                writeDial(former, dialBody().replace("int ", "boolean "));
            }
            case 4 -> {
                String was = target;
                target = was.equals("target") ? "aim" : "target";
                trace.add("(rename " + was + " without an annotation)");
            }
            case 2 -> {
                trace.add("(remove the fields)");
                writeDial(former, "");
            }
            default -> {
                trace.add("(delete the script)");
                editor.delete("scripts/" + dial + ".java").run("reload");
                editor.script(dial, "");
            }
        }
        trace.add("(write " + dial + "." + turns + ")");
        writeDial(former, dialBody());
    }

    private void writeDial(String present, String body) {
        editor.delete("scripts/" + present + ".java").script(otherDial(), "");
        editor.renameScript(otherDial(), dial, body).run("reload");
    }

    private String dialBody() {
        return "public Actor " + target + "; @FormerName(\"" + otherTurns() + "\") public int " + turns + ";";
    }

    private String otherDial() {
        return dial.equals("Dial") ? "Knob" : "Dial";
    }

    private String otherTurns() {
        return turns.equals("turns") ? "clicks" : "turns";
    }

    private String turnsOf(String actor) {
        return actor + "." + dial + "." + turns;
    }

    private String randomEdit() {
        List<String> ids =
                editor.run("ls").lines().map(line -> line.strip().split(" ")[0]).toList();
        String actor = ids.get(dice.nextInt(ids.size()));
        String other = ids.get(dice.nextInt(ids.size()));
        String script = List.of("Door", "Lever", "Purse", "Nest", dial).get(dice.nextInt(5));
        List<String> edits = List.of(
                "spawn n " + script,
                "spawn m Door Lever " + dial,
                "place dial k" + dice.nextInt(3),
                "revert " + turnsOf(actor),
                "duplicate " + actor + " twin",
                "destroy " + actor,
                "attach " + actor + " " + script,
                "detach " + actor + " " + script,
                "set " + actor + ".name n" + dice.nextInt(3),
                "set " + actor + ".parent \"" + other + "\"",
                "set " + actor + ".parent null",
                "set " + actor + ".position.x " + dice.nextInt(3),
                "set " + actor + ".Door.range " + dice.nextInt(12),
                "set " + actor + ".Door.enabled false",
                "set " + turnsOf(actor) + " " + dice.nextInt(4),
                "set " + actor + "." + dial + "." + target + " \"" + other + "\"",
                "set " + actor + ".Lever.door \"" + other + "\"",
                "set " + actor + ".Lever.watchers [\"" + other + "\"]",
                "click " + actor + ".Purse Earn",
                "prune");
        return edits.get(dice.nextInt(edits.size()));
    }

    private boolean attempt(String command) {
        boolean ok = editor.attempt(command).ok();
        trace.add(ok ? command : command + " (refused)");
        return ok;
    }

    private void run(String command) {
        trace.add(command);
        editor.run(command);
    }

    /** A line for each actor, which is the same under either name, and whether or not defaults are written out. */
    private List<String> observed() {
        return editor.actors().stream().map(EditingPropertyTest::describe).toList();
    }

    private static String describe(ObjectNode actor) {
        StringBuilder components = new StringBuilder();
        for (JsonNode component : actor.path("components")) {
            Map<String, String> values = new TreeMap<>(DEFAULTS);
            component
                    .path("properties")
                    .forEachEntry((key, value) ->
                            values.put(key.replace("clicks", "turns").replace("aim", "target"), value.toString()));
            values.entrySet()
                    .removeIf(value ->
                            !value.getKey().equals("turns") && value.getValue().equals(DEFAULTS.get(value.getKey())));
            components.append(" | %s %s %s"
                    .formatted(
                            component.path("script").asText().replace("Knob", "Dial"),
                            component.path("enabled").asBoolean(true),
                            values));
        }
        String own = actor.without("components").toString().replace("Knob", "Dial");
        return "#" + actor.get("id") + " " + own + components;
    }
}
