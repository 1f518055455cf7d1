package dev.molt.internal.reload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.JarURLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code that was never written for Molt: JBox2D, with its pools, trees and linked lists, as scripts. */
class RealCodeTest extends LiveGameTest {
    private static final String TOWER = """
            import org.jbox2d.collision.shapes.*; import org.jbox2d.common.Vec2; import org.jbox2d.dynamics.*;
            public class Tower extends Component {
                org.jbox2d.dynamics.World physics; List<Body> bodies = new ArrayList<>(); List<Integer> bits;
                public void start() {
                    physics = new org.jbox2d.dynamics.World(new Vec2(0, -9.8f));
                    PolygonShape floor = new PolygonShape(); floor.setAsBox(50, 1);
                    physics.createBody(new BodyDef()).createFixture(floor, 0);
                    for (int i = 0; i < 24; i++) {
                        BodyDef place = new BodyDef(); place.type = BodyType.DYNAMIC; place.position.set(i % 3 * 0.45f, 2 + i);
                        PolygonShape crate = new PolygonShape(); crate.setAsBox(0.4f, 0.4f);
                        CircleShape ball = new CircleShape(); ball.m_radius = 0.4f;
                        bodies.add(physics.createBody(place));
                        bodies.get(i).createFixture(i % 2 == 0 ? crate : ball, 2);
                    }
                }
                public void update(float dt) {
                    physics.step(dt, 6, 2);
                    bits = bodies.stream().flatMap(b -> List.of(b.getPosition().x, b.getPosition().y, b.getAngle()).stream())
                            .map(Float::floatToIntBits).toList();
                }
            }
            """;

    @Test
    void aPhysicsEngineReloadedInMidSimulationEndsOnTheSameBits(@TempDir Path otherFolder) throws IOException {
        Object uninterrupted;
        try (LiveGame twin = new LiveGame(otherFolder)) {
            uninterrupted = tower(twin).step(240).get("Tower.bits");
        }

        tower(game);
        for (String field : List.of("first", "second")) {
            Report report = game.step(80)
                    .edit("org/jbox2d/common/Vec2", "public float x, y;", "public float x, y; int " + field + " = 1;")
                    .reload();
            assertThat(report.reloaded()).hasSizeGreaterThan(50);
            assertThat(report.warnings()).isEmpty();
        }
        assertThat(game.get("Tower.bits")).isNotEqualTo(uninterrupted);
        assertThat(game.step(80).suspended()).isEmpty();
        assertThat(game.get("Tower.bits")).isEqualTo(uninterrupted);
    }

    private static LiveGame tower(LiveGame project) throws IOException {
        JarURLConnection sources = (JarURLConnection)
                RealCodeTest.class.getResource("/org/jbox2d/common/Vec2.java").openConnection();
        sources.setUseCaches(false);
        try (JarFile jar = sources.getJarFile()) {
            for (JarEntry entry : jar.stream().toList()) {
                // The browser port holds second versions of some classes.
                if (entry.getName().endsWith(".java") && !entry.getName().contains("gwtemul")) {
                    project.write(
                            "scripts/" + entry.getName(),
                            new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1));
                }
            }
        }
        return project.source("Tower", TOWER).play("Tower");
    }
}
