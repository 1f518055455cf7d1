package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.kit.Collider;
import dev.molt.kit.Hit;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random shapes under random parents, checked against polygons that are built with {@code toWorld} and tested with Java2D.
 * Each answer must lie between that for slightly smaller polygons and that for slightly larger ones.
 */
class ColliderGeometryTest {
    private static final float SMALLER = 0.98f;
    private static final float LARGER = 1.02f;

    private final Random random = new Random(30);
    private final List<Collider> all = new ArrayList<>();
    private TestGame game;

    private record Outline(List<Line2D> sides, Path2D area) {
        static Outline of(Collider collider, float factor) {
            List<Vector2f> corners = new ArrayList<>();
            int count = collider.radius > 0 ? 32 : 4;
            for (int i = 0; i < count; i++) {
                double angle = 2 * Math.PI * i / count;
                Vector2f corner = collider.radius > 0
                        ? new Vector2f((float) Math.cos(angle), (float) Math.sin(angle)).mul(collider.radius)
                        : new Vector2f(i < 2 ? -0.5f : 0.5f, i % 3 == 0 ? -0.5f : 0.5f).mul(collider.size);
                corners.add(collider.actor().toWorld(corner.mul(factor).add(collider.offset)));
            }
            Outline outline = new Outline(new ArrayList<>(), new Path2D.Double());
            for (int i = 0; i < count; i++) {
                outline.sides.add(line(corners.get(i), corners.get((i + 1) % count)));
                outline.area.append(outline.sides.get(i), true);
            }
            return outline;
        }

        boolean holds(Vector2fc point) {
            return area.contains(point.x(), point.y());
        }

        boolean crosses(Line2D line) {
            return sides.stream().anyMatch(line::intersectsLine);
        }

        boolean overlaps(Outline other) {
            return area.getBounds2D().intersects(other.area.getBounds2D())
                    && (area.contains(other.sides.get(0).getP1())
                            || other.area.contains(sides.get(0).getP1())
                            || sides.stream().anyMatch(other::crosses));
        }
    }

    @BeforeEach
    void scatter(@TempDir Path folder) {
        game = new TestGame(folder, ColliderGeometryTest.class);
        for (int i = 0; i < 80; i++) {
            Actor actor = posed(230);
            if (i % 3 == 0) {
                Actor parent = actor;
                actor = posed(20);
                actor.setParent(parent);
            }
            Collider collider = actor.add(new Collider());
            collider.radius = random.nextBoolean() ? 0 : random.nextFloat(2, 30);
            collider.size.set(random.nextFloat(1, i % 10 == 0 ? 300 : 50), random.nextFloat(1, 50));
            collider.offset.set(i % 2 == 0 ? new Vector2f() : point(15));
            all.add(collider);
        }
    }

    @Test
    void overlapsAndPointsAgreeWithPolygons() {
        List<Outline> smaller = outlines(SMALLER);
        List<Outline> larger = outlines(LARGER);
        int found = 0;
        for (int i = 0; i < all.size(); i++) {
            List<Collider> overlapping = all.get(i).overlapping();
            Vector2f point = point(260);
            List<Collider> holding = Collider.at(game.world, point);
            found += overlapping.size() + holding.size();
            assertThat(overlapping.stream().map(all::indexOf)).isSorted().doesNotHaveDuplicates();
            for (int j = 0; j < all.size(); j++) {
                boolean overlaps = overlapping.contains(all.get(j));
                boolean holds = holding.contains(all.get(j));
                List<Outline> judge = overlaps ? larger : smaller;
                assertThat(i != j && judge.get(i).overlaps(judge.get(j)))
                        .as("%d and %d", i, j)
                        .isEqualTo(overlaps);
                assertThat((holds ? larger : smaller).get(j).holds(point)).isEqualTo(holds);
            }
        }
        assertThat(found).isGreaterThan(80);
    }

    @Test
    void aRayEndsOnTheFirstOutline() {
        List<Outline> smaller = outlines(SMALLER);
        List<Outline> larger = outlines(LARGER);
        int hits = 0;
        for (int i = 0; i < 300; i++) {
            Vector2f from = point(400);
            Vector2f to = point(400);
            Hit hit = Collider.raycast(game.world, from, to);
            Line2D free = line(from, hit == null ? to : hit.point());
            for (int j = 0; j < all.size(); j++) {
                assertThat(smaller.get(j).crosses(free) && !larger.get(j).holds(from))
                        .isFalse();
            }
            if (hit != null) {
                hits++;
                int index = all.indexOf(hit.collider());
                assertThat(larger.get(index).holds(hit.point())).isTrue();
                assertThat(smaller.get(index).holds(hit.point())).isFalse();
                assertThat(hit.normal().dot(new Vector2f(to).sub(from))).isNegative();
            }
        }
        assertThat(hits).isBetween(100, 299);
    }

    @Test
    void aMoveNeverEndsInASolidNorPassesThroughOne() {
        all.forEach(collider -> collider.solid = true);
        List<Outline> smaller = outlines(SMALLER);
        Collider mover = posed(0).add(new Collider());
        int blocked = 0;
        for (int i = 0; i < 600; i++) {
            mover.radius = i % 2 * 6;
            mover.size.set(9, 14);
            mover.actor().position().set(point(260));
            if (!mover.overlapping().isEmpty()) {
                continue;
            }
            Vector2f start = new Vector2f(mover.actor().position());
            Vector2f wanted = point(i % 3 == 0 ? 2000 : 60);
            List<Vector2fc> path = new ArrayList<>(List.of(start));
            mover.move(wanted.x, wanted.y).hits().forEach(hit -> path.add(hit.point()));
            if (path.size() == 1) {
                assertThat(mover.actor().position().distance(wanted.add(start))).isLessThan(0.01f);
            }
            blocked += path.size() > 1 ? 1 : 0;
            path.add(mover.actor().position());
            Outline end = Outline.of(mover, SMALLER);
            assertThat(smaller).noneMatch(end::overlaps);
            for (int leg = 1; leg < path.size(); leg++) {
                Line2D line = line(path.get(leg - 1), path.get(leg));
                assertThat(smaller)
                        .noneMatch(outline -> line.getP1().distance(line.getP2()) > 0 && outline.crosses(line));
            }
        }
        assertThat(blocked).isGreaterThan(100);
    }

    private List<Outline> outlines(float factor) {
        return all.stream().map(collider -> Outline.of(collider, factor)).toList();
    }

    private Actor posed(float spread) {
        Actor actor = game.world.spawn("a");
        actor.position().set(point(spread));
        actor.setRotation(random.nextBoolean() ? 0 : random.nextFloat(7));
        if (random.nextBoolean()) {
            float x = random.nextFloat(0.5f, 2);
            actor.scale().set(random.nextBoolean() ? x : -x, random.nextBoolean() ? x : random.nextFloat(0.5f, 2));
        }
        return actor;
    }

    private Vector2f point(float spread) {
        return new Vector2f(random.nextFloat(-1, 1), random.nextFloat(-1, 1)).mul(spread);
    }

    private static Line2D line(Vector2fc from, Vector2fc to) {
        return new Line2D.Float(from.x(), from.y(), to.x(), to.y());
    }
}
