package dev.molt.bench;

import java.nio.file.Path;
import java.util.List;

/** {@code molt status} from a second terminal, launcher included, beside a JVM that prints one line. */
public final class StatusBenchmark {
    private static final int ROUNDS = 40;

    private StatusBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        double[] status = new double[ROUNDS];
        double[] hello = new double[ROUNDS];
        try (Workload workload = Workload.ofGuards(10);
                EngineProcess engine = new EngineProcess(workload)) {
            Path source = workload.write(
                    "Hello.java",
                    "class Hello { public static void main(String[] a) { System.out.println(\"Hello\"); } }");
            Processes.output(PeerCompiler.javac(workload, List.of(source)));
            ProcessBuilder java = new ProcessBuilder(
                    Processes.tool("java"),
                    "-cp",
                    workload.folder.resolve("classes").toString(),
                    "Hello");
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            for (int round = 0; round < ROUNDS; round++) {
                status[round] = Timing.millis(() -> engine.send("status"));
                hello[round] = Timing.millis(() -> Processes.output(java));
            }
        }
        System.out.printf(
                "median, ms: molt status %.1f, hello world %.1f, ratio %.2f%n",
                Timing.median(status), Timing.median(hello), Timing.median(status) / Timing.median(hello));
    }
}
