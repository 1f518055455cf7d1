package dev.molt.bench;

import dev.molt.internal.reload.LiveProject;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.dyn4j.collision.broadphase.AABBProducer;
import org.dyn4j.collision.broadphase.DynamicAABBTree;
import org.dyn4j.collision.broadphase.StaticValueAABBExpansionMethod;
import org.dyn4j.geometry.AABB;

/**
 * The game thread's CPU time for a frame in which circles move and each asks for its overlaps, beside dyn4j's broad phase on
 * the same circles. Both count the overlaps, and the counts must agree.
 */
public final class ColliderBenchmark {
    private static final int FEW = 10_000;
    private static final int MANY = 100_000;
    private static final int RADIUS = 8;

    /** The side of the square that each circle has to itself, on average. It then overlaps about one other. */
    private static final int SPACING = 28;

    private static final int WARM_UPS = 5;
    private static final int ROUNDS = 11;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static final String BALL = """
            public class Ball extends dev.molt.Component {
                Crowd crowd; dev.molt.kit.Collider collider; float dx, dy;
                public void update(float dt) { if (!crowd.together) { move(); crowd.found += collider.overlapping().size(); } }
                void move() {
                    var at = actor().position().add(dx, dy);
                    if (at.x < 0 || at.x > crowd.side) dx = -dx;
                    if (at.y < 0 || at.y > crowd.side) dy = -dy;
                }
            }""";

    private static final String CROWD = """
            public class Crowd extends dev.molt.Component implements java.util.function.LongSupplier {
                final java.util.List<Ball> balls = new java.util.ArrayList<>();
                int count = %d; float side = %d; boolean together = %b; long found;
                public long getAsLong() { return found; }
                public void onCreated() {
                    var random = new java.util.Random(1);
                    for (int i = 0; i < count; i++) {
                        var actor = world().spawn("ball");
                        actor.position().set(random.nextFloat(side), random.nextFloat(side));
                        Ball ball = actor.add(new Ball());
                        ball.dx = random.nextFloat(-2, 2); ball.dy = random.nextFloat(-2, 2); ball.crowd = this;
                        ball.collider = actor.add(new dev.molt.kit.Collider());
                        ball.collider.radius = %d;
                        balls.add(ball);
                    }
                }
                public void update(float dt) {
                    if (together) {
                        for (Ball ball : balls) ball.move();
                        for (Ball ball : balls) found += ball.collider.overlapping().size();
                    }
                }
            }""";

    private ColliderBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        for (boolean together : new boolean[] {false, true}) {
            System.out.println(
                    together ? "one script moves all, and then asks all" : "each moves and asks in its update");
            try (Workload fewFiles = new Workload();
                    Workload manyFiles = new Workload();
                    LiveProject few = open(fewFiles, FEW, together);
                    LiveProject many = open(manyFiles, MANY, together)) {
                compare(few, many, together);
            }
        }
    }

    private static void compare(LiveProject few, LiveProject many, boolean together) throws Exception {
        LongSupplier found = (LongSupplier) Workload.spawn(few, "Crowd");
        LongSupplier foundByMany = (LongSupplier) Workload.spawn(many, "Crowd");
        Peer peer = new Peer(FEW, together);
        Peer largePeer = new Peer(MANY, together);
        double[][] millis = Timing.inTurns(
                WARM_UPS,
                ROUNDS,
                0,
                () -> cpuMillis(() -> few.session().step(1)),
                () -> cpuMillis(peer::frame),
                () -> cpuMillis(() -> many.session().step(1)),
                () -> cpuMillis(largePeer::frame));
        requireSame(found.getAsLong(), peer.found);
        requireSame(foundByMany.getAsLong(), largePeer.found);
        Table.row("10,000, ms", Timing.median(millis[0]), "dyn4j's DynamicAABBTree", Timing.median(millis[1]));
        Table.row("100,000, ms", Timing.median(millis[2]), "10,000", Timing.median(millis[0]));
        Table.row("dyn4j's 100,000, ms", Timing.median(millis[3]), "its 10,000", Timing.median(millis[1]));
    }

    /** A pair within a rounding error of touching may count on one side alone, so one in a million may differ. */
    private static void requireSame(long byMolt, long byPeer) {
        if (Math.abs(byMolt - byPeer) > byPeer / 1_000_000) {
            throw new IllegalStateException("Molt found " + byMolt + " overlaps, and dyn4j " + byPeer + ".");
        }
    }

    private static LiveProject open(Workload workload, int count, boolean together) throws Exception {
        workload.write("scripts/Ball.java", BALL);
        workload.write("scripts/Crowd.java", CROWD.formatted(count, side(count), together, RADIUS));
        LiveProject project = workload.open();
        project.session().play();
        return project;
    }

    private static int side(int count) {
        return (int) (SPACING * Math.sqrt(count));
    }

    /** A game runs its frames one after another, so the first here only refills the caches after the other subjects. */
    private static double cpuMillis(Timing.Work frame) throws Exception {
        frame.run();
        long began = THREADS.getCurrentThreadCpuTime();
        frame.run();
        return (THREADS.getCurrentThreadCpuTime() - began) / 1e6;
    }

    private static final class Disc {
        float x;
        float y;
        float dx;
        float dy;
    }

    private static final class Peer implements AABBProducer<Disc> {
        long found;

        private final int side;
        private final boolean together;
        private final List<Disc> discs = new ArrayList<>();

        /** Its boxes are grown by a radius, so that most moves leave the tree as it is. */
        private final DynamicAABBTree<Disc> tree =
                new DynamicAABBTree<>((one, other) -> true, this, new StaticValueAABBExpansionMethod<>(RADIUS));

        Peer(int count, boolean together) {
            side = side(count);
            this.together = together;
            tree.setUpdateTrackingEnabled(false);
            Random random = new Random(1);
            for (int i = 0; i < count; i++) {
                Disc disc = new Disc();
                disc.x = random.nextFloat(side);
                disc.y = random.nextFloat(side);
                disc.dx = random.nextFloat(-2, 2);
                disc.dy = random.nextFloat(-2, 2);
                discs.add(disc);
                tree.add(disc);
            }
        }

        void frame() {
            if (together) {
                discs.forEach(this::move);
            }
            for (Disc disc : discs) {
                if (!together) {
                    move(disc);
                }
                for (Disc other : tree.detect(compute(disc))) {
                    double dx = (double) other.x - disc.x;
                    double dy = (double) other.y - disc.y;
                    found += !other.equals(disc) && dx * dx + dy * dy < 4 * RADIUS * RADIUS ? 1 : 0;
                }
            }
        }

        private void move(Disc disc) {
            disc.x += disc.dx;
            disc.y += disc.dy;
            disc.dx = disc.x < 0 || disc.x > side ? -disc.dx : disc.dx;
            disc.dy = disc.y < 0 || disc.y > side ? -disc.dy : disc.dy;
            tree.update(disc);
        }

        @Override
        public AABB compute(Disc disc) {
            return new AABB(disc.x - RADIUS, disc.y - RADIUS, disc.x + RADIUS, disc.y + RADIUS);
        }

        @Override
        public void compute(Disc disc, AABB into) {
            into.set(compute(disc));
        }
    }
}
