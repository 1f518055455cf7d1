package dev.molt.internal.core.report;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Memory that is kept back, so that the engine can still report, answer and stop once a script has filled the heap. The game
 * plays on after the first part is released. The last part is for commands alone: no frame runs without it.
 *
 * <p>The state is static because all worlds of a JVM share one heap. Safe on any thread.
 */
public final class MemoryReserve {
    public static final String REMEDY = "'stop' frees what the game holds, and MOLT_OPTS=-Xmx... sets the heap's size";

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** Enough to list the largest world. A huge heap gets more, as its collector hands out memory in larger regions. */
    private static final int PART_BYTES =
            (int) Math.max(Math.min(HEAP / 12, 12 << 20), Math.min(HEAP / 512, 128 << 20));

    private static final int ROOM_FOR_A_REPLY = 128 << 10;
    private static final long WAIT_NANOS = 100_000_000;

    /** The JVM collects several times before it fails an allocation, which can take seconds on a busy machine. */
    private static final int MAX_WAITS = 30;

    private static final int MAX_CAUSES = 20;

    private static final int FIRST = 0;
    private static final int LAST = 1;

    /** A trial allocation is stored here for a moment, or the JIT would leave it out. */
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

    /** Releases the next part. */
    public static synchronized void release() {
        PARTS[PARTS[FIRST] == null ? LAST : FIRST] = null;
    }

    /** Releases a part if the throw was for lack of memory, and says whether it was. */
    public static boolean releaseFor(Throwable thrown) {
        boolean ranOut = ranOut(thrown);
        if (ranOut) {
            release();
        }
        return ranOut;
    }

    /** For work that must not fail halfway. */
    public static synchronized void releaseAllIfTight() {
        if (!isRoomy()) {
            PARTS[FIRST] = null;
            PARTS[LAST] = null;
        }
    }

    public static synchronized boolean isSpent() {
        return PARTS[LAST] == null;
    }

    /** The last part, for a command to work in while it stays held; null if it is spent. Lock it while you use it. */
    public static synchronized int @Nullable [] lastPart() {
        return (int[]) PARTS[LAST];
    }

    /** Takes back the parts that fit. In a full heap, finding that out costs a full collection. */
    public static synchronized void retake() {
        try {
            for (int part = LAST; part >= FIRST; part--) {
                if (PARTS[part] == null) {
                    // A part that only just fits would leave nothing to work with.
                    PARTS[TRIAL] = isRoomy() ? null : new byte[PART_BYTES / 2];
                    PARTS[part] = new int[PART_BYTES / Integer.BYTES];
                }
            }
        } catch (OutOfMemoryError stillFull) {
            // The part stays released.
        } finally {
            PARTS[TRIAL] = null;
        }
    }

    /** As {@link #retake}, but cheap enough for each frame. */
    public static synchronized void retakeIfRoomy() {
        if (PARTS[FIRST] == null && isRoomy()) {
            retake();
        }
    }

    /** Refuses to let scripts run unless the last part is held. */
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
     * Makes room for a request, on a thread other than the game's. It waits first: a script that is filling the heap is about
     * to fail, and would only use up what is released before that.
     */
    public static void makeRoom() {
        int held = partsHeld();
        if (!hasRoomForAReply()) {
            // The script's failure releases a part. Releasing one here too would spend both on one full heap.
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

    /** Garbage counts as used, so a heap may have more room than this says. */
    private static boolean isRoomy() {
        Runtime runtime = Runtime.getRuntime();
        return HEAP - runtime.totalMemory() + runtime.freeMemory() > 4L * PART_BYTES;
    }
}
