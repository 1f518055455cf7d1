package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.ActorIndex;
import dev.molt.internal.core.report.Log;
import dev.molt.kit.Collider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries amid changes, in a world that is too large for each query to look at every collider. */
class ColliderIndexTest {
    private static final int COUNT = 400;

    private final Random random = new Random(4);
    private final List<Collider> all = new ArrayList<>();
    private final List<Vector2f> kept = new ArrayList<>();
    private TestGame game;
    private int found;

    public static class Doer extends Component {
        Runnable work = () -> {};

        @Override
        public void update(float dt) {
            work.run();
        }
    }

    static final class Counter implements ActorIndex {
        int whole;
        int single;

        @Override
        public void refreshAll() {
            whole++;
        }

        @Override
        public void refresh(Actor actor) {
            single++;
        }

        @Override
        public void added(Component component) {}

        @Override
        public void removed(Component component) {}
    }

    @BeforeEach
    void fill(@TempDir Path folder) {
        game = new TestGame(folder, ColliderIndexTest.class);
        for (int i = 0; i < COUNT; i++) {
            kept.add(spawn().actor().position());
        }
    }

    @Test
    void eachActorMovesThroughAKeptVectorInItsOwnUpdateOrTimer() {
        for (int i = 0; i < COUNT; i++) {
            int own = i;
            Runnable work = () -> {
                scatter(kept.get(own));
                all.get(own).radius = random.nextInt(1, 40);
                if (own % 3 == 0) {
                    check(any());
                }
            };
            Doer doer = all.get(i).actor().add(new Doer());
            doer.work = work;
            doer.ticker().bind(doer, dt -> work.run());
        }
        run();
    }

    @Test
    void oneScriptChangesOthersInEveryWayBetweenQueries() {
        List<Actor> parents = List.of(game.world.spawn("p"), game.world.spawn("q"));
        parents.get(1).setParent(parents.get(0));
        List<Consumer<Collider>> changes = List.of(
                collider -> scatter(collider.actor().position()),
                collider -> collider.actor().setWorldPosition(random.nextInt(600), random.nextInt(600)),
                collider -> collider.actor().get(Collider.class).radius = random.nextInt(1, 200),
                collider -> collider.actor().setParent(parents.get(random.nextInt(2))),
                collider -> parents.get(random.nextInt(2)).position().x = random.nextInt(100),
                collider -> collider.setEnabled(!collider.enabled()),
                collider -> collider.overlapping().stream().limit(3).forEach(other -> other.radius += 9),
                collider -> {
                    all.remove(collider);
                    collider.actor().destroy();
                    spawn();
                });
        game.world.spawn("boss").add(new Doer()).work = () -> {
            for (int i = 0; i < 500; i++) {
                changes.get(random.nextInt(changes.size())).accept(any());
                check(any());
            }
        };
        run();
    }

    @Test
    void oneScriptChangesAllThroughKeptReferencesSeveralTimesInOneUpdate() {
        game.world.spawn("boss").add(new Doer()).work = () -> {
            all.forEach(this::check);
            kept.forEach(this::scatter);
            all.forEach(this::check);
            all.forEach(collider -> collider.radius += 3);
            all.forEach(this::check);
        };
        run();
    }

    @Test
    void aScriptThatMovesOthersThroughKeptVectorsBetweenQueriesStaysUnderWatch() {
        game.world.spawn("boss").add(new Doer()).work = () -> {
            for (int i = 0; i < 600; i++) {
                if (i % 20 == 0) {
                    scatter(kept.get(random.nextInt(COUNT)));
                }
                check(any());
            }
        };
        run();
    }

    @Test
    void movingAndAskingInEachUpdateRefreshesAFewActorsForEachQuery() {
        for (Collider collider : all) {
            collider.actor().add(new Doer()).work = () -> {
                scatter(collider.actor().position());
                game.world.index(Counter.class, world -> new Counter());
            };
        }
        game.world.runFrame(0.1f);
        Counter counter = game.world.index(Counter.class, world -> new Counter());
        assertThat(counter.whole).as("once in the frame, and once just now").isEqualTo(2);
        assertThat(counter.single).isBetween(COUNT, 8 * COUNT);
    }

    @Test
    void aRowThatIsLongEnoughForPrefetchingFindsItsNeighboursAroundGaps() {
        all.forEach(collider -> collider.actor().destroy());
        all.clear();
        for (int i = 0; i < 21_000; i++) {
            spawn().actor().position().set(10 * i, 0);
            all.get(i).radius = 6;
        }
        game.world.spawn("boss").add(new Doer()).work = () -> {
            all.get(0).overlapping();
            all.get(70).actor().destroy();
            all.get(90).actor().position().x = Float.NaN;
            all.forEach(collider -> found += collider.overlapping().size());
        };
        game.world.runFrame(0.1f);
        assertThat(found).isEqualTo(2 * (20_999 - 4));
    }

    @Test
    void twoWorldsShareNothing(@TempDir Path folder) {
        TestGame other = new TestGame(folder, ColliderIndexTest.class);
        Collider lone = other.world.spawn("lone").add(new Collider());
        lone.radius = 1000;
        check(all.get(0));
        assertThat(lone.overlapping()).isEmpty();
        assertThat(Collider.inBox(game.world, -1e8f, -1e8f, 2e8f, 2e8f)).isEqualTo(all);
    }

    private void run() {
        game.world.runFrame(0.1f);
        game.world.runFrame(0.1f);
        assertThat(game.logged(Log.Level.ERROR)).isEmpty();
        assertThat(found).isGreaterThan(COUNT);
    }

    /** It reads the actors by {@code x} and {@code y}, which tell the index nothing. */
    private void check(Collider asker) {
        List<Collider> expected = new ArrayList<>();
        for (Collider other : all) {
            double dx = 0;
            double dy = 0;
            for (Actor each = asker.actor(); each != null; each = each.parent()) {
                dx += each.x();
                dy += each.y();
            }
            for (Actor each = other.actor(); each != null; each = each.parent()) {
                dx -= each.x();
                dy -= each.y();
            }
            double reach = asker.radius + other.radius;
            if (other != asker && asker.enabled() && other.enabled() && dx * dx + dy * dy < reach * reach) {
                expected.add(other);
            }
        }
        found += expected.size();
        assertThat(asker.overlapping()).isEqualTo(expected);
    }

    private Collider spawn() {
        Collider collider = game.world.spawn("c").add(new Collider());
        collider.radius = random.nextInt(1, 40);
        scatter(collider.actor().position());
        all.add(collider);
        return collider;
    }

    private Collider any() {
        return all.get(random.nextInt(all.size()));
    }

    private void scatter(Vector2f position) {
        position.x = random.nextInt(-300, 300);
        position.y = random.nextInt(-300, 300);
    }
}
