package dev.molt.engine;

import static dev.molt.engine.MapGame.SET;
import static dev.molt.engine.MapGame.layer;
import static dev.molt.engine.MapGame.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.kit.TileMap;
import java.nio.file.Path;
import java.util.Random;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TileMapQueriesTest {
    private static final String ROOM = map(SET + layer("ground", "0,0,0,0, 1,0,0,2147483650, 1,1,1,1"));

    public static class Early extends Component {
        int found;

        @Override
        public void onCreated() {
            found = world().first(TileMap.class).tileAt("ground", 50, 20);
        }
    }

    private MapGame maps;
    private TileMap map;

    @BeforeEach
    void open(@TempDir Path folder) {
        maps = new MapGame(folder, getClass());
        map = maps.open(ROOM);
    }

    @Test
    void aBoxStopsAtTheFirstTileAtAnySpeed() {
        assertThat(map.moveX("ground", 20, 20, 8, 8, 1e30f)).isEqualTo(20);
        assertThat(map.moveX("ground", 20, 20, 8, 8, Float.NEGATIVE_INFINITY)).isEqualTo(-4);
        assertThat(map.moveX("ground", 20, 20, 8, 8, 0.1f)).isEqualTo(0.1f);
        assertThat(map.moveY("ground", 20, -1000, 8, 8, 5000)).isEqualTo(1024);
        assertThat(map.moveY("ground", 20, 1000, 8, 8, -5000)).isEqualTo(-952);
        assertThat(map.moveY("ground", 20, 20, 8, 8, -5000)).isEqualTo(-5000);
        assertThat(map.moveY("ground", 1e20f, 0, 8, 8, 50)).isEqualTo(50);
    }

    @Test
    void touchingIsNotOverlappingAndOverlappedTilesDoNotStopABox() {
        assertThat(map.overlaps("ground", 16, 16, 32, 16)).isFalse();
        assertThat(map.overlaps("ground", 16, 16, 32, 16.1f)).isTrue();
        assertThat(map.overlaps("ground", 5, 20, 0, 0)).isTrue();
        assertThat(map.overlaps("ground", -1e6f, -1e6f, 2e6f, 2e6f)).isTrue();
        assertThat(map.moveY("ground", 20, 25, 8, 8, 30)).isEqualTo(30);
    }

    @Test
    void roundingNeitherSinksNorCatchesABox() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            float scale = 1 + 2 * random.nextFloat();
            Vector2f origin = map.actor().position().set(random.nextFloat(-3e4f, 3e4f), random.nextFloat(-3e4f, 3e4f));
            map.actor().scale().set(scale);
            float size = random.nextFloat(2, 12);
            float x = origin.x + 17 * scale + size / 2;
            float y = origin.y - random.nextFloat(100);
            for (int frame = 0; frame < 60; frame++) {
                y += map.moveY("ground", x - size / 2, y - size, size, size, random.nextFloat(3, 20));
            }
            for (int frame = 0; frame < 60; frame++) {
                x += map.moveX("ground", x - size / 2, y - size, size, size, random.nextFloat(2, 4));
                assertThat(map.moveY("ground", x - size / 2, y - size, size, size, 0.3f))
                        .isZero();
            }
            assertThat(new Vector2f(x + size / 2, y).distance(origin.x + 48 * scale, origin.y + 32 * scale))
                    .isLessThan(0.05f);
            assertThat(map.overlaps("ground", x - size / 2, y - size, size, size))
                    .isFalse();
        }
    }

    @Test
    void queriesFollowParentsAndLayerOffsets() {
        map = maps.open(ROOM.replace("<layer ", "<layer visible='0' offsetx='3' "));
        Actor parent = maps.game.world.spawn("parent");
        parent.position().set(100, 0);
        parent.scale().set(2);
        map.actor().setParent(parent);
        map.actor().position().set(1, 0);
        assertThat(map.tileAt("ground", 204, 32)).isEqualTo(2);
        assertThat(map.tileAt("ground", 203.9f, 32)).isZero();
        parent.setRotation(1);
        assertThatThrownBy(() -> map.tileAt("ground", 0, 0)).hasMessageContaining("'parent' is turned");
    }

    @Test
    void anInfiniteMapReachesLeftOfAndAboveItsActor() {
        map = maps.open(map(SET
                        + "<layer name='ground'><data encoding='csv'><chunk x='-4' y='-1' width='2' height='1'>0,3</chunk>"
                        + "<chunk x='6' y='1' width='2' height='1'>4,0</chunk></data></layer>")
                .replace("<map ", "<map infinite='1' "));
        assertThat(map.tileAt("ground", -33, -1)).isEqualTo(3);
        assertThat(map.moveX("ground", 0, -8, 4, 4, -100)).isEqualTo(-32);
        assertThat(map.size()).isEqualTo(new Vector2f(112, 32));
    }

    @Test
    void anIsometricCellIsADiamond() {
        map = maps.open(map(SET + layer("ground", "0,0,0,0, 0,0,3,0, 0,0,0,0"))
                .replace("orthogonal", "isometric")
                .replaceFirst("tilewidth='16'", "tilewidth='32'"));
        // The diamond's centre is at 64, 32.
        assertThat(map.size()).isEqualTo(new Vector2f(112, 56));
        assertThat(map.tileAt("ground", 70, 36)).isEqualTo(3);
        assertThat(map.tileAt("ground", 74, 36)).isZero();
        assertThat(map.overlaps("ground", 72, 36, 9, 9)).isFalse();
        assertThat(map.overlaps("ground", 71.9f, 36, 9, 9)).isTrue();
        assertThat(map.moveX("ground", 0, 20, 8, 8, Float.POSITIVE_INFINITY)).isEqualTo(48);
        assertThat(map.moveY("ground", 72, 100, 8, 8, -500)).isEqualTo(-64);
        assertThat(map.moveX("ground", 0, 16, 8, 8, 500)).isEqualTo(500);
        assertThat(map.moveX("ground", 60, 30, 8, 8, 500)).isEqualTo(500);
    }

    @Test
    void aHexagonalCellIsAHexagon() {
        map = maps.open(map(SET + layer("ground", "0,0,0,0, 0,2,0,0, 0,0,0,0"))
                .replace("'orthogonal'", "'hexagonal' hexsidelength='8'"));
        // It spans x from 24 to 40 and y from 12 to 28, with upright sides from 16 to 24.
        assertThat(map.tileAt("ground", 24, 17)).isEqualTo(2);
        assertThat(map.tileAt("ground", 25, 13)).isZero();
        assertThat(map.moveX("ground", 0, 22, 2, 2, 99)).isEqualTo(22);
        assertThat(map.moveY("ground", 26, 0, 2, 2, 99)).isEqualTo(12);
        assertThat(map.moveY("ground", 22, 0, 2, 2, 99)).isEqualTo(99);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'isometric'",
                "'staggered'",
                "'staggered' staggeraxis='x' staggerindex='even'",
                "'hexagonal' hexsidelength='6' staggerindex='even'",
                "'hexagonal' hexsidelength='8' staggeraxis='x'"
            })
    void inEveryOrientationAWanderingBoxStopsAtTilesAndNeverEntersOne(String orientation) {
        map = maps.open(map(SET + layer("ground", "1,0,0,1, 0,0,1,0, 1,0,0,0")).replace("'orthogonal'", orientation));
        map.actor().position().set(1234.5f, -777.7f);
        map.actor().scale().set(1.7f, 2.3f);
        Random random = new Random(1);
        Vector2f box = new Vector2f(1200, -800);
        int stops = 0;
        for (int step = 0; step < 5000; step++) {
            int axis = step % 2;
            float wanted = (axis == 0 ? random.nextFloat(1200, 1360) - box.x : random.nextFloat(-800, -660) - box.y);
            float moved = axis == 0
                    ? map.moveX("ground", box.x, box.y, 5, 7, wanted)
                    : map.moveY("ground", box.x, box.y, 5, 7, wanted);
            for (int part = 1; part < 10; part++) {
                Vector2f between = new Vector2f(box).setComponent(axis, box.get(axis) + moved * part / 10);
                assertThat(map.tileAt("ground", between.x + 2, between.y + 3)).isZero();
            }
            box.setComponent(axis, box.get(axis) + moved);
            assertThat(map.overlaps("ground", box.x, box.y, 5, 7)).isFalse();
            if (moved != wanted) {
                stops++;
                Vector2f further = new Vector2f(box).setComponent(axis, box.get(axis) + Math.signum(wanted) / 4);
                assertThat(map.overlaps("ground", further.x, further.y, 5, 7)).isTrue();
            }
        }
        assertThat(stops).isGreaterThan(100);
    }

    @Test
    void anUnknownLayerOrABadBoxIsRefused() {
        assertThatThrownBy(() -> map.overlaps("floor", 0, 0, 1, 1))
                .hasMessageContaining("no tile layer 'floor'. It has [ground]");
        assertThatThrownBy(() -> map.moveX("ground", Float.NaN, 0, 1, 1, 1)).hasMessageContaining("NaN");
    }

    @Test
    void withoutAMapQueriesFindNothing() {
        map.map = "";
        assertThat(map.moveY("any", 20, 0, 8, 8, 99)).isEqualTo(99);
        assertThat(map.overlaps("any", 0, 0, 99, 99)).isFalse();
        assertThat(map.size()).isEqualTo(new Vector2f());
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void anEarlierComponentsOnCreatedCanQuery() {
        maps.game.open(
                "{actors: [{components: [{script: 'Early'}]}, {components: [{script: 'TileMap', properties: {map: 'level.tmx'}}]}]}");
        assertThat(maps.game.world.first(Early.class).found).isEqualTo(2);
    }
}
