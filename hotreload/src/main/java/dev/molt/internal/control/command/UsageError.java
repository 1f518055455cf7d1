package dev.molt.internal.control.command;

import dev.molt.MoltException;

/** A command line that is not a valid command. Its reply has exit code 2. */
final class UsageError extends MoltException {
    private static final long serialVersionUID = 1;

    UsageError(String message) {
        super(message);
    }
}
