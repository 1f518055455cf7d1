package dev.molt.bench;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** From a file being written to its code being live, beside what other compilers need for the compile alone. */
public final class EditBenchmark {
    static final long IDLE_MILLIS = 5000;
    static final int FIRST_EDITS = 10;
    static final long FIRST_REST_MILLIS = 500;

    /** The steady state is the last third of these. */
    static final int LATER_EDITS = 300;

    static final long LATER_REST_MILLIS = 50;

    private EditBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, double[]> results = new LinkedHashMap<>();
        try (Workload workload = Workload.ofGuards(10);
                EngineProcess engine = new EngineProcess(workload)) {
            Thread.sleep(IDLE_MILLIS);
            double[] first = engine.edit(FIRST_EDITS, FIRST_REST_MILLIS);
            results.put("Molt", summary(first, engine.edit(LATER_EDITS, LATER_REST_MILLIS)));
        }
        for (PeerCompiler peer : PeerCompiler.values()) {
            String[] figures = Processes.output(Processes.jvm(PeerCompiler.class, peer.name()))
                    .strip()
                    .split(" ");
            results.put(
                    peer.title,
                    Arrays.stream(figures).mapToDouble(Double::parseDouble).toArray());
        }
        double[] javac = results.get(PeerCompiler.JAVAC.title);
        System.out.printf(
                "%-18s %8s %12s %7s %8s %7s%n", "median, ms", "edit 1", "edits 1-10", "ratio", "steady", "ratio");
        results.forEach((name, millis) -> System.out.printf(
                "%-18s %8.1f %12.1f %7.2f %8.1f %7.2f%n",
                name, millis[0], millis[1], millis[1] / javac[1], millis[2], millis[2] / javac[2]));
    }

    /** The first edit, the first ten, and the steady state. */
    static double[] summary(double[] first, double[] later) {
        return new double[] {
            first[0], Timing.median(first), Timing.median(Arrays.copyOfRange(later, later.length * 2 / 3, later.length))
        };
    }
}
