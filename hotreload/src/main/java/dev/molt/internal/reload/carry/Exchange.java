package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replaces references: old objects by new ones, or new ones by old when a swap is undone.
 *
 * @param counterpart returns the object to put in place of the given one, or null to leave it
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
