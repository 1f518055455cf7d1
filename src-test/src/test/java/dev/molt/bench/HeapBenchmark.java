package dev.molt.bench;

import dev.molt.internal.reload.LiveProject;
import java.lang.management.ManagementFactory;

/** The heap that an actor with one component of four floats takes during play, its own name included. */
public final class HeapBenchmark {
    private static final int ACTORS = 500_000;

    private HeapBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        try (Workload workload = new Workload()) {
            workload.write("scripts/Mover0.java", Workload.template("Mover").replace("$N", "0"));
            try (LiveProject project = workload.open()) {
                project.session().step(1);
                long before = heapInUse();
                for (int i = 0; i < ACTORS; i++) {
                    project.session()
                            .world()
                            .spawn("mover" + i)
                            .add(project.scripts().find("Mover0").create());
                }
                project.session().step(1);
                System.out.printf("%d bytes for each actor%n", (heapInUse() - before) / ACTORS);
            }
        }
    }

    private static long heapInUse() {
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
