package dev.molt.internal.history;

import dev.molt.internal.core.world.LiveWorld;
import java.io.FilterOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Discards what the calling thread prints to standard output and error, until it is closed. Other threads are not
 * affected.
 */
final class MutedOutput implements AutoCloseable {
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;

    /**
     * The thread whose output is discarded. Closing sets it to null, which unmutes a filtering stream that some code
     * has kept.
     */
    private volatile @Nullable Thread mutedThread = Thread.currentThread();

    private MutedOutput() {}

    static MutedOutput begin() {
        MutedOutput muted = new MutedOutput();
        System.setOut(muted.muted(muted.out));
        System.setErr(muted.muted(muted.err));
        return muted;
    }

    /**
     * Runs the work with {@code world.catchingUp()} true and console output discarded, so that its frames or hooks have
     * no effect outside the world.
     */
    static void catchingUp(LiveWorld world, Runnable work) {
        MutedOutput muted = begin();
        world.context().catchUp().set(true);
        try {
            work.run();
        } finally {
            world.context().catchUp().set(false);
            muted.close();
        }
    }

    @Override
    public void close() {
        mutedThread = null;
        System.setOut(out);
        System.setErr(err);
    }

    private PrintStream muted(PrintStream real) {
        OutputStream filter = new FilterOutputStream(real) {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (Thread.currentThread() != mutedThread) {
                    real.write(bytes, offset, length);
                }
            }
        };
        return new PrintStream(filter, true, StandardCharsets.UTF_8);
    }
}
