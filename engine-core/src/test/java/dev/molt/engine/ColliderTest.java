package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Component;
import dev.molt.World;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.kit.Collider;
import dev.molt.kit.ContactListener;
import dev.molt.kit.Hit;
import dev.molt.kit.Movement;
import dev.molt.kit.TileMap;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColliderTest {
    private final List<String> heard = new ArrayList<>();
    private MapGame maps;
    private World world;

    public static class Ear extends Component implements ContactListener {
        List<String> heard = new ArrayList<>();
        Consumer<Collider> reaction = other -> {};

        @Override
        public void onEnter(Collider other) {
            heard.add(actor().name() + "+" + other.actor().name());
            reaction.accept(other);
        }

        @Override
        public void onExit(Collider other) {
            heard.add(actor().name() + "-" + other.actor().name());
        }
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        maps = new MapGame(folder, ColliderTest.class);
        world = maps.game.world;
    }

    @Test
    void groupsFilterQueriesAndEitherSideMayIgnoreTheOther() {
        Collider hero = box("hero", 0, 0, 10, 10);
        Collider coin = box("coin", 5, 0, 10, 10);
        Collider ghost = box("ghost", 0, 5, 10, 10);
        Collider touching = box("wall", -10, 0, 10, 10);
        ghost.ignores.add("hero");
        assertThat(hero.overlapping()).containsExactly(coin);
        assertThat(ghost.overlapping("hero", "coin")).containsExactly(coin);
        assertThat(coin.overlapping("ghost")).containsExactly(ghost);
        assertThat(Collider.at(world, new Vector2f(-5, -1))).containsExactly(hero, touching);
        assertThat(Collider.inCircle(world, new Vector2f(12, -6), 3)).containsExactly(coin);
        assertThat(Collider.inBox(world, -20, -20, 40, 40, "wall")).containsExactly(touching);
    }

    @Test
    void eachEnterGetsOneExitWhateverEndsIt() {
        Collider a = listening(box("a", 0, 0, 10, 10), other -> {});
        Collider b = box("b", 5, 0, 10, 10);
        assertThat(frame()).containsExactly("a+b");
        assertThat(frame()).isEmpty();
        for (Collider disabled : List.of(a, b)) {
            disabled.setEnabled(false);
            assertThat(frame()).containsExactly("a-b");
            disabled.setEnabled(true);
            assertThat(frame()).containsExactly("a+b");
        }
        b.actor().position().x = 10;
        assertThat(frame()).containsExactly("a-b");
        b.size.x = 12;
        assertThat(frame()).containsExactly("a+b");
        b.actor().destroy();
        assertThat(frame()).containsExactly("a-b");
    }

    @Test
    void aBulletThatDestroysItselfHitsOnlyTheOldestEnemyWhichStillHearsOfIt() {
        Collider bullet = box("bullet", 0, 0, 30, 2);
        listening(bullet, other -> bullet.actor().destroy());
        listening(box("first", -10, 0, 10, 10), other -> {});
        listening(box("second", 10, 0, 10, 10), other -> {});
        assertThat(frame()).containsExactly("bullet+first", "first+bullet", "first-bullet");
        assertThat(frame()).isEmpty();
    }

    @Test
    void noContactBeginsBeforeTheNewActorHasStarted() {
        Collider gun = listening(box("gun", 0, 0, 10, 10), other -> {});
        gun.ticker().after(gun, 0, () -> listening(box("shot", 0, 0, 2, 2), other -> {}));
        assertThat(frame()).isEmpty();
        assertThat(frame()).containsExactly("gun+shot", "shot+gun");
    }

    @Test
    void aListenerThatThrowsIsSuspendedAlone() {
        listening(box("a", 0, 0, 10, 10), other -> {
            throw new IllegalStateException("boom");
        });
        listening(box("b", 5, 0, 10, 10), other -> {});
        assertThat(frame()).containsExactly("a+b", "b+a");
        assertThat(maps.game.logged(Log.Level.ERROR))
                .singleElement()
                .asString()
                .contains("Ear is suspended, as onEnter");
    }

    @Test
    void aMoveStopsAtAThinWallSlidesAlongItAndEndsInACorner() {
        Collider wall = solid(box("wall", 100, 0, 0, 1000));
        solid(box("floor", 0, 300, 1000, 20));
        box("coin", 50, 0, 10, 1000);
        Collider hero = box("hero", 0, 0, 10, 10);
        solid(box("shield", 8, 0, 2, 10)).actor().setParent(hero.actor());

        Movement slid = hero.move(1e6f, 100);
        assertThat(hero.actor().position()).isEqualTo(new Vector2f(95, 100));
        assertThat(slid.hits()).extracting(Hit::collider).containsExactly(wall);
        assertThat(List.of(slid.onWall(), slid.onGround())).containsExactly(true, false);
        assertThat(slid.slide(new Vector2f(3, 4))).isEqualTo(new Vector2f(0, 4));

        Movement cornered = hero.move(50, 500);
        assertThat(cornered.moved()).isEqualTo(new Vector2f(0, 185));
        assertThat(cornered.onWall() && cornered.onGround()).isTrue();
        assertThat(hero.overlapping()).isEmpty();
    }

    @Test
    void aRisingPlatformCarriesWhatStandsOnIt() {
        Collider lift = solid(box("lift", 0, 10, 40, 10));
        Collider hero = box("hero", 0, 0, 10, 10);
        lift.actor().position().y -= 2;
        assertThat(hero.move(1, 0).onGround()).isTrue();
        assertThat(hero.actor().position()).isEqualTo(new Vector2f(1, -2));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 3})
    void aOneWayLayerStopsOnlyWhatLandsOnIt(float radius) {
        TileMap map = openMap("orthogonal");
        map.solidLayers.clear();
        map.oneWayLayers.add("ground");
        Collider hero = box("hero", -20, 40, 6, 6);
        hero.radius = radius;
        assertThat(hero.move(28, 0).hits()).as("from the side").isEmpty();
        assertThat(hero.move(0, 100).hits()).as("from within").isEmpty();
        assertThat(hero.move(0, -140).hits()).as("from below").isEmpty();
        assertThat(hero.move(0, 900).onGround()).isTrue();
        for (int i = 0; i < 52; i++) {
            Movement step = hero.move(1, 5);
            assertThat(step.onGround() && !step.onWall()).as("step %d", i).isTrue();
        }
        assertThat(hero.actor().position().distance(60, 29)).isLessThan(0.01f);
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 3.3f})
    void aBoxOrCircleRunsOverTheSeamsOfTilesAndStaysOnTheGround(float radius) {
        TileMap map = openMap("orthogonal");
        map.actor().position().set(5000.3f, 0.7f);
        Collider hero = box("hero", 5004, 0, 6.6f, 6.6f);
        hero.radius = radius;
        assertThat(hero.move(0, 900).hits())
                .singleElement()
                .extracting(Hit::group)
                .isEqualTo("ground");
        for (int i = 0; i < 160; i++) {
            Movement step = hero.move(0.25f, i % 2 == 0 ? 0.001f : 9);
            assertThat(step.onGround() && !step.onWall()).as("step %d", i).isTrue();
        }
        assertThat(hero.actor().position().distance(5044, 29.4f)).isLessThan(0.01f);
        assertThat(hero.move(50, 1).onWall()).isTrue();
        assertThat(hero.actor().x()).isCloseTo(5045, within(0.01f));
        hero.ignores.add("ground");
        assertThat(hero.move(0, 100).hits()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"orthogonal", "isometric", "hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd"})
    void aRayEndsWhereTheMapSaysThatATileBegins(String orientation) {
        TileMap map = openMap(orientation);
        map.actor().scale().set(2, 3);
        for (float x = 21.5f; x < 60; x += 7) {
            Hit hit = Collider.raycast(world, new Vector2f(x, -500), new Vector2f(x, 500));
            assertThat(hit.actor()).isSameAs(map.actor());
            assertThat(map.tileAt("ground", x, hit.point().y() - 0.01f)).isZero();
            assertThat(map.tileAt("ground", x, hit.point().y() + 0.01f)).isOne();
        }
    }

    @Test
    void aBadValueGetsOneMessageAndTheOthersGoOn() {
        TileMap map = openMap("orthogonal");
        map.solidLayers.add("grund");
        Collider good = listening(box("good", 0, 0, 10, 10), other -> {});
        Collider negative = box("negative", 0, 0, 10, 10);
        box("huge", 0, 0, 1e30f, 10);
        box("lost", Float.NaN, 0, 10, 10);
        Collider blank = box("blank", 0, 0, 0, 0);
        blank.size = null;
        blank.offset = null;
        blank.ignores = null;
        blank.group = null;
        for (int i = 1; i < 4; i++) {
            negative.radius = -i;
            frame();
            good.move(0, 0);
        }
        assertThat(good.overlapping()).containsExactly(blank);
        assertThat(maps.warnings())
                .satisfiesExactly(
                        text -> assertThat(text).contains("'negative'", "radius"),
                        text -> assertThat(text).contains("'huge'", "size"),
                        text -> assertThat(text).contains("'lost'", "position"),
                        text -> assertThat(text).contains("'grund'", "[ground]"));
        negative.radius = 1;
        assertThat(good.overlapping()).containsExactly(negative, blank);
        assertThatThrownBy(() -> good.move(Float.NaN, 0)).hasMessageContaining("a move along x of NaN");
    }

    @Test
    void theEditorShowsTheShapeAndTheGameOnlyIfAsked() {
        Collider collider = box("a", 20, 20, 20, 20);
        BufferedImage editor = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        new Renderer(maps.game.world).drawAll(editor, ViewTransform.ONE_TO_ONE);
        assertThat(editor.getRGB(10, 20) & 0xFFFFFF).isPositive();
        assertThat(maps.picture().getRGB(10, 20) & 0xFFFFFF).isZero();
        collider.visible = true;
        assertThat(maps.picture().getRGB(10, 20)).isEqualTo(editor.getRGB(10, 20));
    }

    private TileMap openMap(String orientation) {
        maps.saveSheet("sheet.png", 2, 1, 2, 3, 4);
        TileMap map = maps.open(MapGame.map(MapGame.SET + MapGame.layer("ground", "0,0,0,0, 0,0,0,1, 1,1,1,1"))
                .replace("orthogonal", orientation));
        map.solidLayers.add("ground");
        return map;
    }

    private List<String> frame() {
        heard.clear();
        maps.game.world.runFrame(0.1f);
        return heard;
    }

    private Collider box(String name, float x, float y, float width, float height) {
        Collider collider = world.spawn(name).add(Collider.class);
        collider.actor().position().set(x, y);
        collider.size.set(width, height);
        collider.group = name;
        return collider;
    }

    private static Collider solid(Collider collider) {
        collider.solid = true;
        return collider;
    }

    private Collider listening(Collider collider, Consumer<Collider> reaction) {
        Ear ear = collider.actor().add(new Ear());
        ear.heard = heard;
        ear.reaction = reaction;
        return collider;
    }
}
