package dev.molt.bench;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;

/** What instances cost beside the same actors written out. Each is a root with three properties and a reference, and a child. */
public final class PrefabBenchmark {
    private static final int INSTANCES = 10_000;
    private static final int ROUNDS = 15;
    private static final String COIN =
            "{id: %1$d, name: 'c%1$d', position: [%1$d, 1], components: [{script: 'Coin', properties:"
                    + " {worth: %3$d, speed: 1.5, tag: 'gold', shine: {actor: %2$d}}}]}, {id: %2$d, name: 'shine', parent: %1$d}";

    private PrefabBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        try (Workload workload = new Workload()) {
            workload.write(
                    "scripts/Coin.java",
                    "public class Coin extends dev.molt.Component { public int worth; public float speed; public String tag; public dev.molt.Actor shine; }");
            workload.writeScene(INSTANCES, i -> COIN.formatted(2 * i + 1, 2 * i + 2, 1));
            Files.move(workload.folder.resolve("scenes/main.json"), workload.folder.resolve("scenes/flat.json"));
            workload.writeScene(
                    INSTANCES, i -> "{id: %d, name: 'c%<d', prefab: 'coin', position: [%<d, 1]}".formatted(2 * i + 1));
            writePrefab(workload, 1, "");
            LiveProject project = workload.open();
            CommandRunner commands =
                    new CommandRunner(project, History.attachTo(project), new Document(project.session()), () -> {});
            LoopThread game = new LoopThread(project);
            measure(workload, commands);
            game.close();
        }
    }

    private static void measure(Workload workload, CommandRunner commands) throws IOException {
        double[][] times = new double[4][ROUNDS];
        // The first rounds only warm the JIT.
        for (int round = -8; round < ROUNDS; round++) {
            int at = Math.max(round, 0);
            writePrefab(workload, 1, "");
            millis(commands, "reload");
            times[0][at] = millis(commands, "load flat");
            times[1][at] = millis(commands, "load main");
            writePrefab(workload, 2, "");
            times[2][at] = millis(commands, "reload");
            writePrefab(workload, 2, ", {name: 'ring', parent: 1}");
            times[3][at] = millis(commands, "reload");
        }
        double[] medians = Arrays.stream(times).mapToDouble(Timing::median).toArray();
        System.out.printf("load, written out       %7.1f ms%n", medians[0]);
        System.out.printf("load, as instances      %7.1f ms  %.2f of that%n", medians[1], medians[1] / medians[0]);
        System.out.printf(
                "a value in the prefab   %7.1f ms  %.2f of their load%n", medians[2], medians[2] / medians[1]);
        System.out.printf(
                "a new child in it       %7.1f ms  %.2f of their load%n", medians[3], medians[3] / medians[1]);
    }

    private static void writePrefab(Workload workload, int worth, String more) throws IOException {
        workload.write("scenes/coin.json", "{actors: [" + COIN.formatted(1, 2, worth) + more + "]}");
    }

    private static double millis(CommandRunner commands, String line) {
        long began = System.nanoTime();
        Reply reply = commands.execute(() -> Words.ofLine(line));
        if (!reply.ok()) {
            throw new IllegalStateException(reply.text());
        }
        return (System.nanoTime() - began) / 1e6;
    }
}
