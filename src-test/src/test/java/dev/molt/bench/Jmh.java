package dev.molt.bench;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one class's JMH benchmarks, and sets each beside its peer: the same method and parameters, with the first subject. */
final class Jmh {
    private static final String SUBJECT = "subject";

    private static final int ROUNDS = 5;
    private static final int YOUNG_COLLECTIONS = 3;

    private static volatile byte[] garbage;

    private Jmh() {}

    static void compare(Class<?> benchmarks, String peer) throws RunnerException {
        Map<String, Map<String, List<RunResult>>> byCase = new LinkedHashMap<>();
        // One fork of each at a time, so that the subjects take turns and noise hits all.
        for (int round = 0; round < ROUNDS; round++) {
            for (RunResult result : runOnce(benchmarks)) {
                byCase.computeIfAbsent(caseOf(result), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(result.getParams().getParam(SUBJECT), unused -> new ArrayList<>())
                        .add(result);
            }
        }
        byCase.forEach((name, bySubject) -> {
            System.out.printf("%-24s %12s %7s %12s%n", name, "median, us", "ratio", "bytes a call");
            double peerTime = median(bySubject.get(peer), RunResult::getPrimaryResult);
            bySubject.forEach((subject, results) -> {
                double time = median(results, RunResult::getPrimaryResult);
                double bytes =
                        median(results, result -> result.getSecondaryResults().get("gc.alloc.rate.norm"));
                System.out.printf("  %-22s %12.1f %7.2f %12.0f%n", subject, time, time / peerTime, bytes);
            });
        });
    }

    private static Collection<RunResult> runOnce(Class<?> benchmarks) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(benchmarks.getName())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .forks(1)
                        .warmupIterations(3)
                        .warmupTime(TimeValue.milliseconds(500))
                        .measurementIterations(3)
                        .measurementTime(TimeValue.milliseconds(500))
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .run();
    }

    private static double median(List<RunResult> forks, Function<RunResult, Result<?>> figure) {
        return Timing.median(forks.stream()
                .mapToDouble(fork -> figure.apply(fork).getStatistics().getPercentile(50))
                .toArray());
    }

    private static String caseOf(RunResult result) {
        return result.getPrimaryResult().getLabel()
                + result.getParams().getParamsKeys().stream()
                        .filter(key -> !key.equals(SUBJECT))
                        .map(key -> ", " + result.getParams().getParam(key) + " " + key)
                        .collect(Collectors.joining());
    }

    /** Makes garbage until the live objects have been through young collections, and lie where a running game's would. */
    static void ageHeap() {
        long target = collections() + YOUNG_COLLECTIONS;
        while (collections() < target) {
            for (int i = 0; i < 1000; i++) {
                garbage = new byte[10_000];
            }
        }
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(java.lang.management.GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
