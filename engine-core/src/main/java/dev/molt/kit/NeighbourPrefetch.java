package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Speeds up collision queries in a world whose colliders do not fit in the processor's caches. It changes no result. In
 * such a world, a query waits for each nearby collider's objects to be loaded from memory, one after another. But
 * colliders usually run their queries in the order in which they were created. So this class reads the neighbours of
 * the next few colliders in advance, in short loops that let the processor load many objects at once.
 */
final class NeighbourPrefetch {
    /**
     * Nothing is prefetched in a world with fewer colliders than this, as the processor's caches then hold most of what
     * a query reads.
     */
    private static final int MIN_COLLIDERS = 20_000;

    private static final int BATCH = 32;

    private final int[] numbers = new int[4 * BATCH];
    private int lastAsker;
    private int fetchedUntil;

    /** Receives the sum of the prefetched values, only so that the JIT cannot remove their reads as unused. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    /**
     * Prefetches the neighbours of the next batch of colliders, if that is due. Call it before the collider with the
     * number {@code asker} runs a query. {@code end} is one more than the last collider's number.
     */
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
        // Each loop follows one more level of references, from the objects that the previous loop brought into the
        // cache.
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
