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

    /**
     * The plan no longer fits the running game, so nothing was done and the change is planned again. That happens if
     * {@code stop} has loaded fresh classes since, a patch's premise does not hold, or a script has looked up a
     * replaced class by name.
     */
    record Outdated() implements Outcome {}
}
