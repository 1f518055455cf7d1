package dev.molt.internal.core.script;

/** Thrown in place of a script's {@code System.exit}. It ends play and leaves the engine up. */
public final class ExitRequest extends Error {
    private static final long serialVersionUID = 1;

    public ExitRequest(int status) {
        super("System.exit(" + status + ") was called");
    }
}
