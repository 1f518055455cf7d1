package dev.molt;

/**
 * Thrown when Molt is given bad input, such as the name of a scene that does not exist. Its message names the cause and
 * the remedy, and needs no stack trace. A component that does not catch it is suspended, as for any other exception.
 */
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
