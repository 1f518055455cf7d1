package dev.molt.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Actor;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.FormerName;
import dev.molt.Property;
import dev.molt.Range;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.report.Log;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SceneLoadingTest {
    private TestGame game;

    enum Mood {
        CALM,
        @FormerName("CROSS")
        ANGRY
    }

    record Span(int from, int to) {}

    static class Loot {
        public String name = "coin";
        public int count = 1;
    }

    static class Door extends Component {
        @Range(min = 0, max = 10)
        public float range = 2;

        public int hinges;
        public Mood mood;
        public Door twin;
        public Actor guard;
        public Vector2f offset;
        public Color tint;
        public long[] codes;
        public Set<Mood> moods;
        public Map<Integer, List<Span>> spans;
        public Loot loot;
        public final int fixed = 1;
        public transient int passing;
        public Random dice;
        int hidden;

        @Property
        @FormerName("key")
        private String secret;
    }

    @BeforeEach
    void openWorld(@TempDir Path folder) {
        game = new TestGame(folder, SceneLoadingTest.class);
    }

    private static String sceneWith(String properties) {
        return "{\"actors\": [\n{\"id\": 5, \"name\": \"door\", \"components\": [{\"script\": \"Door\", \"properties\": {\n"
                + properties + "}}]}]}";
    }

    private Door load(String properties) {
        game.open(sceneWith(properties));
        return game.world.first(Door.class);
    }

    @Test
    void propertiesArePublicOrMarkedFieldsOfTypesThatCanBeSaved() {
        assertThat(Layout.of(Door.class).properties().keySet())
                .containsExactly(
                        "range", "hinges", "mood", "twin", "guard", "offset", "tint", "codes", "moods", "spans", "loot",
                        "secret");
    }

    @Test
    void everyKindOfPropertyLoads() {
        Door door = load("""
                "range": 4.5, "mood": "CALM", "twin": {"actor": 5, "script": "Door"}, "guard": {"actor": 5},
                "offset": [1, 2], "tint": "#ff0000", "codes": [9007199254740993], "moods": ["ANGRY"],
                "spans": {"7": [{"from": 1, "to": 2}]}, "loot": {"count": 3}, "secret": "s"
                """);
        assertThat(door.range).isEqualTo(4.5f);
        assertThat(door.mood).isEqualTo(Mood.CALM);
        assertThat(door.twin).isSameAs(door);
        assertThat(door.guard).isSameAs(door.actor());
        assertThat(door.offset).isEqualTo(new Vector2f(1, 2));
        assertThat(door.tint).isEqualTo(Color.RED);
        assertThat(door.codes).containsExactly(9007199254740993L);
        assertThat(door.moods).containsExactly(Mood.ANGRY);
        assertThat(door.spans).isEqualTo(Map.of(7, List.of(new Span(1, 2))));
        assertThat(door.loot).extracting(loot -> loot.name, loot -> loot.count).containsExactly("coin", 3);
        assertThat(door.secret).isEqualTo("s");
    }

    @Test
    void formerNamesAndOtherSpellingsAreTaken() {
        Door door = load("\"key\": \"s\", \"mood\": \"CROSS\", \"moods\": [\"calm\"], \"hinges\": 3.0");
        assertThat(door)
                .extracting(d -> d.secret, d -> d.mood, d -> d.moods, d -> d.hinges)
                .containsExactly("s", Mood.ANGRY, Set.of(Mood.CALM), 3);
    }

    @Test
    void aSceneAsPeopleTypeItLoads() {
        game.open(("\uFEFF// the hall\r\n"
                        + sceneWith("/* tall */ \"secret\": \"żółć\",").replace("\n", "\r\n"))
                .getBytes(UTF_8));
        assertThat(game.world.first(Door.class).secret).isEqualTo("żółć");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16, 1", "x-UTF-16LE-BOM, 1", "UTF-16LE, 1", "UTF-16BE, 1", "windows-1252, 3"})
    void aSceneInAnotherEncodingIsRefusedWithItsLine(String charset, int line) {
        byte[] content = ("// the\r\n// hall\n// " + (line == 1 ? "" : "é") + "\n" + sceneWith(""))
                .getBytes(Charset.forName(charset));
        assertThatThrownBy(() -> game.open(content))
                .hasMessageEndingWith(":" + line + ": this is not UTF-8 text. Save it as UTF-8.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "hinges": 2.5                        | a whole number
            "hinges": 3000000000                 | to 2147483647
            "hinges": null                       | a whole number
            "hinges": 1, "hinges": 2             | Duplicate
            "range": 1e39                        | fits a float
            "mood": "CALN"                       | CALM
            "twin": {"actor": 6}                 | no actor in this scene has the id 6
            "offset": [1]                        | [x, y]
            "spans": {"7": ["one"]}              | spans[7][0]
            """)
    void anAmbiguousValueIsRefusedWithItsLineAndTheWorldStays(String properties, String cause) {
        Door before = load("");
        assertThatThrownBy(() -> load(properties))
                .hasMessageStartingWith("main.json:3: ")
                .hasMessageContaining(cause);
        assertThat(game.world.first(Door.class)).isSameAs(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"actors": [{"id": 1}, {"id": 1}]}                                 | two actors have the id 1
            {"actors": [{"id": 1, "parent": 2}, {"id": 2, "parent": 1}]}       | cycle
            {"actors": [{"parent": 9}]}                                        | the id 9
            {"format": 3, "actors": []}                                        | newer Molt
            {"actor": []}                                                      | "actors" is missing
            {"actors": [{"components": [{}]}]}                                 | "script" is missing
            {"actors": [{"components": [{"script": "Door"}, {"script": "Door"}]}]} | twice
            {"actors": []} []                                                  | more text
            {"actors": [                                                       | end-of-input
            """)
    void anUnsoundSceneIsRefused(String scene, String cause) {
        assertThatThrownBy(() -> game.open(scene))
                .hasMessageStartingWith("main.json:1: ")
                .hasMessageContaining(cause);
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        assertThatThrownBy(() -> load("\"spans\": " + "[".repeat(100_000))).hasMessageContaining("more than 200 deep");
    }

    @Test
    void unknownScriptsAndPropertiesAreParkedWithAWarning() {
        game.open("""
                {"actors": [{"name": "a", "colour": 1, "components": [
                  {"script": "Dor", "properties": {"x": 1}}, {"script": "Door", "properties": {"rnage": 3}}]}]}
                """);
        assertThat(String.join("\n", game.logged(Log.Level.WARNING)))
                .contains("Did you mean 'Door'?", "Did you mean 'range'?", "colour");
        assertThat(game.world.scenes().capture().scene().actors().get(0).components())
                .extracting(data -> Json.line(data.saved()))
                .containsExactly("{\"x\":1}", "{\"rnage\":3}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../molt", "/etc/passwd", "a/../../b", ""})
    void sceneAndAssetNamesStayInsideTheProject(String name) {
        assertThatThrownBy(() -> game.world.instantiate(name)).hasMessageContaining("not inside scenes/");
        assertThatThrownBy(() -> game.world.asset(name)).hasMessageContaining("not inside assets/");
    }
}
