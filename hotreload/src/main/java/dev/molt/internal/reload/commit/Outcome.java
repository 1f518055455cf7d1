package dev.molt.internal.reload.commit;

import dev.molt.internal.reload.carry.ReloadWarnings;

/** The result of one commit. It refers to no script class or exception, so keeping it keeps no class loader alive. */
public sealed interface Outcome {
    record Landed(int instances, ReloadWarnings warnings) implements Outcome {}

    /**
     * The change would damage the running game, so the old code keeps running. The change is applied when the game next
     * starts afresh, as after {@code stop} or {@code restart}.
     *
     * @param needsRestart whether even that would not help, so that the user must quit Molt and start it again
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
