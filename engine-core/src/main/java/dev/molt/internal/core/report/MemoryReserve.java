package dev.molt.internal.core.report;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Two blocks of memory ("parts") that are allocated in advance and released when the heap is full, so that the engine
 * can still log, answer commands and stop. The game plays on after the first part is released. The last part is for
 * commands alone: once it is released, no frame runs until it can be allocated again.
 *
 * <p>The state is static because all worlds of a JVM share one heap. Safe on any thread.
 */
public final class MemoryReserve {
    public static final String REMEDY = "'stop' frees what the game holds, and MOLT_OPTS=-Xmx... sets the heap's size";

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /**
     * The size of each of the two reserved blocks of memory. One block is enough for a command to list the actors of
     * the largest world. A huge heap gets larger blocks, as its garbage collector hands out memory in larger regions.
     */
    private static final int PART_BYTES =
            (int) Math.max(Math.min(HEAP / 12, 12 << 20), Math.min(HEAP / 512, 128 << 20));

    private static final int ROOM_FOR_A_REPLY = 128 << 10;
    private static final long WAIT_NANOS = 100_000_000;

    /**
     * The most times that {@link #makeRoom} sleeps while it waits for a script to run out of memory. That can take
     * seconds on a busy machine, as the JVM collects garbage several times before it fails an allocation.
     */
    private static final int MAX_WAITS = 30;

    private static final int MAX_CAUSES = 20;

    private static final int FIRST = 0;
    private static final int LAST = 1;

    /**
     * The index in {@link #PARTS} of a throwaway array, which is allocated only to test whether memory is free. The
     * array must be stored somewhere, or the JIT would remove the allocation.
     */
    private static final int TRIAL = 2;

    private static final Object[] PARTS = new Object[3];

    private MemoryReserve() {}

    /** Whether it is an {@link OutOfMemoryError}, or was caused by one. Allocates nothing. */
    public static boolean ranOut(Throwable thrown) {
        Throwable each = thrown;
        for (int i = 0; i < MAX_CAUSES && each != null; i++, each = each.getCause()) {
            if (each instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    /**
     * Releases one of the two reserved blocks of memory to the garbage collector: the first if it is still held, and
     * otherwise the last.
     */
    public static synchronized void release() {
        PARTS[PARTS[FIRST] == null ? LAST : FIRST] = null;
    }

    /**
     * Releases one reserved block of memory if {@code thrown} is, or was caused by, an {@link OutOfMemoryError}.
     * Returns whether that was the case.
     */
    public static boolean releaseFor(Throwable thrown) {
        boolean ranOut = ranOut(thrown);
        if (ranOut) {
            release();
        }
        return ranOut;
    }

    /**
     * Releases both reserved blocks of memory if little of the heap is free. Call it before work that must not fail
     * halfway, such as clearing the world.
     */
    public static synchronized void releaseAllIfTight() {
        if (!isRoomy()) {
            PARTS[FIRST] = null;
            PARTS[LAST] = null;
        }
    }

    public static synchronized boolean isSpent() {
        return PARTS[LAST] == null;
    }

    /**
     * Lends the last of the two reserved blocks of memory as a buffer, so that a screenshot can be taken in a full
     * heap. Returns null if that block has been released. Synchronize on the array while you use it.
     */
    public static synchronized int @Nullable [] lastPart() {
        return (int[]) PARTS[LAST];
    }

    /**
     * Allocates the reserve's released blocks of memory again, as far as the heap has room for them. In a full heap,
     * the failed attempt costs a full garbage collection.
     */
    public static synchronized void retake() {
        try {
            for (int part = LAST; part >= FIRST; part--) {
                if (PARTS[part] == null) {
                    // Allocate a throwaway array first, so that the reserve's block is taken only if half as much again
                    // is free. A block that only just fits would leave the game no memory.
                    PARTS[TRIAL] = isRoomy() ? null : new byte[PART_BYTES / 2];
                    PARTS[part] = new int[PART_BYTES / Integer.BYTES];
                }
            }
        } catch (OutOfMemoryError stillFull) {
            // The heap is still too full, so the reserve goes without this block until a later call.
        } finally {
            PARTS[TRIAL] = null;
        }
    }

    /**
     * Allocates the reserve's released blocks of memory again, but only if plenty of the heap is free. Unlike
     * {@link #retake}, it is therefore cheap enough to call in each frame.
     */
    public static synchronized void retakeIfRoomy() {
        if (PARTS[FIRST] == null && isRoomy()) {
            retake();
        }
    }

    /**
     * Throws {@link HeapFull} if the reserve's last block of memory, which is kept for answering commands, has been
     * released and cannot be allocated again. Call it before running scripts.
     */
    public static synchronized void require() {
        retakeIfRoomy();
        if (isSpent()) {
            retake();
        }
        if (isSpent()) {
            throw new HeapFull();
        }
    }

    /**
     * Makes sure that there is memory to answer a command, and releases one of the reserve's blocks if need be. It is
     * for threads other than the game thread. In a full heap it waits first, because the script that is filling the
     * heap is about to fail, and until then would use up whatever is released.
     */
    public static void makeRoom() {
        int held = partsHeld();
        if (!hasRoomForAReply()) {
            // The script's own OutOfMemoryError will release one part of the reserve, so wait for that. Releasing a
            // part here as well would use up both.
            int waits = 0;
            do {
                LockSupport.parkNanos(WAIT_NANOS);
            } while (++waits < MAX_WAITS && held > 0 && partsHeld() == held);
            if (!hasRoomForAReply()) {
                release();
            }
        }
    }

    private static synchronized int partsHeld() {
        return (PARTS[FIRST] == null ? 0 : 1) + (PARTS[LAST] == null ? 0 : 1);
    }

    private static synchronized boolean hasRoomForAReply() {
        try {
            PARTS[TRIAL] = new byte[ROOM_FOR_A_REPLY];
            return true;
        } catch (OutOfMemoryError full) {
            return false;
        } finally {
            PARTS[TRIAL] = null;
        }
    }

    /**
     * Whether the heap has more than four times {@link #PART_BYTES} free. Uncollected garbage counts as used, so this
     * may be false although there is room.
     */
    private static boolean isRoomy() {
        Runtime runtime = Runtime.getRuntime();
        return HEAP - runtime.totalMemory() + runtime.freeMemory() > 4L * PART_BYTES;
    }
}
