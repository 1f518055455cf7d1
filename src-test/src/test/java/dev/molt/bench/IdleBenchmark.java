package dev.molt.bench;

import java.time.Duration;

/** The processor time of a stopped engine that watches 1,000 scripts, once its start is over. */
public final class IdleBenchmark {
    private static final long SETTLE_MILLIS = 15_000;
    private static final long WATCH_MILLIS = 30_000;

    private IdleBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        try (Workload workload = Workload.ofGuards(1000);
                EngineProcess engine = new EngineProcess(workload, "--stopped")) {
            Thread.sleep(SETTLE_MILLIS);
            Duration before = engine.processorTime();
            Thread.sleep(WATCH_MILLIS);
            System.out.printf(
                    "%.2f%% of a core%n",
                    100.0 * engine.processorTime().minus(before).toMillis() / WATCH_MILLIS);
        }
    }
}
