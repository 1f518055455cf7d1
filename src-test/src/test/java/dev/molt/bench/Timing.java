package dev.molt.bench;

import java.util.Arrays;

/** A stopwatch, and the one statistic that the benchmarks report. */
final class Timing {
    interface Work {
        void run() throws Exception;
    }

    private Timing() {}

    static double millis(Work work) throws Exception {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e6;
    }

    static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
