package dev.molt.internal.reload.commit;

import dev.molt.internal.reload.carry.ReloadWarnings;

/** How one commit went. It holds text alone, so keeping it pins no loader. */
public sealed interface Outcome {
    record Landed(int instances, ReloadWarnings warnings) implements Outcome {}

    /** The change would damage the running game, so the old code runs on as it was. A fresh play can take it. */
    record Waits(String error) implements Outcome {}

    /** The game was stopped, so a change that would have waited was taken up with a fresh scene. */
    record Rebuilt() implements Outcome {}

    /** The old code runs on, as it was. {@code canBeLoaded} is false where the JVM refuses the classes themselves. */
    record Undone(String error, boolean canBeLoaded) implements Outcome {}

    /** The JVM would not take the patch. The old code runs on, and the next try will be a swap. */
    record Refused(String reason) implements Outcome {}

    /** The {@code stop} command gave every file a fresh loader after the change was planned. Nothing was done. */
    record Outdated() implements Outcome {}
}
