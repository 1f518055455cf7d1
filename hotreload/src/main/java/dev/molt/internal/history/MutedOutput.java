package dev.molt.internal.history;

import dev.molt.internal.core.world.LiveWorld;
import java.io.FilterOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Discards what one thread prints to standard output and error. Other threads are not affected. */
final class MutedOutput {
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;

    /**
     * The thread whose output is discarded. It is set to null when the work ends, which unmutes a filtering stream that
     * some code has kept.
     */
    private volatile @Nullable Thread mutedThread = Thread.currentThread();

    private MutedOutput() {}

    /**
     * Runs the work with {@code world.catchingUp()} true and console output discarded, so that its frames or hooks have
     * no effect outside the world.
     */
    static <T> T catchingUp(LiveWorld world, Supplier<T> work) {
        MutedOutput output = new MutedOutput();
        System.setOut(output.muted(output.out));
        System.setErr(output.muted(output.err));
        world.context().catchUp().set(true);
        try {
            return work.get();
        } finally {
            world.context().catchUp().set(false);
            output.mutedThread = null;
            System.setOut(output.out);
            System.setErr(output.err);
        }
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
