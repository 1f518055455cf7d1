package dev.molt.engine;

import static dev.molt.engine.MapGame.SET;
import static dev.molt.engine.MapGame.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Actor;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.kit.MapObject;
import dev.molt.kit.TileMap;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TileMapObjectsTest {
    private static final String A = "<object id='1' name='a' type='coin' x='10' y='20'><point/></object>";
    private static final String B = "<object id='2' name='b' class='coin' x='30' y='20'><point/></object>";
    private static final String C = "<object id='3' name='c' type='coin' x='50' y='20'><point/></object>";

    public static class Stats {
        public int hp = 1;
        public int armour = 2;
        public Color glow = Color.WHITE;
    }

    public static class Coin extends Component {
        public int worth = 1;
        public int width;
        public float height;
        public boolean flipX;
        public String sound = "";
        public Color color = Color.WHITE;
        public Stats stats = new Stats();
        public Vector2f push = new Vector2f(1, 1);
        public Coin next;
        public Actor goal;
        String atCreation;

        @Override
        public void onCreated() {
            atCreation = actor().name() + " " + actor().position().x + " " + worth + " " + (next != null);
        }
    }

    private MapGame maps;
    private LiveWorld world;

    @BeforeEach
    void create(@TempDir Path folder) {
        maps = new MapGame(folder, getClass());
        world = maps.game.world;
        maps.game.writeScene(
                "coin", "{actors: [{name: 'coin', components: [{script: 'Coin', properties: {stats: {armour: 7}}}]}]}");
    }

    @Test
    void anObjectHasItsPlaceAndPropertiesBeforeOnCreatedAndIsNotSaved() {
        TileMap map = maps.open(objects(with(A, """
                <property name='worth' type='int' value='5'/><property name='color' type='color' value='#80ff0000'/>
                <property name='sound' type='file' value='./sounds/../ding.wav'/><property name='next' type='object' value='2'/>
                <property name='goal' type='object' value='9'/>
                <property name='stats' type='class'><properties><property name='hp' type='int' value='4'/></properties></property>
                <property name='push' type='class'><properties><property name='y' type='float' value='-3'/></properties></property>""")
                + with(B, "<property name='next' type='object' value='1'/>") + "<object id='9' x='7' y='8'/>"));
        Coin a = coin("a");
        assertThat(a.atCreation).isEqualTo("a 10.0 5 true");
        assertThat(coin("b").atCreation).isEqualTo("b 30.0 1 true");
        assertThat(List.of(
                        a.color, a.sound, a.stats.hp, a.stats.armour, a.push, a.next, a.next.next, a.goal.position()))
                .containsExactly(
                        Color.hex("#ff000080"),
                        "ding.wav",
                        4,
                        7,
                        new Vector2f(1, -3),
                        coin("b"),
                        a,
                        new Vector2f(7, 8));
        assertThat(a.actor().parent()).isSameAs(map.actor());
        assertThat(world.scenes().capture().scene().actors()).hasSize(1);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void anObjectInheritsFromItsTemplateAndTileAndLiesAtItsCentre() {
        maps.save(
                "sets/a.tsj",
                "{tilewidth: 16, tileheight: 16, tilecount: 1, columns: 1, image: 'a.png', tiles: [{id: 0, type: 'coin',"
                        + " properties: [{name: 'worth', type: 'int', value: 3}, {name: 'sound', type: 'file', value: 'a.wav'}]}]}");
        maps.save(
                "sets/a.tj",
                "{type: 'template', tileset: {firstgid: 1, source: 'a.tsj'}, object: {gid: 2147483649, name: 'a',"
                        + " width: 20.4, height: 10, properties: [{name: 'stats', type: 'class', value: {glow: '#ff0000ff'}}]}}");
        maps.open(objects("<object id='1' template='sets/a.tj' x='100' y='50'/>"
                + "<object id='2' name='b' type='coin' x='100' y='50' width='20' height='10' rotation='90'/>"));
        Coin a = coin("a");
        assertThat(List.of(
                        a.worth,
                        a.sound,
                        a.stats.glow,
                        a.width,
                        a.height,
                        a.flipX,
                        a.actor().position()))
                .containsExactly(3, "sets/a.wav", Color.BLUE, 20, 10f, true, new Vector2f(110.2f, 45));
        assertThat(world.find("b").position()).isEqualTo(new Vector2f(95, 60));
        assertThat(world.find("b").rotation()).isEqualTo((float) (Math.PI / 2));
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void aPropertyOrClassThatFitsNothingGivesOneWarning() {
        String odd = "<property name='wroth' value='5'/>";
        maps.open(objects(with(A, odd) + with(B, odd) + "<object id='3' type='ghost'/><object id='4' type='ghost'/>"));
        assertThat(maps.warnings())
                .satisfiesExactly(
                        property -> assertThat(property).contains("level.tmx", "'coin' has a property 'wroth'"),
                        type -> assertThat(type).contains("level.tmx", "class 'ghost'"));
        assertThat(world.all(Coin.class)).hasSize(2);
    }

    @Test
    void scriptsCanReadObjectsWithoutAClass() {
        TileMap map = maps.open(objects(with(
                "<object id='4' name='path' x='5' y='6'><polyline points='0,0 8,-2.5'/></object>",
                "<property name='note'>two\nlines</property>")));
        MapObject path = map.objects("things").get(0);
        assertThat(path.position()).isEqualTo(new Vector2f(5, 6));
        assertThat(path.points()).containsExactly(new Vector2f(), new Vector2f(8, -2.5f));
        assertThat(path.properties().path("note").asText()).isEqualTo("two\nlines");
        assertThat(map.actor().children()).isEmpty();
        assertThatThrownBy(() -> map.objects("other")).hasMessageContaining("[things]");
    }

    @Test
    void objectsOfAnIsometricMapLieWhereTiledShowsThem() {
        TileMap map = maps.open(objects(
                        A + "<object id='2' x='16' y='0' width='32' height='16'/>"
                                + "<object id='3' x='0' y='0'><polyline points='0,0 16,0'/></object><object id='4' gid='1' x='16' y='16'/>")
                .replace("orthogonal", "isometric")
                .replaceFirst("tilewidth='16'", "tilewidth='32'"));
        List<MapObject> things = map.objects("things");
        assertThat(world.find("a").position()).isEqualTo(new Vector2f(38, 15));
        assertThat(List.of(
                        things.get(1).position(),
                        things.get(1).size(),
                        things.get(1).points().get(0)))
                .containsExactly(new Vector2f(72, 20), new Vector2f(48, 24), new Vector2f(-8, -12));
        assertThat(things.get(2).points().get(1)).isEqualTo(new Vector2f(16, 8));
        assertThat(things.get(3).position()).isEqualTo(new Vector2f(48, 8));
    }

    @Test
    void aSaveWhileStoppedGivesWhatAFreshLoadWould() {
        maps.open(objects(A + B));
        maps.save("level.tmx", objects(C + A.replace("'10'", "'12'")));
        assertThat(world.all(Coin.class))
                .extracting(coin -> coin.atCreation)
                .containsExactly("c 50.0 1 false", "a 12.0 1 false");
        assertThat(world.scenes().capture().scene().actors()).hasSize(1);
    }

    @Test
    void aSaveDuringPlayTouchesOnlyWhatChangedInTheFile() {
        maps.open(objects(A + B + C));
        maps.game.session.step(1);
        Coin a = coin("a");
        a.actor().position().x = 99;
        a.height = 8;
        world.find("b").destroy();
        String richer =
                with(A, "<property name='worth' type='int' value='6'/><property name='next' type='object' value='4'/>");
        String d = "<object id='4' name='d' type='coin' x='1' y='2'/>";
        maps.save("level.tmx", objects(richer + B.replace("'30'", "'31'") + d));
        assertThat(world.all(Coin.class)).containsExactly(a, coin("d"));
        assertThat(List.of(a.worth, a.height, a.actor().position().x, a.next)).containsExactly(6, 8f, 99f, coin("d"));
        maps.save("level.tmx", objects(richer.replace("'10'", "'11'") + B + d));
        assertThat(a.actor().position().x).isEqualTo(11);
        maps.save("level.tmx", objects(A + B + d));
        assertThat(world.all(Coin.class)).extracting(coin -> coin.worth).containsExactly(1, 1);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void anotherMapReplacesTheObjects() {
        maps.save("other.tmx", objects(B.replace("'2'", "'1'")));
        TileMap map = maps.open(objects(A));
        map.map = "other.tmx";
        map.onEdited("map");
        assertThat(map.actor().children()).extracting(Actor::name).containsExactly("b");
        maps.game.session.step(1);
        map.map = "level.tmx";
        maps.game.session.step(1);
        assertThat(map.actor().children()).extracting(Actor::name).containsExactly("a");
        map.actor().remove(map);
        assertThat(world.all(Coin.class)).isEmpty();
    }

    @Test
    void aLongChainOfReferencesIsComplete() {
        maps.open(objects(IntStream.rangeClosed(1, 300)
                .mapToObj(id -> with(
                        "<object id='" + id + "' type='coin'></object>",
                        "<property name='next' type='object' value='" + (id % 300 + 1) + "'/>"))
                .collect(Collectors.joining())));
        assertThat(world.all(Coin.class).stream().map(coin -> coin.next))
                .hasSize(300)
                .doesNotContainNull()
                .doesNotHaveDuplicates();
    }

    @Test
    void aMapThatPlacesItselfIsRefused() {
        maps.game.writeScene("coin", "{actors: [{components: [{script: 'TileMap', properties: {map: 'level.tmx'}}]}]}");
        maps.open(objects(A + B));
        assertThat(world.all(TileMap.class)).hasSize(3);
        assertThat(maps.warnings()).singleElement().asString().contains("the same map");
    }

    private Coin coin(String name) {
        return world.find(name).get(Coin.class);
    }

    private static String with(String object, String properties) {
        return object.replace("</object>", "<properties>" + properties + "</properties></object>");
    }

    private static String objects(String objects) {
        return map(SET + "<objectgroup name='things'>" + objects + "</objectgroup>");
    }
}
