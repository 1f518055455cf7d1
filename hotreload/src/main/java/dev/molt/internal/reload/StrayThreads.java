package dev.molt.internal.reload;

import dev.molt.internal.reload.load.ThreadsInOldCode;
import java.util.HashSet;
import java.util.Set;

/**
 * The threads that an earlier play has left running. The check for threads in replaced code ignores them, as a stack
 * trace cannot tell that play's classes from the present ones.
 */
final class StrayThreads {
    private volatile Set<Thread> strays = ThreadsInOldCode.inScripts();

    Set<Thread> now() {
        return strays;
    }

    /** Records each thread that is still running a script's code as left over. Call it when a play has ended. */
    void afterPlay() {
        strays = ThreadsInOldCode.inScripts();
    }

    /**
     * Corrects the set of leftover threads after a rerun has failed and its {@link CodeTrial} was rejected. Starting
     * the rerun marked the original play's threads as left over. That play now continues, so the rerun's threads are
     * marked instead, along with {@code before}, the threads that were left over before the rerun.
     */
    void afterRejectedTrial(Set<Thread> before) {
        Set<Thread> left = new HashSet<>(ThreadsInOldCode.inScripts());
        left.removeAll(strays);
        left.addAll(before);
        strays = left;
    }

    boolean contains(Thread thread) {
        return strays.contains(thread);
    }
}
