package dev.molt.internal.reload.commit;

import dev.molt.internal.reload.carry.ReloadWarnings;

/** The result of one commit. It refers to no script class or exception, so keeping it keeps no class loader alive. */
public sealed interface Outcome {
    record Landed(int instances, ReloadWarnings warnings) implements Outcome {}

    /**
     * The change would damage the running game, so the old code keeps running. The change applies at the next play.
     *
     * @param needsRestart whether a new play would have the same cause, so that only starting Molt again helps
     */
    record Waits(String error, boolean needsRestart) implements Outcome {}

    /** The change would have had to wait, but the game was stopped, so the scene was rebuilt with the new code. */
    record Rebuilt() implements Outcome {}

    /**
     * The commit failed and was rolled back. {@code canBeLoaded} is false if the JVM rejected the classes themselves.
     */
    record Undone(String error, boolean canBeLoaded) implements Outcome {}

    /** The JVM rejected the patch. The old code keeps running, and the change is tried again as a swap. */
    record Refused(String reason) implements Outcome {}

    /**
     * The plan no longer fits the running game, so nothing was done and the change is planned again. That happens if
     * {@code stop} has loaded fresh classes since, a patch's premise does not hold, or a script has looked up a
     * replaced class by name.
     */
    record Outdated() implements Outcome {}
}
