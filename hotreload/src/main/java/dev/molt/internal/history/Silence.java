package dev.molt.internal.history;

import dev.molt.internal.core.world.LiveWorld;
import java.io.FilterOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Keeps what the calling thread prints from being shown, until it is closed. Other threads print as ever. */
final class Silence implements AutoCloseable {
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;

    /** Null once it is closed, as code may keep a stream that it got meanwhile. */
    private volatile @Nullable Thread silent = Thread.currentThread();

    private Silence() {}

    static Silence begin() {
        Silence silence = new Silence();
        System.setOut(silence.muted(silence.out));
        System.setErr(silence.muted(silence.err));
        return silence;
    }

    /** Runs frames or hooks that must leave no trace outside the world. */
    static void catchingUp(LiveWorld world, Runnable work) {
        Silence silence = begin();
        world.context().catchUp().set(true);
        try {
            work.run();
        } finally {
            world.context().catchUp().set(false);
            silence.close();
        }
    }

    @Override
    public void close() {
        silent = null;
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
                if (Thread.currentThread() != silent) {
                    real.write(bytes, offset, length);
                }
            }
        };
        return new PrintStream(filter, true, StandardCharsets.UTF_8);
    }
}
