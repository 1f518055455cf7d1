package dev.molt.internal.core.report;

/** A refusal of bad input. Its message is complete: it names the place and the remedy, and needs no stack trace. */
public class MoltException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public MoltException(String message) {
        super(message);
    }

    public MoltException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
