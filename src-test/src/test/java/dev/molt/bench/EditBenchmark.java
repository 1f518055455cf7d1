package dev.molt.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** From a file being written to its code being live, beside what other compilers need for the compile alone. */
public final class EditBenchmark {
    static final long IDLE_MILLIS = 5000;
    static final long REST_MILLIS = 40;

    private static final int FIRST_EDITS = 10;
    private static final long FIRST_REST_MILLIS = 300;

    /** The steady state is the last third of these. */
    private static final int LATER_EDITS = 300;

    /** The medians of one subject, in milliseconds. */
    private record Result(double first, double firstTen, double steady) {}

    private EditBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Result> results = new LinkedHashMap<>();
        // Two at a time, as one's JIT works on during the other's turn.
        try (Workload workload = Workload.ofGuards(10);
                EngineProcess engine = new EngineProcess(workload);
                PeerProcess javac = new PeerProcess(PeerCompiler.JAVAC)) {
            List<Result> pair = measure(LATER_EDITS, engine::edit, javac::edit);
            results.put("Molt", pair.get(0));
            results.put(PeerCompiler.JAVAC.title, pair.get(1));
        }
        try (PeerProcess groovy = new PeerProcess(PeerCompiler.GROOVY);
                PeerProcess jshell = new PeerProcess(PeerCompiler.JSHELL)) {
            List<Result> pair = measure(LATER_EDITS, groovy::edit, jshell::edit);
            results.put(PeerCompiler.GROOVY.title, pair.get(0));
            results.put(PeerCompiler.JSHELL.title, pair.get(1));
        }
        try (PeerProcess forked = new PeerProcess(PeerCompiler.FORKED_JAVAC)) {
            // A fresh process never gets any warmer.
            results.put(
                    PeerCompiler.FORKED_JAVAC.title, measure(9, forked::edit).get(0));
        }
        Result javac = results.get(PeerCompiler.JAVAC.title);
        System.out.printf(
                "%-18s %8s %12s %7s %8s %7s%n", "median, ms", "edit 1", "edits 1-10", "ratio", "steady", "ratio");
        results.forEach((name, millis) -> System.out.printf(
                "%-18s %8.1f %12.1f %7.2f %8.1f %7.2f%n",
                name,
                millis.first,
                millis.firstTen,
                millis.firstTen / javac.firstTen,
                millis.steady,
                millis.steady / javac.steady));
    }

    private static List<Result> measure(int laterEdits, Timing.Measurement... subjects) throws Exception {
        Thread.sleep(IDLE_MILLIS);
        double[][] first = Timing.inTurns(0, FIRST_EDITS, FIRST_REST_MILLIS, subjects);
        double[][] steady = Timing.inTurns(laterEdits * 2 / 3, laterEdits / 3, REST_MILLIS, subjects);
        return IntStream.range(0, subjects.length)
                .mapToObj(i -> new Result(first[i][0], Timing.median(first[i]), Timing.median(steady[i])))
                .toList();
    }
}
