package dev.molt.internal.reload.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Tracks a commit's rerun of a class's static blocks, during which other threads wait at the {@link PatchGate}. They
 * must wait because the blocks put temporary values in the static fields, in place of the live ones.
 *
 * <p>If a thread has waited too long, the run is aborted in two steps. First the blocks are made to throw, so that the
 * commit undoes itself. If the blocks are stuck, as on a lock that the waiting thread holds, that thread puts the live
 * values back and goes on. The blocks then throw before their next use of a field.
 */
final class RepeatedBlocks {
    /**
     * How long aborted static blocks get to stop by throwing. After that, the thread that is waiting for them restores
     * the static fields' live values itself, and goes on.
     */
    private static final long GRACE_NANOS = 1_000_000_000L;

    /**
     * Thrown inside static blocks to abort them, once another thread has waited too long for them to finish. It is an
     * {@code Error}, so that a block's own {@code catch (Exception e)} does not catch it.
     */
    private static final class GivenUp extends Error {
        private static final long serialVersionUID = 1;
    }

    private final Thread committer = Thread.currentThread();
    private final Runnable restoreLiveValues;

    /** The name of the thread that aborted the static blocks after waiting too long for them, or null if none has. */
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

    /**
     * Aborts the static blocks, on behalf of a thread that has waited too long for them at the {@link PatchGate}. That
     * thread calls this repeatedly. It returns true once {@link #GRACE_NANOS} have passed and the static fields have
     * their live values back, so that the thread may go on.
     */
    synchronized boolean giveUp() {
        if (impatient == null && !isRestored) {
            impatient = Thread.currentThread().getName();
            givenUpAt = System.nanoTime();
            // Interrupt the committing thread if it is sleeping or waiting, to wake it. Do not interrupt it while it
            // runs, because that would close any NIO channel that it is using.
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

    /**
     * Restores the static fields' live values, unless a waiting thread has done so, and clears any interrupt from
     * {@link #giveUp}. The committing thread calls this when the static blocks have returned or thrown.
     */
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
