package dev.molt.engine;

import static dev.molt.engine.MapGame.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.kit.TileMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The classes and enums of Tiled's project file. */
class TileMapCustomTypesTest {
    private static final String PROJECT = """
            {propertyTypes: [
              {name: 'Way', type: 'enum', storageType: 'int', values: ['North', 'East', 'South']},
              {name: 'Ways', type: 'enum', storageType: 'int', values: ['North', 'East', 'South'], valuesAsFlags: true},
              {name: 'Exit', type: 'class', members: [
                {name: 'map', type: 'file', value: ''}, {name: 'door', type: 'object', value: 0},
                {name: 'toll', type: 'int', value: 4}, {name: 'delay', type: 'int', value: 5},
                {name: 'ways', type: 'int', propertyType: 'Ways', value: 0}]},
              {name: 'Loop', type: 'class', members: [{name: 'inner', type: 'class', propertyType: 'Loop', value: {}}]},
              {name: 'guard', type: 'class', members: [
                {name: 'hp', type: 'int', value: 9}, {name: 'voice', type: 'file', value: ''},
                {name: 'exit', type: 'class', propertyType: 'Exit', value: {delay: 6}}]}]}""";

    public enum Way {
        NORTH,
        EAST,
        SOUTH
    }

    public static class Exit {
        public String map = "";
        public Actor door;
        public int toll;
        public int delay;
        public List<Way> ways;
    }

    public static class Guard extends Component {
        public int hp = 1;
        public String voice = "growl.wav";
        public Exit exit = new Exit();
        public Way facing;
        public Set<Way> watches;
        public Way[] turns = {Way.EAST};
        public int mask;
        public String label = "";
    }

    @TempDir
    Path folder;

    private MapGame maps;

    @BeforeEach
    void create() {
        maps = new MapGame(folder, getClass());
        maps.game.writeScene("guard", "{actors: [{name: 'guard', components: [{script: 'Guard'}]}]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            <map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup><object id='1' type='guard'><properties>
            <property name='exit' type='class' propertytype='Exit'><properties><property name='map' type='file' value='next.tmx'/>
            <property name='door' type='object' value='1'/><property name='ways' type='int' propertytype='Ways' value='6'/>
            </properties></property></properties></object></objectgroup></map>""", """
            {width: 1, height: 1, tilewidth: 8, tileheight: 8, layers: [{type: 'objectgroup', objects: [{id: 1, type: 'guard', properties: [
              {name: 'exit', type: 'class', propertytype: 'Exit', value: {map: 'next.tmx', door: 1, ways: 6}}]}]}]}"""})
    void membersHaveTheirTypesAndDefaultsInBothFormats(String text) {
        maps.save("game.tiled-project", PROJECT);
        maps.save("maps/level.tmx", text);
        maps.openAsset("maps/level.tmx");
        Guard guard = guard();
        assertThat(List.of(guard.hp, guard.voice, guard.exit.toll, guard.exit.delay, guard.exit.map, guard.exit.door))
                .containsExactly(9, "growl.wav", 4, 6, "maps/next.tmx", guard.actor());
        assertThat(guard.exit.ways).containsExactly(Way.EAST, Way.SOUTH);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void aProjectThatAppearsOrChangesAppliesAtOnceAndTheClosestOneWins() {
        maps.open(guardWith(""));
        assertThat(guard().hp).isEqualTo(1);
        maps.save("editor/game.tiled-project", PROJECT);
        assertThat(guard().hp).isEqualTo(9);
        maps.game.session.step(1);
        maps.save("near.tiled-project", PROJECT.replace("9", "8"));
        assertThat(guard().hp).isEqualTo(8);
        maps.save("near.tiled-project", PROJECT.replace("9", "7"));
        assertThat(guard().hp).isEqualTo(7);
        maps.save("level.tmx", guardWith("<property name='hp' type='int' value='2'/>"));
        assertThat(guard().hp).isEqualTo(2);
    }

    @Test
    void aProjectThatABuiltGameWouldLackIsNamed() throws IOException {
        Files.writeString(folder.resolve("game.tiled-project"), PROJECT);
        maps.open(guardWith(""));
        assertThat(maps.warnings()).singleElement().asString().contains("game.tiled-project", "Move it into assets/");
    }

    @Test
    void flagsAsTextFillACollectionWithoutAProject() {
        maps.open(guardWith("""
                <property name='watches' propertytype='Ways' value='South'/><property name='turns' propertytype='Ways' value=''/>
                <property name='label' propertytype='Ways' value='North,South'/>"""));
        assertThat(guard().watches).containsExactly(Way.SOUTH);
        assertThat(guard().turns).isEmpty();
        assertThat(guard().label).isEqualTo("North,South");
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void anEnumAsANumberFitsItsField() {
        maps.save("game.tiled-project", PROJECT);
        TileMap map = maps.open(guardWith("""
                <property name='facing' type='int' propertytype='Way' value='1'/>
                <property name='watches' type='int' propertytype='Ways' value='5'/>
                <property name='mask' type='int' propertytype='Ways' value='5'/>"""));
        assertThat(List.of(guard().facing, guard().watches, guard().mask))
                .containsExactly(Way.EAST, Set.of(Way.NORTH, Way.SOUTH), 5);
        assertThat(map.objects("things").get(0).properties().path("watches").intValue())
                .isEqualTo(5);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void aClassThatHoldsItselfEndsAndAFileOutsideAssetsKeepsItsPath() {
        maps.save("game.tiled-project", PROJECT);
        TileMap map = maps.open(guardWith("""
                        <property name='loop' type='class' propertytype='Loop'/><property name='code' type='file' value='../a.lua'/>""").replace(" type='guard'", ""));
        assertThat(map.objects("things").get(0).properties())
                .hasToString("{\"loop\":{\"inner\":{}},\"code\":\"../a.lua\"}");
    }

    private Guard guard() {
        return maps.game.world.first(Guard.class);
    }

    private static String guardWith(String properties) {
        return map("<objectgroup name='things'><object id='1' type='guard'><properties>" + properties
                + "</properties></object></objectgroup>");
    }
}
