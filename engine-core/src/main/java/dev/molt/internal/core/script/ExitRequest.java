package dev.molt.internal.core.script;

/** Thrown when a script calls {@code System.exit}. It ends play, and the engine keeps running. */
public final class ExitRequest extends Error {
    private static final long serialVersionUID = 1;

    private final int status;

    public ExitRequest(int status) {
        super("System.exit(" + status + ") was called");
        this.status = status;
    }

    public int status() {
        return status;
    }
}
