package dev.molt.internal.core.render;

import dev.molt.hook.DepthSorted;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The components that draw, back to front: by their actors' {@link DepthKey}, then in run order. It keeps its arrays
 * and sorts them itself, because the JDK's stable sort allocates, and cannot begin with the order of
 * the last picture, which usually still holds.
 */
final class DrawOrder extends AbstractList<Slot> {
    // The components that draw, unsorted, and at the same index the sort key of each one's actor.
    private Slot[] slots = {};
    private DepthKey[] keys = {};

    /** Indexes into {@link #slots}, in the order in which to draw: from back to front. */
    private int[] sorted = {};

    private int[] spare = {};
    private int size;

    static List<Slot> listOf(LiveWorld world) {
        return new DrawOrder().gather(world);
    }

    /** Fills this list from the world as it is now, and returns it. */
    List<Slot> gather(LiveWorld world) {
        Pool[] pools = world.pools().overriding(Hook.DRAW);
        int count = 0;
        for (Pool pool : pools) {
            count += pool.count();
        }
        if (count != size) {
            resize(count);
        }
        int entry = 0;
        for (Pool pool : pools) {
            for (int i = 0; i < pool.end(); i++) {
                Slot slot = pool.slotAt(i);
                if (slot != null) {
                    slots[entry++] = slot;
                }
            }
        }
        // Read the sort keys only now that the loop over the pools has ended. Reading one may call a script's depth(),
        // which could change the pools.
        boolean mayHaveDepths = world.first(DepthSorted.class) != null;
        for (int i = 0; i < size; i++) {
            keys[i].read(slots[i].actor(), mayHaveDepths);
        }
        if (!isSorted()) {
            sort(0, size);
        }
        return this;
    }

    /** Lets go of the slots, each of which would keep its script's classes loaded after a reload. */
    void release() {
        Arrays.fill(slots, 0, size, null);
    }

    @Override
    public Slot get(int index) {
        return slots[sorted[Objects.checkIndex(index, size)]];
    }

    @Override
    public int size() {
        return size;
    }

    private void resize(int count) {
        // Empty the list first. If an allocation below runs out of memory, the list stays valid, and the next call
        // allocates all the arrays again.
        size = 0;
        if (count > slots.length) {
            int capacity = count + count / 2;
            keys = new DepthKey[capacity];
            Arrays.setAll(keys, unused -> new DepthKey());
            sorted = new int[capacity];
            spare = new int[capacity];
            slots = new Slot[capacity];
        }
        for (int i = 0; i < count; i++) {
            sorted[i] = i;
        }
        size = count;
    }

    private boolean isSorted() {
        for (int i = 1; i < size; i++) {
            if (!isBehind(sorted[i - 1], sorted[i])) {
                return false;
            }
        }
        return true;
    }

    /** A merge sort, which skips the halves that are in order already. */
    private void sort(int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
        if (isBehind(sorted[middle - 1], sorted[middle])) {
            return;
        }
        System.arraycopy(sorted, from, spare, from, middle - from);
        for (int left = from, right = middle, next = from; left < middle; next++) {
            sorted[next] = right == to || isBehind(spare[left], sorted[right]) ? spare[left++] : sorted[right++];
        }
    }

    private boolean isBehind(int one, int other) {
        int order = keys[one].compareTo(keys[other]);
        return order == 0 ? one < other : order < 0;
    }
}
