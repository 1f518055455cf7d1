package dev.molt.bench;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A JMH benchmark of one frame, after the first has run and the heap has aged. */
@State(Scope.Thread)
public abstract class SteadyFrame {
    Workload workload;

    private Runnable frame;

    /** Builds the subject's world in the workload, and returns what runs one frame of it. */
    abstract Runnable build() throws Exception;

    @Setup
    public void setUp() throws Exception {
        workload = new Workload();
        frame = build();
        frame.run();
        Jmh.ageHeap();
    }

    @TearDown
    public void tearDown() throws IOException {
        workload.close();
    }

    @Benchmark
    public void frame() {
        frame.run();
    }
}
