package dev.molt.bench;

import java.io.IOException;
import java.util.Arrays;

/** How an edit's time grows with the project. The games are paused, so that no edit waits for a long frame. */
public final class ScaleBenchmark {
    private ScaleBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        try (Workload small = Workload.ofGuards(10);
                Workload medium = Workload.ofGuards(1000);
                Workload large = Workload.ofGuards(10_000);
                EngineProcess tenThousand = paused(large);
                EngineProcess thousand = paused(medium);
                EngineProcess ten = paused(small)) {
            double[] millis = Arrays.stream(Timing.inTurns(
                            50, 100, EditBenchmark.REST_MILLIS, ten::edit, thousand::edit, tenThousand::edit))
                    .mapToDouble(Timing::median)
                    .toArray();
            System.out.printf(
                    "median, ms: among 10 %.1f; among 1,000 %.1f, ratio %.2f; among 10,000 %.1f, ratio %.2f%n",
                    millis[0], millis[1], millis[1] / millis[0], millis[2], millis[2] / millis[0]);
        }
    }

    private static EngineProcess paused(Workload workload) throws IOException, InterruptedException {
        EngineProcess engine = new EngineProcess(workload, "--stopped");
        engine.type("step 1", "frame 1");
        Thread.sleep(EditBenchmark.IDLE_MILLIS);
        return engine;
    }
}
