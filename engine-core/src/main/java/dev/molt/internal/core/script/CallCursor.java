package dev.molt.internal.core.script;

import dev.molt.internal.core.rewind.NotRewound;
import org.jspecify.annotations.Nullable;

/**
 * Says which script call the game thread is in, so that a watchdog can tell one long call from many short ones.
 * The fields are plain because a frame writes them for each component; a watchdog that reads them late only waits
 * a little longer.
 */
@NotRewound
public final class CallCursor {
    /** Which item of a batch is being called. */
    public int index;

    private int serial;
    private int depth;
    private int nestedCalls;
    private @Nullable Thread thread;
    private volatile @Nullable Overrun overrun;

    /** Begins a call, or a batch of calls. It may nest. */
    public void enter() {
        if (depth++ == 0) {
            serial++;
            thread = Thread.currentThread();
        } else {
            nestedCalls++;
        }
    }

    public void leave() {
        depth--;
    }

    public int depth() {
        return depth;
    }

    /**
     * Identifies the outermost script call that is running. If two readings are equal, the same call has lasted all
     * that time.
     */
    public long position() {
        return (long) serial << Integer.SIZE | index;
    }

    /**
     * Counts the calls into scripts that began inside another such call, as when a script calls {@code add} and the
     * engine calls the new component's {@code onCreated}.
     */
    public int nestedCalls() {
        return nestedCalls;
    }

    public @Nullable Thread thread() {
        return thread;
    }

    public void flag(Overrun found) {
        overrun = found;
    }

    public @Nullable Overrun overrun() {
        return overrun;
    }

    /** Takes the overrun that the watchdog reported, if there is one, and gives whatever is still running a fresh time limit. */
    public @Nullable Overrun takeOverrun() {
        Overrun found = overrun;
        if (found != null) {
            serial++;
            synchronized (this) {
                overrun = null;
                // Clear the watchdog's interrupt. It only interrupts while holding this lock, so no late interrupt can
                // follow.
                Thread.interrupted();
            }
        }
        return found;
    }
}
