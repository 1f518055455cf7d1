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

    /** Call it when a play has ended. Each thread that is still in a script becomes a stray. */
    void afterPlay() {
        strays = ThreadsInOldCode.inScripts();
    }

    /**
     * Call it when a trial is given up, with the strays from before it. Opening the trial's scene marked the first
     * play's threads as strays. That play now continues, so they are live again, and the threads that the trial started
     * are the strays.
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
