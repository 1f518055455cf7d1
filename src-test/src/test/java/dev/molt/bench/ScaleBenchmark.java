package dev.molt.bench;

/** How an edit's time grows with the project. The game is paused, so that no edit waits for a long frame. */
public final class ScaleBenchmark {
    private ScaleBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.printf("%8s %12s %7s%n", "scripts", "median, ms", "ratio");
        double amongTen = 0;
        for (int scripts : new int[] {10, 1000, 10_000}) {
            try (Workload workload = Workload.ofGuards(scripts);
                    EngineProcess engine = new EngineProcess(workload, "--stopped")) {
                engine.send("step 1");
                Thread.sleep(EditBenchmark.IDLE_MILLIS);
                engine.edit(100, EditBenchmark.LATER_REST_MILLIS);
                double millis = Timing.median(engine.edit(50, EditBenchmark.LATER_REST_MILLIS));
                amongTen = amongTen == 0 ? millis : amongTen;
                System.out.printf("%8d %12.1f %7.2f%n", scripts, millis, millis / amongTen);
            }
        }
    }
}
