package dev.molt.internal.reload.runtime;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A list that does not keep its items alive. Safe on any thread. */
public final class WeakList<T> {
    private static final int FIRST_SWEEP = 64;

    private final List<WeakReference<T>> items = new ArrayList<>();
    private int sweepAt = FIRST_SWEEP;

    public synchronized WeakReference<T> add(T item) {
        if (items.size() >= sweepAt) {
            items.removeIf(each -> each.refersTo(null));
            sweepAt = Math.max(FIRST_SWEEP, 2 * items.size());
        }
        WeakReference<T> reference = new WeakReference<>(item);
        items.add(reference);
        return reference;
    }

    /** A copy of the items. It may include unreachable ones that have not been collected yet. */
    public synchronized List<T> snapshot() {
        return items.stream().map(WeakReference::get).filter(Objects::nonNull).toList();
    }
}
