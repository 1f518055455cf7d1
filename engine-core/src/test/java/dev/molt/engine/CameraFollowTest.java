package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Actor;
import dev.molt.kit.CameraFollow;
import dev.molt.kit.TileMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CameraFollowTest {
    private MapGame maps;
    private TileMap map;
    private Actor hero;
    private CameraFollow follow;
    private Vector2f camera;

    @BeforeEach
    void open(@TempDir Path folder) {
        maps = new MapGame(folder, CameraFollowTest.class);
        map = maps.open(MapGame.map(""));
        follow = maps.game.world.spawn("camera").add(CameraFollow.class);
        hero = maps.game.world.spawn("hero");
        hero.position().set(1000, 2000);
        follow.target = hero;
        camera = maps.game.world.camera().position();
        run(1, 0.1f);
    }

    @Test
    void itBeginsOnTheTargetAndGlidesAlikeAtAnyTickRate() {
        assertThat(camera).isEqualTo(new Vector2f(1000, 2000));
        follow.smoothing = 0.5f;
        for (int frames : new int[] {5, 50}) {
            follow.snap();
            hero.position().x += 100;
            run(frames, 0.5f / frames);
            assertThat(hero.x() - camera.x).isCloseTo(36.8f, within(0.1f));
        }
        Vector2f last = new Vector2f(camera);
        hero.destroy();
        run(1, 0.1f);
        assertThat(camera).isEqualTo(last);
    }

    @Test
    void theTargetMovesFreelyInTheDeadZone() {
        follow.smoothing = 0;
        follow.deadZone.set(40, 100);
        hero.position().add(50, -50);
        run(1, 0.1f);
        assertThat(camera).isEqualTo(new Vector2f(1030, 2000));
    }

    @Test
    void theViewStaysInARectangleOrAMapAndCentresOnASmallOne() {
        Vector2f half = new Vector2f(maps.game.world.viewSize()).div(4);
        follow.zoom = 2;
        follow.boundsCorner.set(-100, 0);
        follow.boundsSize.set(1000, 0);
        run(1, 0.1f);
        assertThat(camera).isEqualTo(new Vector2f(900 - half.x, 2000));

        follow.boundsMap = map;
        map.actor().position().set(10, 20);
        map.actor().scale().set(1, 20);
        run(1, 0.1f);
        assertThat(camera).isEqualTo(new Vector2f(42, 980 - half.y));
    }

    @Test
    void aShakeFadesLeavesNoDriftAndDrawsNoRandomNumber() {
        maps.game.world.random().setSeed(1);
        follow.shake(8, 0.5f);
        follow.shake(1, 0.01f);
        List<Float> reaches = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            run(1, 1 / 60f);
            reaches.add(Math.max(Math.abs(camera.x - 1000), Math.abs(camera.y - 2000)));
        }
        assertThat(reaches.subList(0, 10)).allMatch(reach -> reach <= 8).anyMatch(reach -> reach > 5);
        assertThat(reaches.subList(20, 30)).allMatch(reach -> reach < 3).anyMatch(reach -> reach > 0);
        assertThat(reaches.subList(32, 40)).containsOnly(0f);
        assertThat(maps.game.world.random().nextLong()).isEqualTo(new Random(1).nextLong());
    }

    @Test
    void aBadValueGetsOneMessageAndLeavesTheCameraUsable() {
        follow.smoothing = -1;
        follow.deadZone = null;
        hero.position().x = Float.NaN;
        run(3, 0.1f);
        hero.position().x = 5;
        run(1, 0.1f);
        assertThat(camera).isEqualTo(new Vector2f(5, 2000));
        assertThat(maps.warnings())
                .satisfiesExactly(
                        text -> assertThat(text).contains("'camera'", "smoothing"),
                        text -> assertThat(text).contains("cannot follow 'hero'"));
    }

    private void run(int frames, float dt) {
        for (int i = 0; i < frames; i++) {
            maps.game.world.runFrame(dt);
        }
    }
}
