package dev.molt.bench;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** How saving, loading and one edit grow with the world. Each figure is a ratio within one run. */
public final class SceneBenchmark {
    private static final int ROUNDS = 7;
    private static final int EDITS = 5000;

    private SceneBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        double[][] small = new double[3][ROUNDS];
        double[][] large = new double[3][ROUNDS];
        try (Subject tenThousand = new Subject(10_000);
                Subject hundredThousand = new Subject(100_000)) {
            // The first rounds only warm the JIT, and the sizes take turns so that noise hits both.
            for (int round = -2; round < ROUNDS; round++) {
                tenThousand.measure(small, Math.max(round, 0));
                hundredThousand.measure(large, Math.max(round, 0));
            }
        }
        System.out.printf("%-16s %12s %12s %8s%n", "median, ms", "10,000", "100,000", "ratio");
        List<String> names = List.of("load", "set and undo", "save");
        for (int i = 0; i < names.size(); i++) {
            System.out.printf(
                    "%-16s %12.3f %12.3f %8.1f%n",
                    names.get(i),
                    Timing.median(small[i]),
                    Timing.median(large[i]),
                    Timing.median(large[i]) / Timing.median(small[i]));
        }
    }

    /** An engine whose scene has that many actors, each with three properties and a reference. */
    private static final class Subject implements AutoCloseable {
        private final Workload workload = new Workload();

        private final LoopThread game;
        private final CommandRunner commands;

        /** Both sizes handle as many actors in a round, so that each meets its share of garbage collections. */
        private final int repeats;

        Subject(int actors) throws IOException {
            repeats = 100_000 / actors;
            workload.write(
                    "scripts/Unit.java",
                    "public class Unit extends dev.molt.Component { public int hp; public float speed; public String tag; public Unit leader; }");
            workload.writeScene(
                    actors,
                    i -> ("{id: %d, name: 'u%<d', position: [%<d, 1], components: [{script: 'Unit',"
                                    + " properties: {hp: %<d, speed: 1.5, tag: 'red', leader: {actor: 1}}}]}")
                            .formatted(i + 1));
            LiveProject project = workload.open();
            commands = new CommandRunner(project, History.attachTo(project), new Document(project.session()), () -> {});
            game = new LoopThread(project);
        }

        void measure(double[][] results, int round) {
            results[0][round] = millis(repeats, "load main");
            run("get #5.name");
            results[1][round] = millis(EDITS, "set #5.Unit.hp -1", "undo");
            results[2][round] = millis(repeats, "save");
        }

        private double millis(int times, String... lines) {
            long began = System.nanoTime();
            for (int i = 0; i < times; i++) {
                Arrays.stream(lines).forEach(this::run);
            }
            return (System.nanoTime() - began) / 1e6 / times;
        }

        private void run(String line) {
            Reply reply = commands.execute(() -> Words.ofLine(line));
            if (!reply.ok()) {
                throw new IllegalStateException(reply.text());
            }
        }

        @Override
        public void close() throws IOException, InterruptedException {
            game.close();
            workload.close();
        }
    }
}
