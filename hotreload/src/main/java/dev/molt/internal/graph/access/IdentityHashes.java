package dev.molt.internal.graph.access;

import java.util.stream.IntStream;

/**
 * Gives a new object the identity hash of the one that it replaces. Every hash table that held the old one, whoever
 * wrote it, then finds the new one in the same place, and keeps its order. The hash lives in the object's header, at a
 * place that is found by trial. On a JVM that keeps it elsewhere, nothing is written.
 */
public final class IdentityHashes {
    private static final long HASH_BITS = 0x7FFF_FFFFL;
    private static final int LOCK_BITS = 3;
    private static final int UNLOCKED = 1;

    /** The bit at which the hash begins in an object's header, or -1 if this JVM keeps it elsewhere. */
    private static final int SHIFT = findShift();

    private IdentityHashes() {}

    public static boolean isSupported() {
        return SHIFT >= 0;
    }

    /** The object's identity hash, or zero if nothing has asked for one yet. */
    public static int peek(Object object) {
        long header = header(object);
        return SHIFT >= 0 && (header & LOCK_BITS) == UNLOCKED
                ? (int) (header >>> SHIFT & HASH_BITS)
                : System.identityHashCode(object);
    }

    /** Sets the object's identity hash. It does nothing if the object has one already, or is locked. */
    public static void give(Object object, int hash) {
        while (SHIFT >= 0 && hash != 0) {
            long header = header(object);
            if ((header & LOCK_BITS) != UNLOCKED
                    || (header >>> SHIFT & HASH_BITS) != 0
                    || Memory.replaceLong(object, 0, header, header | (hash & HASH_BITS) << SHIFT)) {
                return;
            }
        }
    }

    private static long header(Object object) {
        return Memory.bits(object, 0, Long.BYTES);
    }

    private static int findShift() {
        return IntStream.rangeClosed(3, Integer.SIZE)
                .filter(shift -> IntStream.range(0, 8).allMatch(trial -> appearsAt(shift)))
                .findFirst()
                .orElse(-1);
    }

    private static boolean appearsAt(int shift) {
        Object object = new Object();
        boolean blank = (header(object) >>> shift & HASH_BITS) == 0;
        int hash = System.identityHashCode(object);
        return blank && (header(object) >>> shift & HASH_BITS) == hash;
    }
}
