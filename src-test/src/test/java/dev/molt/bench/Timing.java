package dev.molt.bench;

import java.util.Arrays;

/** A stopwatch, and the one statistic that the benchmarks report. */
final class Timing {
    interface Work {
        void run() throws Exception;
    }

    interface Measurement {
        double millis() throws Exception;
    }

    private Timing() {}

    /** The subjects take turns, with a rest before each, so that noise hits all. Returns each one's times after the warm-up. */
    static double[][] inTurns(int warmUps, int rounds, long restMillis, Measurement... subjects) throws Exception {
        double[][] millis = new double[subjects.length][rounds];
        for (int round = -warmUps; round < rounds; round++) {
            for (int i = 0; i < subjects.length; i++) {
                Thread.sleep(restMillis);
                millis[i][Math.max(round, 0)] = subjects[i].millis();
            }
        }
        return millis;
    }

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
