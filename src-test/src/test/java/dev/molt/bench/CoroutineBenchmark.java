package dev.molt.bench;

import com.sun.management.ThreadMXBean;
import dev.molt.internal.reload.LiveProject;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** One frame of 100,000 coroutines that each add to a float, beside ticker bindings and virtual threads that do the same. */
public final class CoroutineBenchmark {
    private static final int COUNT = 100_000;
    private static final int ROUNDS = 3;
    private static final long WARM_UP_NANOS = 1_500_000_000L;
    private static final long MEASURED_NANOS = 1_000_000_000L;
    private static final String VIRTUAL_THREADS = "virtual threads";
    private static final String CROWD = """
            import dev.molt.*;
            public class Crowd extends Component {
                final float[] values = new float[%d];
                @Override public void start() {
                    for (int i = 0; i < values.length; i++) {
                        int index = i;
                        %s;
                    }
                }
                @Coroutine void count(int index, int pause) {
                    while (true) {
                        values[index]++;
                        Wait.frames(pause);
                    }
                }
            }
            """;

    private CoroutineBenchmark() {}

    /** What starts each subject. The first is the one that the others are compared with. */
    private static Map<String, String> subjects() {
        Map<String, String> subjects = new LinkedHashMap<>();
        subjects.put("ticker bindings", "ticker().bind(this, dt -> values[index]++)");
        subjects.put("coroutines", "ticker().run(this, () -> { while (true) { values[index]++; Wait.frames(1); } })");
        subjects.put("in a nested call", "ticker().run(this, () -> count(index, 1))");
        subjects.put("sleeping coroutines", "ticker().run(this, () -> count(index, 1_000_000))");
        if (Runtime.version().feature() >= 21) {
            subjects.put(VIRTUAL_THREADS, "");
        }
        return subjects;
    }

    /** Each measurement has a JVM of its own, which gets the subject's name, so that no subject shapes another's compiled code. */
    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            measure(arguments[0]);
            System.exit(0);
        }
        Map<String, List<String[]>> results = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (String subject : subjects().keySet()) {
                List<String> lines = Processes.output(Processes.jvm(CoroutineBenchmark.class, subject))
                        .lines()
                        .toList();
                results.computeIfAbsent(subject, unused -> new ArrayList<>())
                        .add(lines.get(lines.size() - 1).split(" ", -1));
            }
        }
        System.out.printf("%-24s %12s %7s %14s%n", "100,000 of", "median, us", "ratio", "bytes a frame");
        double peer = median(results.values().iterator().next(), 0);
        results.forEach((subject, runs) -> System.out.printf(
                "  %-22s %12.1f %7.2f %14s%n",
                subject,
                median(runs, 0),
                median(runs, 0) / peer,
                subject.equals(VIRTUAL_THREADS) ? "" : (long) median(runs, 1)));
        if (!results.containsKey(VIRTUAL_THREADS)) {
            System.out.println("Virtual threads need JDK 21 or newer. Point JAVA_HOME at one.");
        }
    }

    private static double median(List<String[]> runs, int column) {
        return Timing.median(runs.stream()
                .mapToDouble(run -> Double.parseDouble(run[column]))
                .toArray());
    }

    /** Prints the median frame's microseconds, and the bytes that the game thread allocates in a mean frame. */
    private static void measure(String subject) throws Exception {
        try (Workload workload = new Workload()) {
            Runnable frame = subject.equals(VIRTUAL_THREADS)
                    ? virtualThreads()
                    : molt(workload, subjects().get(subject));
            frame.run();
            Jmh.ageHeap();
            double[] micros = new double[COUNT];
            run(frame, WARM_UP_NANOS, micros);
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long bytesBefore = threads.getCurrentThreadAllocatedBytes();
            int frames = run(frame, MEASURED_NANOS, micros);
            long bytes = threads.getCurrentThreadAllocatedBytes() - bytesBefore;
            System.out.println(Timing.median(Arrays.copyOf(micros, frames)) + " " + bytes / frames);
        }
    }

    private static int run(Runnable frame, long nanos, double[] micros) {
        int frames = 0;
        for (long end = System.nanoTime() + nanos; System.nanoTime() < end && frames < micros.length; frames++) {
            long began = System.nanoTime();
            frame.run();
            micros[frames] = (System.nanoTime() - began) / 1e3;
        }
        return frames;
    }

    private static Runnable molt(Workload workload, String starter) throws IOException {
        workload.write("scripts/Crowd.java", CROWD.formatted(COUNT, starter));
        LiveProject project = workload.open();
        Workload.spawn(project, "Crowd");
        project.session().play();
        return () -> project.session().tick(1 / 60f);
    }

    /** A frame wakes all threads and waits for the last. They need not run in order, and may use every core, which favours them. */
    private static Runnable virtualThreads() throws ReflectiveOperationException {
        // Molt is compiled for Java 17, which has no virtual threads.
        ThreadFactory factory = (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                .getMethod("factory")
                .invoke(Thread.class.getMethod("ofVirtual").invoke(null));
        float[] values = new float[COUNT];
        AtomicInteger frame = new AtomicInteger();
        AtomicInteger unfinished = new AtomicInteger();
        Thread game = Thread.currentThread();
        List<Thread> threads = IntStream.range(0, COUNT)
                .mapToObj(index -> factory.newThread(() -> {
                    for (int done = 0; ; done++) {
                        while (frame.get() == done) {
                            LockSupport.park();
                        }
                        values[index]++;
                        if (unfinished.decrementAndGet() == 0) {
                            LockSupport.unpark(game);
                        }
                    }
                }))
                .toList();
        threads.forEach(Thread::start);
        return () -> {
            unfinished.set(COUNT);
            frame.incrementAndGet();
            threads.forEach(LockSupport::unpark);
            while (unfinished.get() > 0) {
                LockSupport.park();
            }
        };
    }
}
