package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Speeds up a world whose colliders do not fit in the processor's caches, and changes no result. A query there waits for
 * its neighbours' objects one after another. But colliders usually ask in the order of their age, so this reads the
 * neighbours of the next few in short loops, in which the processor has many reads under way at once.
 */
final class NeighbourPrefetch {
    /** In a smaller world, the caches hold most of what a query reads. */
    private static final int MIN_COLLIDERS = 20_000;

    private static final int BATCH = 32;

    private final int[] numbers = new int[4 * BATCH];
    private int lastAsker;
    private int fetchedUntil;

    /** Nothing reads it. It keeps the JIT from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    /** Call it before the collider of that number asks. {@code end} is the number after the last collider's. */
    void beforeQuery(int asker, @Nullable TrackedActor[] colliders, int end, SpatialHash hash) {
        boolean isInOrder = asker == lastAsker + 1;
        fetchedUntil = asker < lastAsker ? 0 : fetchedUntil;
        lastAsker = asker;
        if (end < MIN_COLLIDERS || !isInOrder || asker < fetchedUntil) {
            return;
        }
        fetchedUntil = Math.min(end, asker + BATCH);
        hash.prefetchAround(asker, fetchedUntil);
        int count = 0;
        for (int next = asker; next < fetchedUntil; next++) {
            TrackedActor tracked = colliders[next];
            int hits = tracked == null || !tracked.isValid ? 0 : hash.search(tracked.shape);
            for (int i = 0; i < hits && count < numbers.length; i++) {
                numbers[count++] = hash.found(i);
            }
        }
        // Each loop reads the objects that those of the loop before refer to.
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += requireNonNull(colliders[numbers[i]]).number;
        }
        for (int i = 0; i < count; i++) {
            TrackedActor tracked = requireNonNull(colliders[numbers[i]]);
            sum += (int) (tracked.position.x + tracked.shape.x + requireNonNull(tracked.collider).radius);
        }
        for (int i = 0; i < count; i++) {
            Collider collider = requireNonNull(requireNonNull(colliders[numbers[i]]).collider);
            sum += collider.enabled() ? 1 : 0;
            sum += collider.offset == null ? 0 : (int) collider.offset.x;
            sum += collider.ignores == null ? 0 : collider.ignores.size();
        }
        sink = sum;
    }
}
