package dev.molt.internal.editor.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molt.internal.core.report.MemoryReserve;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Prints whole lines from any thread, in order, on a thread of its own. If the game thread printed them itself, it
 * could deadlock: JLine holds its lock during tab completion, which waits for the game thread.
 */
final class Printer {
    /** When this much output is queued, a thread that prints blocks, as it would on a slow terminal. */
    private static final int BACKLOG = 1 << 16;

    private static final int LONGEST_LINE = 1 << 20;
    private static final long POLL_MILLIS = 250;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Consumer<String> screen;
    private final StringBuilder waiting = new StringBuilder();
    private final List<LineStream> streams = new ArrayList<>();
    private boolean drawing;

    Printer(Consumer<String> screen) {
        this.screen = screen;
    }

    void start() {
        Thread thread = new Thread(this::drawForever, "molt-printer");
        thread.setDaemon(true);
        thread.start();
    }

    synchronized void println(String text) {
        awaitRoom();
        waiting.append(text).append('\n');
        notifyAll();
    }

    /**
     * Returns a new stream for scripts to print to. If a line gets no line break within a second, it is shown anyway.
     */
    synchronized PrintStream newStream() {
        LineStream stream = new LineStream();
        streams.add(stream);
        return new PrintStream(stream, true, UTF_8);
    }

    /** Waits until all that was printed is on the screen. If the terminal is blocked, it gives up after a second. */
    synchronized void flush() {
        streams.forEach(LineStream::finishLine);
        long began = System.nanoTime();
        await(() -> waiting.isEmpty() && !drawing || System.nanoTime() - began > PATIENCE_NANOS);
    }

    private void drawForever() {
        while (true) {
            try {
                screen.accept(next());
            } catch (OutOfMemoryError full) {
                // The printing thread must survive, or every thread that prints would wait for ever.
                MemoryReserve.makeRoom();
            }
        }
    }

    private synchronized String next() {
        drawing = false;
        notifyAll();
        await(() -> {
            streams.stream().filter(LineStream::isOverdue).forEach(LineStream::finishLine);
            return !waiting.isEmpty();
        });
        String lines = waiting.toString();
        waiting.setLength(0);
        drawing = true;
        notifyAll();
        return lines;
    }

    private void awaitRoom() {
        await(() -> waiting.length() < BACKLOG);
    }

    private void await(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private final class LineStream extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private long began;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            synchronized (Printer.this) {
                awaitRoom();
                for (int i = offset; i < offset + length; i++) {
                    if (line.size() == 0) {
                        began = System.nanoTime();
                    }
                    line.write(bytes[i]);
                    if (bytes[i] == '\n' || line.size() >= LONGEST_LINE) {
                        finishLine();
                    }
                }
            }
        }

        boolean isOverdue() {
            return System.nanoTime() - began > PATIENCE_NANOS;
        }

        void finishLine() {
            if (line.size() > 0) {
                String text = line.toString(UTF_8);
                line.reset();
                waiting.append(text).append(text.endsWith("\n") ? "" : "\n");
                Printer.this.notifyAll();
            }
        }
    }
}
