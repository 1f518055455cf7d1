package dev.molt.bench;

import java.io.IOException;
import java.util.Set;

/** Whether the history's memory stays flat over an hour's frames, in which the game is patched and swapped. */
final class LongPlayBenchmark {
    private static final int ACTORS = 1000;
    private static final int HALF_A_MINUTE = 1800;
    private static final Set<Integer> MEASURED_MINUTES = Set.of(2, 5, 20, 40, 60);

    private LongPlayBenchmark() {}

    static void measure(int minutes) throws Exception {
        System.out.printf("%d minutes of %,d moving actors, with a patch and a swap in each%n", minutes, ACTORS);
        try (Workload first = Workload.ofBouncers(ACTORS);
                Workload second = Workload.ofBouncers(ACTORS);
                EngineProcess with = HistoryBenchmark.start(first, 60);
                EngineProcess without = HistoryBenchmark.start(second, 0)) {
            for (int minute = 1; minute <= minutes; minute++) {
                playAMinute(first, with, minute);
                playAMinute(second, without, minute);
                if (MEASURED_MINUTES.contains(minute)) {
                    System.out.printf(
                            "  live heap after %d minutes: %.1f MB; with no history: %.1f MB%n",
                            minute, with.liveHeap(), without.liveHeap());
                }
            }
        }
    }

    /** An edited body is patched, and a class whose interfaces change is swapped. */
    private static void playAMinute(Workload workload, EngineProcess engine, int minute) throws IOException {
        save(workload, engine, minute, minute % 2 == 0);
        save(workload, engine, minute, minute % 2 != 0);
    }

    private static void save(Workload workload, EngineProcess engine, int version, boolean cloneable)
            throws IOException {
        workload.write(
                "scripts/Bouncer.java",
                Workload.template("Bouncer")
                        .replace("640", String.valueOf(640 + version))
                        .replace("Component {", cloneable ? "Component implements Cloneable {" : "Component {"));
        engine.type("reload", "Bouncer");
        engine.type("step " + HALF_A_MINUTE, "frame");
    }
}
