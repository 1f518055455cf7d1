package dev.molt.internal.core.script;

import dev.molt.internal.core.rewind.NotRewound;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which script call the game thread is in, so that the watchdog can tell one long call from many short ones. The
 * fields are not volatile, because a frame writes them for each component. If the watchdog reads a stale value, it only
 * waits a little longer.
 */
@NotRewound
public final class CallCursor {
    /** The index of the item that is being called, while a loop calls many components or bindings. */
    public int index;

    private int serial;
    private int depth;
    private int nestedCalls;
    private @Nullable Thread thread;
    private volatile @Nullable Overrun overrun;

    /**
     * Marks the start of a call into a script, or of a loop of such calls. Calls may nest, and each needs its
     * {@link #leave}.
     */
    public void enter() {
        if (depth++ == 0) {
            serial++;
            // Write the field only if it changes, as each store of a reference costs a garbage collector's write
            // barrier.
            if (thread != Thread.currentThread()) {
                thread = Thread.currentThread();
            }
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
     * Returns a number that identifies the outermost running call into a script. If the watchdog reads the same number
     * twice, one call has lasted for all the time in between.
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

    /**
     * Throws the {@link Overrun} that the watchdog has reported, if the calling thread is still inside the script call
     * that exceeded the time limit.
     */
    public void throwIfOverrun() {
        Overrun found = overrun;
        if (found != null && Thread.currentThread() == thread && found.position() == position()) {
            throw found;
        }
    }

    /**
     * Returns and clears the overrun that the watchdog reported, or returns null if there is none. After an overrun,
     * any script call that is still running gets a fresh time limit.
     */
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
