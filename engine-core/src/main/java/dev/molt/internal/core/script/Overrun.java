package dev.molt.internal.core.script;

/** Thrown into a script call that has held the frame past the time limit. Its stack trace is where the call was. */
public final class Overrun extends Error {
    private static final long serialVersionUID = 1;

    private final long position;
    private final boolean blamesInnermost;

    /** {@code blamesInnermost} is false where the outermost call kept making nested ones. */
    public Overrun(String message, StackTraceElement[] where, long position, boolean blamesInnermost) {
        super(message, null, false, true);
        this.position = position;
        this.blamesInnermost = blamesInnermost;
        setStackTrace(where);
    }

    public long position() {
        return position;
    }

    /** The index in its batch of the call that ran over. */
    public int index() {
        return (int) position;
    }

    public boolean blamesInnermost() {
        return blamesInnermost;
    }
}
