package dev.molt.internal.core.jdk;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sets an object's identity hash, which decides the object's place in any hash table that relies on that hash. The hash
 * is stored in the object's header, and its bit position is found by inspecting a few sample objects. On a JVM that
 * stores it elsewhere, nothing is written.
 */
public final class IdentityHashes {
    private static final long HASH_BITS = 0x7FFF_FFFFL;
    private static final int LOCK_BITS = 3;
    private static final int UNLOCKED = 1;

    private static final @Nullable MethodHandle GET =
            TrustedLookup.ofUnsafe("getLong", long.class, Object.class, long.class);
    private static final @Nullable MethodHandle REPLACE = TrustedLookup.ofUnsafe(
            "compareAndSetLong", boolean.class, Object.class, long.class, long.class, long.class);

    /** The bit at which the hash begins in an object's header, or -1 if this JVM keeps it elsewhere. */
    private static final int SHIFT = GET == null || REPLACE == null ? -1 : findShift();

    private IdentityHashes() {}

    public static boolean isSupported() {
        return SHIFT >= 0;
    }

    /** The object's identity hash, or zero if nothing has asked for one yet. */
    public static int peek(Object object) {
        long header = SHIFT >= 0 ? header(object) : 0;
        return (header & LOCK_BITS) == UNLOCKED
                ? (int) (header >>> SHIFT & HASH_BITS)
                : System.identityHashCode(object);
    }

    /** Sets the object's identity hash. It does nothing if the object has one already, or is locked. */
    public static void give(Object object, int hash) {
        while (SHIFT >= 0 && hash != 0) {
            long header = header(object);
            if ((header & LOCK_BITS) != UNLOCKED
                    || (header >>> SHIFT & HASH_BITS) != 0
                    || replaceHeader(object, header, header | (hash & HASH_BITS) << SHIFT)) {
                return;
            }
        }
    }

    private static long header(Object object) {
        try {
            return (long) requireNonNull(GET).invokeExact(object, 0L);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    private static boolean replaceHeader(Object object, long expected, long header) {
        try {
            return (boolean) requireNonNull(REPLACE).invokeExact(object, 0L, expected, header);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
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
