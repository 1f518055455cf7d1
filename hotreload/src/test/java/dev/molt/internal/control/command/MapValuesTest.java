package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.Editor;
import dev.molt.internal.core.project.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Tiled sets on an object outranks its prefab and its scripts, whichever of them is saved last. */
class MapValuesTest {
    private static final String MAP = """
            <map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>
            <object id='1' name='gold' type='coin' x='0' y='0'><properties>
              <property name='worth' type='int' value='5'/><property name='opens' type='object' value='3'/>
              <property name='stats' type='class'><properties><property name='hp' type='int' value='1'/></properties></property>
            </properties></object>
            <object id='2' name='plain' type='coin' x='9' y='9'/>
            <object id='3' name='gate' type='door' x='4' y='4'/>
            </objectgroup></map>""";
    private static final String COIN = """
            public int worth = 5; public Actor opens; public Stats stats = new Stats();
            public static class Stats { public int hp = 1; public int armour = 1; }""";

    @TempDir
    Path folder;

    private Editor editor;

    @BeforeEach
    void prepare() {
        editor = new Editor(folder)
                .write("assets/level.tmx", MAP)
                .write("scenes/main.json", prefab("{script: 'TileMap', properties: {map: 'level.tmx'}}"))
                .write("scenes/coin.json", prefab("{script: 'Coin'}"))
                .script("Coin", COIN);
    }

    @AfterEach
    void close() {
        editor.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "step 2"})
    void aPrefabEditReachesOnlyWhatTiledDoesNotSet(String state) {
        editor.start().run(state);
        String edited = prefab("{script: 'Coin', properties: {worth: 2, stats: {hp: 3, armour: 4}}}");
        editor.write("scenes/coin.json", edited.replace("name: 'root'", "name: 'root', position: [7, 7]"))
                .run("reload");
        assertThat(get("gold.Coin.worth", "gold.Coin.stats.hp", "gold.Coin.stats.armour", "plain.Coin.worth"))
                .containsExactly("5", "1", "4", "2");
        assertThat(Float.parseFloat(editor.get("gold.position.x"))).isZero();
    }

    @ParameterizedTest
    @CsvSource({"stop, false", "step 2, false", "step 2, true"})
    void anEditedInitializerReachesOnlyWhatTiledDoesNotSet(String state, boolean swap) {
        editor.start(Settings.DEFAULT, swap).run(state);
        editor.script("Coin", COIN.replace("5", "6").replace("1", "2")).run("reload");
        assertThat(get("gold.Coin.worth", "gold.Coin.stats.hp", "gold.Coin.stats.armour", "plain.Coin.worth"))
                .containsExactly("5", "1", "2", "6");
    }

    @Test
    void whatTheGameHasChangedStays() {
        editor.start().run("step 2", "set gold.Coin.worth 8");
        editor.script("Coin", COIN.replace("5", "6")).run("reload");
        assertThat(editor.get("gold.Coin.worth")).isEqualTo("8");
    }

    @ParameterizedTest
    @CsvSource({"stop, false", "step 2, false", "step 2, true"})
    void aNewFieldTakesTheValueThatWaitsInTiled(String state, boolean swap) {
        editor.script("Coin", "public int size;").start(Settings.DEFAULT, swap).run(state);
        editor.script("Coin", "public int size;" + COIN.replace("5", "6").replace("1", "2"))
                .run("reload");
        assertThat(get("gold.Coin.worth", "gold.Coin.stats.hp", "plain.Coin.worth"))
                .containsExactly("5", "1", "6");
    }

    @Test
    void aRenamedFieldKeepsTakingItsValue() {
        editor.script("Coin", "@FormerName(\"worth\") public int price;").start();
        assertThat(editor.get("gold.Coin.price")).isEqualTo("5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "step 2"})
    void aComponentThatThePrefabGainsHasTiledsValuesInOnCreated(String state) {
        editor.script("Tag", "public int worth; int seen; public void onCreated() { seen = worth; }")
                .start()
                .run(state);
        editor.write("scenes/coin.json", prefab("{script: 'Coin'}, {script: 'Tag'}"))
                .run("reload");
        assertThat(editor.get("gold.Tag.seen")).isEqualTo("5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "step 2"})
    void aPrefabThatAppearsIsPlacedReferredToAndNotSaved(String state) {
        editor.start().run(state);
        editor.write("scenes/door.json", prefab("")).run("reload");
        assertThat(editor.get("gold.Coin.opens")).isNotEqualTo("null");
        assertThat(editor.dirty()).isFalse();
        editor.run("step", "stop", "save");
        assertThat(editor.read("scenes/main.json")).doesNotContain("gate");
        assertThat(editor.run("ls")).containsOnlyOnce("gate");
    }

    @Test
    void aJumpInTimeKeepsWhatTheSavesHaveBrought() {
        editor.script("Coin", "public Actor opens;").start().run("step 3");
        editor.script("Coin", "public Actor opens; public int worth;").write("scenes/door.json", prefab(""));
        editor.run("reload", "step 3", "seek 1", "seek 5");
        assertThat(editor.get("gold.Coin.worth")).isEqualTo("5");
        assertThat(editor.run("ls")).containsOnlyOnce("gate");
    }

    @Test
    void aPlacedObjectIsNeverSavedAsASecondOne() {
        editor.start().run("spawn purse Coin");
        assertThat(editor.refusal("set gold.position.x 40")).contains("its map");
        assertThat(editor.refusal("set purse.Coin.opens gold")).contains("a reference to it");
        assertThat(editor.saved()).doesNotContain("gold");
    }

    private List<String> get(String... fields) {
        return Stream.of(fields).map(editor::get).toList();
    }

    private static String prefab(String components) {
        return "{actors: [{id: 1, name: 'root', components: [" + components + "]}]}";
    }
}
