package dev.molt.internal.control.document;

import dev.molt.MoltException;

/** A refusal with a machine-readable reason, so that the editor can react to it without parsing the message. */
public final class TypedRefusal extends MoltException {
    private static final long serialVersionUID = 1;

    public enum RefusalReason {
        /** The save would replace a version of the file that this engine has not loaded. */
        WOULD_OVERWRITE
    }

    private final RefusalReason reason;

    TypedRefusal(RefusalReason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public RefusalReason reason() {
        return reason;
    }
}
