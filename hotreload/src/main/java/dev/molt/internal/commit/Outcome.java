package dev.molt.internal.commit;

import dev.molt.internal.carry.Notes;

/** How one commit went. It holds text alone, so keeping it pins no loader. */
public sealed interface Outcome {
    record Landed(int instances, Notes notes) implements Outcome {}

    /** The old code runs on, as it was. */
    record Undone(String error) implements Outcome {}
}
