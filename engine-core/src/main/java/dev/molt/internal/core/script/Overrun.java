package dev.molt.internal.core.script;

/** Thrown into a script call that has held the frame past the time limit. Its stack trace is where the call was. */
public final class Overrun extends Error {
    private static final long serialVersionUID = 1;

    private final long position;
    private final boolean blamesInnermost;

    /**
     * Creates the error for the script call that ran too long, which {@link CallCursor#position} identifies as
     * {@code position}.
     *
     * @param blamesInnermost true to suspend the innermost running component. It is false if the outermost call kept
     *     making short nested calls, as when {@code update} adds components in an endless loop
     */
    public Overrun(String message, StackTraceElement[] where, long position, boolean blamesInnermost) {
        super(message, null, false, true);
        this.position = position;
        this.blamesInnermost = blamesInnermost;
        setStackTrace(where);
    }

    public long position() {
        return position;
    }

    /** Returns the {@link CallCursor#index} of the component or binding that exceeded the time limit. */
    public int index() {
        return (int) position;
    }

    public boolean blamesInnermost() {
        return blamesInnermost;
    }
}
