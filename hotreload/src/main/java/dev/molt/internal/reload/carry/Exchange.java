package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts objects in the place of others: the new ones for the old, or the old ones for the new when a swap is undone.
 *
 * @param counterpart gives null for an object that stays
 */
public record Exchange(Function<Object, @Nullable Object> counterpart) {
    boolean concerns(@Nullable Object object) {
        return object != null && counterpart.apply(object) != null;
    }

    public void applyTo(Object holder, Adapter adapter) {
        for (int i = 0, size = adapter.size(holder); i < size; i++) {
            Object held = adapter.get(holder, i);
            Object other = held == null ? null : counterpart.apply(held);
            if (adapter.typeAt(holder, i).isInstance(other)) {
                adapter.replace(holder, i, held, other);
            }
        }
    }
}
