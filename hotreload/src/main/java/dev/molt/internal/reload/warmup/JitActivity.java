package dev.molt.internal.reload.warmup;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Watches how busy the JIT compiler is, so that a {@link WarmUp} can wait until the game's own code is compiled. The
 * JIT compiles the hottest methods first, and a warm-up gives it thousands that are hotter than a game's, which run
 * once per frame. An early warm-up would thus keep the game slow for many seconds.
 */
public final class JitActivity {
    /**
     * The time between two samples. The JVM adds a method's compile time to its total only when the method is done, so
     * this must be longer than one compilation takes.
     */
    private static final Duration PERIOD = Duration.ofMillis(1500);

    /** The JIT counts as idle if it has compiled for less than this in a period. */
    private static final long IDLE_MILLIS = 100;

    private static final int MOST_PERIODS = 12;

    private JitActivity() {}

    /** Returns when the JIT has little to do, or after about 20 seconds. */
    public static void awaitIdle() {
        // Sleep first, so that loading the management classes does not slow the program's first frames.
        LockSupport.parkNanos(PERIOD.toNanos());
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        for (int i = 0; i < MOST_PERIODS && jit != null && jit.isCompilationTimeMonitoringSupported(); i++) {
            long before = jit.getTotalCompilationTime();
            LockSupport.parkNanos(PERIOD.toNanos());
            if (jit.getTotalCompilationTime() - before < IDLE_MILLIS) {
                return;
            }
        }
    }
}
