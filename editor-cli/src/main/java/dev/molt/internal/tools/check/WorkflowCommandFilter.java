package dev.molt.internal.tools.check;

import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Keeps text from being taken as a command by GitHub Actions. Its runner obeys a line that begins with {@code ::} after
 * any white space, and {@code ##[} anywhere in a line. This stream puts a backslash into each.
 */
public final class WorkflowCommandFilter extends OutputStream {
    private static final int LAST_VISIBLE = '~';

    private final PrintStream target;
    private boolean lineIsEmpty = true;
    private boolean lineHasText;
    private int hashes;

    public WorkflowCommandFilter(PrintStream target) {
        this.target = target;
    }

    @Override
    public synchronized void write(int value) {
        int next = value & 0xFF;
        if (next == ':' && !lineHasText || next == '[' && hashes >= 2) {
            target.write('\\');
        }
        target.write(next);
        hashes = next == '#' ? hashes + 1 : 0;
        lineIsEmpty = next == '\n';
        // A byte beyond ASCII may be part of a Unicode space, which the runner skips too.
        lineHasText = next != '\n' && next != '\r' && (lineHasText || next > ' ' && next <= LAST_VISIBLE);
    }

    /** Prints one of Molt's own commands, on a line of its own. */
    public synchronized void command(String line) {
        if (!lineIsEmpty) {
            write('\n');
        }
        target.println(line);
    }

    @Override
    public void flush() {
        target.flush();
    }
}
