package dev.molt.internal.reload.runtime;

import org.jspecify.annotations.Nullable;

/**
 * One run of a class's static blocks behind the {@link PatchGate}. The blocks fill scratch values in place of the live
 * ones, so no other thread may go on meanwhile. If one has waited too long, the run is given up in two steps. First the
 * blocks are made to throw, so that the commit undoes itself. If they are stuck, as on a lock that the waiting thread
 * holds, that thread puts the live values back and goes on. The blocks then throw before their next use of a field.
 */
final class RepeatedBlocks {
    /** How long the blocks get to throw. */
    private static final long GRACE_NANOS = 1_000_000_000L;

    /** It is an error, so that a block's own {@code catch (Exception e)} lets it pass. */
    private static final class GivenUp extends Error {
        private static final long serialVersionUID = 1;
    }

    private final Thread committer = Thread.currentThread();
    private final Runnable restoreLiveValues;

    /** The name of the thread that has waited too long, or null while none has. */
    private volatile @Nullable String impatient;

    private long givenUpAt;
    private boolean isRestored;

    RepeatedBlocks(Runnable restoreLiveValues) {
        this.restoreLiveValues = restoreLiveValues;
    }

    @Nullable
    String impatientThread() {
        return impatient;
    }

    void throwIfGivenUp() {
        if (impatient != null) {
            throw new GivenUp();
        }
    }

    /** A waiting thread calls this repeatedly once its time is up. Returns whether it may go on. */
    synchronized boolean giveUp() {
        if (impatient == null && !isRestored) {
            impatient = Thread.currentThread().getName();
            givenUpAt = System.nanoTime();
            // An interrupt ends a sleep or a wait. A running thread is spared it, as it would close a channel in use.
            if (committer.getState() != Thread.State.RUNNABLE) {
                committer.interrupt();
            }
        }
        if (impatient == null || System.nanoTime() - givenUpAt < GRACE_NANOS) {
            return false;
        }
        restore();
        return true;
    }

    /** The committing thread calls this when the blocks have returned or thrown. */
    synchronized void end() {
        restore();
        if (impatient != null) {
            Thread.interrupted();
        }
    }

    private void restore() {
        if (!isRestored) {
            isRestored = true;
            restoreLiveValues.run();
        }
    }
}
