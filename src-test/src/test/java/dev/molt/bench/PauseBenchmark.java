package dev.molt.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molt.Component;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.ReloadStep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** How long a reload holds up the game thread, beside a round trip of the same objects through Jackson's tree. */
public final class PauseBenchmark {
    private static final String UNIT = """
            public class %s extends dev.molt.Component {
                public int hp = 100;
                public long born = 7;
                public float x, y;
                public double heat = 0.5;
                public boolean awake;
                public String tag = "unit";
                public short team = 2;

                @Override public void update(float dt) { x += %d * dt; }
            }
            """;

    private PauseBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        double pause;
        try (Subject many = new Subject(100_000, 0)) {
            ObjectMapper mapper = new ObjectMapper();
            double[][] millis = Timing.inTurns(10, 25, 0, many::reload, () -> many.roundTrip(mapper));
            pause = Timing.median(millis[0]);
            report("100,000 instances", pause, "Jackson", Timing.median(millis[1]));
        }
        try (Subject alone = new Subject(1, 0);
                Subject crowded = new Subject(1, 100_000)) {
            double[][] millis = Timing.inTurns(100, 100, 0, crowded::reload, alone::reload);
            report("1 among 100,000", Timing.median(millis[0]), "1 alone", Timing.median(millis[1]));
        }
        try (Subject million = new Subject(1_000_000, 0)) {
            report(
                    "1,000,000 instances",
                    Timing.median(Timing.inTurns(4, 15, 0, million::reload)[0]),
                    "100,000",
                    pause);
        }
    }

    private static void report(String what, double millis, String peer, double peerMillis) {
        System.out.printf(
                "median, ms: %s %.2f, %s %.2f, ratio %.2f%n", what, millis, peer, peerMillis, millis / peerMillis);
    }

    /** A paused game with units, whose script is edited, and others, whose script is not. */
    private static final class Subject implements AutoCloseable {
        private final Workload workload = new Workload();
        private final LiveProject project;
        private final LoopThread game;
        private int version;

        Subject(int units, int others) throws IOException {
            workload.write("scripts/Unit.java", UNIT.formatted("Unit", version));
            workload.write("scripts/Other.java", UNIT.formatted("Other", version));
            project = workload.open();
            project.session().play();
            for (int i = 0; i < units + others; i++) {
                Workload.spawn(project, i < units ? "Unit" : "Other");
            }
            project.session().step(1);
            project.session().pause();
            game = new LoopThread(project);
        }

        double reload() throws IOException {
            workload.write("scripts/Unit.java", UNIT.formatted("Unit", ++version));
            if (project.pipeline().reloadAll().reloaded().isEmpty()) {
                throw new IllegalStateException(project.pipeline().errors().toString());
            }
            return project.pipeline().last().nanos().get(ReloadStep.SWAP) / 1e6;
        }

        double roundTrip(ObjectMapper mapper) throws Exception {
            Class<? extends Component> type = project.scripts().find("Unit").type();
            List<? extends Component> units = project.session()
                    .mailbox()
                    .call(() -> project.session().world().all(type));
            List<Component> copies = new ArrayList<>(units.size());
            return Timing.millis(() -> {
                for (Component unit : units) {
                    copies.add(mapper.treeToValue(mapper.valueToTree(unit), type));
                }
            });
        }

        @Override
        public void close() throws IOException, InterruptedException {
            game.close();
            workload.close();
        }
    }
}
