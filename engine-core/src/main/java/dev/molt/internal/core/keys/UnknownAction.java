package dev.molt.internal.core.keys;

import dev.molt.MoltException;

/**
 * Thrown for a name that molt.json does not list as an action. A component that this exception has suspended is resumed
 * when molt.json is saved.
 */
public final class UnknownAction extends MoltException {
    private static final long serialVersionUID = 1;

    UnknownAction(String problem) {
        super(problem + " Actions are listed under \"actions\" in molt.json.");
    }
}
