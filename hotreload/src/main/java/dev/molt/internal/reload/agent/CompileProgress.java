package dev.molt.internal.reload.agent;

import dev.molt.internal.core.report.Log;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Logs every few seconds that Molt is still compiling the program at its launch. It prints whole lines instead of a
 * progress bar, as the output may go to a build tool and not to a terminal.
 */
public final class CompileProgress implements AutoCloseable {
    private static final long PERIOD_SECONDS = 3;

    private final Log log;
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean hasBegun;

    public CompileProgress(Log log) {
        this.log = log;
    }

    /**
     * Starts printing the progress, unless that has started already. Call it whenever the compiler is needed. A launch
     * that finds everything in the cache never needs it, and so prints nothing.
     */
    public synchronized void begin() {
        if (!hasBegun) {
            hasBegun = true;
            log.info("Compiling the sources that are not in the cache...");
            Thread thread = new Thread(this::report, "molt-progress");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void close() {
        ended.countDown();
    }

    private void report() {
        try {
            for (long seconds = PERIOD_SECONDS;
                    !ended.await(PERIOD_SECONDS, TimeUnit.SECONDS);
                    seconds += PERIOD_SECONDS) {
                log.info("Still compiling, " + seconds + " s");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
