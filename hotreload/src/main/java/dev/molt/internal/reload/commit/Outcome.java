package dev.molt.internal.reload.commit;

import dev.molt.internal.reload.carry.ReloadWarnings;

/** How one commit went. It holds text alone, so keeping it pins no loader. */
public sealed interface Outcome {
    record Landed(int instances, ReloadWarnings warnings) implements Outcome {}

    /** The old code runs on, as it was. */
    record Undone(String error) implements Outcome {}

    /** The JVM would not take the patch. The old code runs on, and the next try will be a swap. */
    record Refused(String reason) implements Outcome {}

    /** The {@code stop} command gave every file a fresh loader after the change was planned. Nothing was done. */
    record Outdated() implements Outcome {}
}
