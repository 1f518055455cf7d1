package dev.molt.internal.reload.warmup;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Watches how busy the JIT compiler is. A {@link WarmUp} gives it thousands of methods that are hotter than a game's,
 * which run once in a frame. It takes the hottest first, so a game that it has not compiled yet would stay slow for
 * many seconds.
 */
public final class JitActivity {
    /** The JVM counts a method's time only when it is done, so this must be longer than the JIT takes for one. */
    private static final Duration PERIOD = Duration.ofMillis(1500);

    /** The JIT counts as idle if it has compiled for less than this in a period. */
    private static final long IDLE_MILLIS = 100;

    private static final int MOST_PERIODS = 12;

    private JitActivity() {}

    /** Returns when the JIT has little to do, or after about 20 seconds. */
    public static void awaitIdle() {
        // Loading the management classes can wait too, until the program's first frames are over.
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
