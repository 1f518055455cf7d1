package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefabTest {
    static final String COIN = "public int worth = 1, size = 1; public Actor shine; public Color tint = Color.WHITE;"
            + " public static class Stats { public int hp = 1, speed = 1; } public Stats stats = new Stats();"
            + " public record Cast(int actor) {} public Cast cast;";
    static final String GLOW = "public int power = 1;";
    static final String ROOT =
            "{id: 1, name: 'coin', components: [{script: 'Coin', properties: {shine: {actor: 2}, %s}}]}";
    static final String SHINE = "{id: 2, name: 'shine', parent: 1, components: [{script: 'Glow'}]}";
    static final String RING = "{id: 3, name: 'ring', parent: 1, components: [{script: 'Glow'}]}";

    @TempDir
    Path folder;

    Editor editor;

    @BeforeEach
    void prepare() {
        editor = new Editor(folder)
                .script("Coin", COIN)
                .script("Glow", GLOW)
                .script("Eye", "public Actor target; public Glow glow;")
                .script("Maker", "public void start() { world().instantiate(\"coin\").setName(\"made\"); }");
        prefab("worth: 2, size: 2");
    }

    @AfterEach
    void close() {
        editor.close();
    }

    void prefab(String properties) {
        scene("coin", ROOT.formatted(properties), SHINE, RING);
    }

    void scene(String name, String... actors) {
        editor.write("scenes/" + name + ".json", "{actors: [" + String.join(",\n", actors) + "]}");
    }

    List<String> get(String... fields) {
        return Stream.of(fields).map(editor::get).toList();
    }

    JsonNode entry(int index) {
        return Json.parse(editor.saved()).orElseThrow().path("actors").path(index);
    }

    @Test
    void aSaveWritesOnlyTheOverridesAndAnEditOfThePrefabReachesTheRest() {
        editor.start().run("place coin a 10 0", "place coin b", "set b.Coin.worth 9");
        assertThat(entry(1))
                .isEqualTo(Json.parse(
                                "{id: 4, name: 'b', prefab: 'coin', components: [{script: 'Coin', properties: {worth: 9}}]}")
                        .orElseThrow());
        prefab("worth: 3, stats: {hp: 5}");
        editor.run("reload");
        List<String> live = get("a.Coin.worth", "b.Coin.worth", "b.Coin.size", "b.Coin.stats", "b.Coin.shine");
        assertThat(live).startsWith("3", "9", "1").contains("{\"hp\":5,\"speed\":1}");
        assertThat(editor.dirty()).isFalse();
        editor.run("load main");
        assertThat(get("a.Coin.worth", "b.Coin.worth", "b.Coin.size", "b.Coin.stats", "b.Coin.shine"))
                .isEqualTo(live);

        prefab("stats: {speed: 7}");
        editor.run("reload");
        assertThat(editor.get("a.Coin.stats")).isEqualTo("{\"hp\":1,\"speed\":7}");
    }

    @Test
    void anOverrideThatEqualsThePrefabsValueOrTheDefaultStays() {
        scene(
                "main",
                "{name: 'a', prefab: 'coin', rotation: 0, components: [{script: 'Coin', properties: {worth: 2, size: 1}}]}");
        editor.start().run("save");
        scene(
                "coin",
                "{name: 'coin', rotation: 1, layer: 4, components: [{script: 'Coin', properties: {worth: 3, size: 3}}]}");
        editor.run("load main");
        assertThat(get("a.Coin.worth", "a.Coin.size", "a.rotation", "a.layer")).containsExactly("2", "1", "0.0", "4");
    }

    @Test
    void aNumberCalledActorIsNoReference() {
        prefab("cast: {actor: 2}");
        editor.start().run("spawn other", "place coin a", "duplicate a b");
        assertThat(get("a.Coin.cast.actor", "b.Coin.cast.actor")).containsExactly("2", "2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{id: 3, name: 'ring', parent: 1, %1$s}, {id: 2, name: 'shine', parent: 1, %1$s}, {id: 1, name: 'coin'}",
                "{id: 1, name: 'coin'}, {id: 2, name: 'ring', parent: 1, %1$s}, {id: 3, name: 'shine', parent: 1, %1$s}",
                "{id: 1, name: 'coin'}, {name: 'ring', parent: 1, %1$s}, {name: 'shine', parent: 1, %1$s}",
                "{id: 1, name: 'coin'}, {id: 3, name: 'ring', parent: 2, %1$s}, {id: 2, name: 'gleam', parent: 1, %1$s}"
            })
    void overridesAndReferencesFollowAChildThatIsReorderedRenumberedOrRenamed(String actors) {
        editor.start().run("place coin a", "spawn eye Eye", "set shine.Glow.power 5", "set eye.Eye.glow ring", "save");
        scene("coin", actors.formatted("components: [{script: 'Glow'}]"));
        for (String way : List.of("reload", "load main")) {
            editor.run(way);
            assertThat(get("#2.Glow.power", "ring.Glow.power", "eye.Eye.glow.power"))
                    .as(way)
                    .containsExactly("5", "1", "1");
            assertThat(editor.attempt("status").result().get("actors").asInt()).isEqualTo(4);
        }
    }

    @Test
    void addedAndRemovedPartsAreOverridesThatRevertTakesBack() {
        editor.start()
                .run(
                        "place coin a 5 5",
                        "attach a Glow",
                        "detach ring Glow",
                        "destroy shine",
                        "spawn hat",
                        "set hat.parent ring");
        String saved = editor.saved();
        editor.run("load main");
        assertThat(editor.saved()).isEqualTo(saved).contains("\"removed\": [\"Glow\"]", "\"destroyed\": true");
        assertThat(editor.run("ls")).isEqualTo("#1 a (prefab coin)  Coin, Glow\n  #3 ring\n    #4 hat");

        editor.run("revert a");
        assertThat(get("a.Coin.shine.name", "ring.Glow.power", "a.position"))
                .containsExactly("\"shine\"", "1", "[5.0,5.0]");
        assertThat(editor.saved()).doesNotContain("components", "removed", "destroyed");
        editor.run("undo");
        assertThat(editor.saved()).isEqualTo(saved);
        assertThat(editor.refusal("set ring.parent null")).contains("part of the prefab 'coin'");
        assertThat(editor.get("ring.parent.name")).isEqualTo("\"a\"");
    }

    @Test
    void applyWritesThePrefabAndUndoRestoresItsBytes() {
        String before = editor.read("scenes/coin.json");
        editor.start().run("place coin a", "place coin b", "set b.Coin.worth 9", "attach b Eye", "set b.Eye.target #6");
        editor.run("apply b.Coin.worth", "apply b.Eye");
        assertThat(get("a.Coin.worth", "a.Eye.target")).containsExactly("9", "{\"actor\":3}");
        assertThat(editor.saved()).doesNotContain("components");

        editor.run("undo", "undo");
        assertThat(editor.read("scenes/coin.json")).isEqualTo(before);
        assertThat(get("a.Coin.worth", "b.Coin.worth", "b.Eye.target")).containsExactly("2", "9", "{\"actor\":6}");
        editor.run("redo", "set b.Coin.shine a");
        assertThat(editor.get("a.Coin.worth")).isEqualTo("9");
        assertThat(editor.refusal("apply b.Coin.shine")).contains("#1, which is not part of the prefab");
    }

    @Test
    void anUndoGivesThePrefabsNewestValue() {
        editor.start().run("place coin a", "place coin b", "set a.Coin.worth 9", "destroy b");
        prefab("worth: 3");
        editor.run("reload", "undo", "undo");
        assertThat(get("a.Coin.worth", "b.Coin.worth", "b.Coin.size")).containsExactly("3", "3", "1");
    }

    @Test
    void anActorBecomesANestedPrefabAndKeepsItsOuterReferences() {
        editor.start().run("spawn hero", "spawn chest Eye", "set chest.Eye.target hero", "set chest.position [4,4]");
        editor.run("place coin loot", "set loot.parent chest", "set ring.Glow.power 3");
        String before = editor.saved();
        editor.run("prefab chest chest");
        assertThat(editor.read("scenes/chest.json"))
                .contains("\"prefab\": \"coin\"", "\"power\": 3")
                .doesNotContain("position");
        editor.run("undo");
        assertThat(folder.resolve("scenes/chest.json")).doesNotExist();
        assertThat(editor.saved()).isEqualTo(before);

        editor.run("redo", "set shine.Glow.power 4", "save");
        prefab("worth: 6");
        editor.run("reload");
        for (String way : List.of("status", "load main")) {
            editor.run(way);
            assertThat(get(
                            "loot.Coin.worth",
                            "ring.Glow.power",
                            "shine.Glow.power",
                            "chest.Eye.target.name",
                            "chest.position"))
                    .containsExactly("6", "3", "4", "\"hero\"", "[4.0,4.0]");
        }
        editor.run("apply shine.Glow.power");
        assertThat(editor.read("scenes/chest.json")).contains("\"power\": 4");
        assertThat(editor.read("scenes/coin.json")).doesNotContain("power");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{actors: [",
                "{actors: []}",
                "{actors: [{components: [{script: 'Coin', properties: {worth: 'x'}}]}]}"
            })
    void aMissingOrBrokenPrefabLosesNothing(String content) {
        editor.start()
                .run("place coin a", "spawn eye Eye", "set a.Coin.worth 5", "set eye.Eye.glow ring", "destroy shine");
        String saved = editor.saved();
        if (content.isEmpty()) {
            editor.delete("scenes/coin.json");
        } else {
            editor.write("scenes/coin.json", content);
        }
        editor.run("reload");
        assertThat(editor.get("a.Coin.size")).isEqualTo("2");
        editor.run("load main", "step", "stop");
        assertThat(editor.saved()).isEqualTo(saved);
        assertThat(editor.run("log"))
                .contains("scenes/main.json:7: actors[0].prefab: the prefab 'coin' cannot be used.");

        prefab("size: 3");
        editor.run("reload");
        assertThat(get("a.Coin.worth", "a.Coin.size", "eye.Eye.glow.power")).containsExactly("5", "3", "1");
        assertThat(editor.saved()).isEqualTo(saved);
    }

    @Test
    void aChildThatThePrefabLosesStaysOnlyForItsOverrides() {
        editor.start().run("place coin a", "set ring.Glow.power 5");
        String saved = editor.saved();
        scene("coin", "{id: 1, name: 'coin'}");
        editor.run("reload");
        assertThat(editor.run("ls")).isEqualTo("#1 a (prefab coin)\n  #3 ring (missing in prefab coin)  Glow (parked)");
        assertThat(editor.saved()).isEqualTo(saved);
        editor.run("load coin", "spawn other");
        assertThat(editor.run("ls")).contains("#4 other");
    }

    @Test
    void cyclesAndEndlessNestingAreRefused() {
        scene("x", "{prefab: 'y'}");
        scene("y", "{prefab: 'x'}");
        scene("n0", "{}");
        for (int i = 1; i <= 12; i++) {
            scene("n" + i, "{id: 1}" + (",{parent: 1, prefab: 'n" + (i - 1) + "'}").repeat(10));
        }
        scene("box", "{prefab: 'coin'}");
        editor.start().run("place coin a");
        assertThat(editor.refusal("load x")).contains("scenes/x.json -> scenes/y.json -> scenes/x.json");
        assertThat(editor.refusal("place n12 b")).contains("more than 500,000 actors");
        assertThat(editor.refusal("save coin --force")).contains("scenes/coin.json -> scenes/coin.json");
        editor.run("load coin");
        assertThat(editor.refusal("place box b")).contains("scenes/coin.json -> scenes/box.json -> scenes/coin.json");
    }

    @Test
    void overridesFollowRenamesMigrateAndParking() {
        editor.start().run("place coin a", "set a.Coin.worth 1", "set ring.Glow.power 5", "detach shine Glow", "save");
        editor.script("Coin", COIN.replace("worth", "value")).run("reload");
        editor.script("Eye", "").renameScript("Glow", "Light", GLOW).run("reload", "migrate");
        assertThat(editor.read("scenes/main.json")).doesNotContain("worth", "Glow");
        String saved = editor.saved();
        assertThat(saved).contains("\"value\": 1", "\"removed\": [\"Light\"]");

        editor.delete("scripts/Coin.java").script("Light", "").run("reload");
        assertThat(editor.saved()).isEqualTo(saved);
        editor.script("Coin", COIN.replace("worth", "value"))
                .script("Light", GLOW)
                .run("reload", "load main");
        assertThat(get("a.Coin.value", "a.Coin.size", "ring.Light.power")).containsExactly("1", "2", "5");
    }

    @Test
    void duringPlayAnEditReachesOnlyTheValuesThatAreStillTheOldOnes() {
        prefab("worth: 2.0, size: 2, stats: {hp: 2}");
        editor.script("Spender", "public void start() { actor().get(Coin.class).worth = 0; }")
                .start();
        editor.run("place coin a", "attach a Spender", "spawn maker Maker", "step 40");
        scene("coin", ROOT.formatted("worth: 3, size: 3, stats: {hp: 3}"), SHINE, "{id: 4, name: 'halo', parent: 2}");
        editor.run("reload");
        String[] fields = {"a.Coin.worth", "a.Coin.size", "made.Coin.worth", "made.Coin.stats.hp"};
        assertThat(get(fields)).containsExactly("0", "3", "3", "3");
        assertThat(editor.run("ls")).doesNotContain("ring").contains("#8 halo", "#9 halo");

        editor.run("step 5", "seek 0");
        assertThat(editor.get("a.Coin.size")).isEqualTo("3");
        editor.run("stop");
        assertThat(get("a.Coin.worth", "halo.parent.name")).containsExactly("3", "\"shine\"");
    }

    @Test
    void aCopyPointsIntoItselfAndKeepsWhatLiesOutsideInItsOwnScene() {
        editor.start()
                .run("spawn hero", "spawn eye Eye", "place coin a", "set eye.Eye.target hero", "set eye.Eye.glow ring");
        assertThat(editor.run("duplicate #2,#3")).isEqualTo("made #6 eye2, #7 a2");
        String clip = editor.run("copy eye a");
        editor.run("paste " + clip);
        assertThat(get("eye2.Eye.glow", "eye3.Eye.glow", "eye3.Eye.target", "a2.Coin.shine"))
                .containsExactly(
                        "{\"actor\":9,\"script\":\"Glow\"}",
                        "{\"actor\":12,\"script\":\"Glow\"}",
                        "{\"actor\":1}",
                        "{\"actor\":8}");
        editor.run("undo", "undo");
        assertThat(editor.actors()).hasSize(5);

        editor.run("create other", "spawn stranger", "paste " + clip, "save");
        assertThat(get("eye.Eye.target", "eye.Eye.glow.power")).containsExactly("null", "1");
        assertThat(editor.read("scenes/other.json")).contains("\"prefab\": \"coin\"");
    }

    @Test
    void aValueKeptInALoadedSceneIsAnUnsavedEditOfThatScene() {
        scene("main", "{components: [{script: 'Menu'}]}");
        scene("level", "{name: 'eye', components: [{script: 'Eye'}]}", "{name: 'a', prefab: 'coin'}");
        editor.script("Menu", "public void start() { world().loadScene(\"level\"); }")
                .start();
        editor.run(
                "step 2",
                "set ring.Glow.power 6",
                "keep ring.Glow",
                "set ring.Glow.power 7",
                "set eye.Eye.target shine");
        editor.run("keep eye.Eye.target", "spawn passing", "set a.Coin.shine passing");
        assertThat(editor.refusal("keep a.Coin.shine")).contains("ends with play");
        editor.run("stop");
        assertThat(editor.dirty()).isTrue();
        assertThat(folder.resolve(".molt/autosave/level")).isNotEmptyDirectory();
        editor.run("undo");
        assertThat(editor.dirty()).isFalse();

        editor.run("redo", "step 2");
        assertThat(get("ring.Glow.power", "eye.Eye.target.name")).containsExactly("7", "\"shine\"");
        assertThat(editor.run("stop", "save")).isEqualTo("saved scenes/main.json and scenes/level.json");
        assertThat(editor.dirty()).isFalse();
        assertThat(editor.read("scenes/level.json")).contains("\"power\": 7").doesNotContain("worth");
    }

    @Test
    void anApplyOrPasteThatWouldNotLoadIsRefused() {
        String before = editor.read("scenes/coin.json");
        editor.start().run("place coin a", "attach a Eye", "attach a Glow", "set a.Eye.glow a");
        assertThat(editor.refusal("apply a.Eye")).contains("would not load", "has no Glow");
        assertThat(editor.read("scenes/coin.json")).isEqualTo(before);

        editor.run("apply a", "spawn eye Eye", "set eye.Eye.glow a");
        String clip = editor.run("copy eye");
        editor.run("detach a Glow");
        assertThat(editor.refusal("paste " + clip)).contains("Nothing was pasted", "has no Glow");
        editor.write("scenes/main.json", "{actors: []}").run("load main", "spawn stranger Glow", "paste " + clip);
        assertThat(editor.get("eye.Eye.glow")).isEqualTo("null");
    }

    @Test
    void anUndoKeepsAChildThatThePrefabHasRenamedSince() {
        editor.start().run("place coin a", "set shine.Glow.power 7");
        scene("coin", ROOT.formatted(""), SHINE.replace("shine", "gleam"), RING, "{id: 4, name: 'gem', parent: 1}");
        editor.run("reload", "undo");
        assertThat(editor.get("gleam.Glow.power")).isEqualTo("1");
        assertThat(editor.saved()).doesNotContain("destroyed");
    }

    @Test
    void overridesFollowNestedChildrenThatASaveGivesIds() {
        scene("wheel", "{id: 1}", "{name: 'hub', parent: 1, components: [{script: 'Glow'}]}");
        scene(
                "car",
                "{id: 1}",
                "{name: 'front', prefab: 'wheel', parent: 1}",
                "{name: 'back', prefab: 'wheel', parent: 1}");
        editor.start().run("place car c", "set #5.Glow.power 4", "save", "load wheel", "save", "load main");
        assertThat(get("#5.Glow.power", "#5.parent.name")).containsExactly("4", "\"back\"");
        editor.run("load car", "save", "load main");
        assertThat(get("#5.Glow.power", "#5.parent.name")).containsExactly("4", "\"back\"");
    }

    @Test
    void aMissingNestedPrefabKeepsItsOverridesThroughSaveAndPrune() {
        scene("chest", "{id: 1}", "{id: 2, prefab: 'coin', parent: 1}");
        editor.start().run("place chest a", "destroy ring", "set coin.Coin.worth 5");
        String saved = editor.saved();
        editor.delete("scenes/coin.json").run("load main", "prune");
        assertThat(editor.saved()).isEqualTo(saved);
        assertThat(editor.refusal("get coin.Coin.worth")).contains("the prefab 'chest' is missing or broken");
    }

    @Test
    void pruneDropsAParkedOverrideAndLeavesThePrefabsValue() {
        editor.start().run("place coin a", "place coin b", "set a.Coin.size 9");
        editor.script("Coin", COIN.replace(", size = 1", "")).run("reload", "prune");
        editor.script("Coin", COIN).run("reload");
        assertThat(get("a.Coin.size", "b.Coin.size")).containsExactly("2", "2");
        assertThat(editor.saved()).doesNotContain("size");
    }

    @Test
    void keptValuesFollowMigrateAndTheirSceneIsNotSavedOver() {
        scene("main", "{components: [{script: 'Menu'}]}");
        scene("level", "{name: 'lamp', components: [{script: 'Glow', properties: {power: 2}}]}");
        editor.script("Menu", "public void start() { world().loadScene(\"level\"); }")
                .start();
        editor.run("step 2", "set lamp.Glow.power 3", "keep lamp.Glow.power", "stop");
        assertThat(editor.refusal("save level")).contains("Type 'save' alone");
        editor.script("Glow", GLOW.replace("power", "watts")).run("reload", "migrate", "save");
        assertThat(editor.read("scenes/level.json")).contains("\"watts\": 3").doesNotContain("power");
        assertThat(editor.refusal("save level")).contains("has not been loaded");
    }
}
