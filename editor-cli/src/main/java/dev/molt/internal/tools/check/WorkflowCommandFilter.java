package dev.molt.internal.tools.check;

import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Keeps printed text from being taken as a workflow command by GitHub Actions. GitHub treats a line as a command if it
 * begins with {@code ::} after any white space, or contains {@code ##[}. This stream escapes both markers with a
 * backslash.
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
        // Only visible ASCII counts as text. Any higher byte may be part of a Unicode space, which GitHub's runner
        // skips like other white space when it looks for "::" at the start of a line.
        lineHasText = next != '\n' && next != '\r' && (lineHasText || next > ' ' && next <= LAST_VISIBLE);
    }

    /** Prints a GitHub workflow command, such as {@code ::error}, on a line of its own and without escaping it. */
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
