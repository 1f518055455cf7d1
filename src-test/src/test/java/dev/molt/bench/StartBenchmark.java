package dev.molt.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** From launching {@code molt run} to the end of the first frame of a scene that uses all of 1,000 scripts, beside javac on the same files. */
public final class StartBenchmark {
    private static final int ROUNDS = 5;

    private StartBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        double[] javac = new double[ROUNDS];
        double[] cold = new double[ROUNDS];
        double[] cached = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            try (Workload workload = Workload.ofGuards(1000);
                    Stream<Path> files = Files.list(workload.folder.resolve("scripts"))) {
                ProcessBuilder compile = PeerCompiler.javac(workload, files.toList());
                javac[round] = Timing.millis(() -> Processes.output(compile));
                cold[round] = start(workload);
                cached[round] = start(workload);
            }
        }
        double peer = Timing.median(javac);
        System.out.printf(
                "median, ms: javac %.0f; Molt cold %.0f, ratio %.2f; cached %.0f, ratio %.2f%n",
                peer,
                Timing.median(cold),
                Timing.median(cold) / peer,
                Timing.median(cached),
                Timing.median(cached) / peer);
    }

    private static double start(Workload workload) throws Exception {
        long began = System.nanoTime();
        try (EngineProcess engine = new EngineProcess(workload, "--stopped")) {
            engine.type("step 1", "frame 1");
            return (System.nanoTime() - began) / 1e6;
        }
    }
}
