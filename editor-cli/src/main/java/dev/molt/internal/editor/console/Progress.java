package dev.molt.internal.editor.console;

import dev.molt.internal.control.command.Printable;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/**
 * A spinner on standard error, for slow work. It appears only after half a second, and only if standard error is a
 * terminal. Close it before printing anything else.
 */
public final class Progress implements AutoCloseable {
    private static final long QUIET_MILLIS = 500;
    private static final long FRAME_MILLIS = 100;
    private static final String FRAMES = "|/-\\";
    private static final String ERASE_LINE = "\r\u001b[K";

    /**
     * The spinner's format, between escape codes that turn line wrapping off and on. A wrapped line could not be
     * erased.
     */
    private static final String UNWRAPPED = "\u001b[?7l%c %s %d s\u001b[?7h";

    private final PrintStream err;
    private final String label;
    private final long began = System.nanoTime();
    private boolean drawn;
    private boolean closed;

    private Progress(PrintStream err, String label) {
        this.err = err;
        this.label = label;
    }

    /** Starts a spinner beside the label, which is a few words on one line, such as {@code Compiling}. */
    public static Progress start(Streams streams, String label) {
        Progress progress = new Progress(streams.err(), label);
        Thread thread = new Thread(progress::spin, "molt-progress");
        thread.setDaemon(true);
        thread.start();
        return progress;
    }

    /**
     * Stops the spinner and erases its line. Nothing more is drawn once this returns. Any thread may call it, any
     * number of times.
     */
    @Override
    public synchronized void close() {
        if (drawn && !closed) {
            err.print(ERASE_LINE);
            err.flush();
        }
        closed = true;
    }

    private void spin() {
        try {
            Thread.sleep(QUIET_MILLIS);
            if (!Tty.canRedrawErrors()) {
                return;
            }
            // Erase the spinner on Ctrl-C too, or it would stay in front of the shell's prompt.
            Runtime.getRuntime().addShutdownHook(new Thread(this::close, "molt-progress-end"));
            for (int frame = 0; draw(FRAMES.charAt(frame % FRAMES.length())); frame++) {
                Thread.sleep(FRAME_MILLIS);
            }
        } catch (InterruptedException | IllegalStateException shuttingDown) {
            close();
        }
    }

    private synchronized boolean draw(char frame) {
        if (!closed) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began);
            err.print(ERASE_LINE + UNWRAPPED.formatted(frame, Printable.text(label), seconds));
            err.flush();
            drawn = true;
        }
        return !closed;
    }
}
