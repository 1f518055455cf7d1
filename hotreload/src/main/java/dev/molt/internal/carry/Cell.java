package dev.molt.internal.carry;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JDK holder that is written through its own setter, such as an {@code AtomicReference}. */
final class Cell extends Slotted {
    interface Setter {
        void set(int index, @Nullable Object value);
    }

    private final Setter setter;

    Cell(Object holder, @Nullable Object[] values, Setter setter) {
        super(holder, holder, values);
        this.setter = setter;
    }

    @SuppressWarnings("unchecked")
    static <T> Function<Object, Node> maker(
            Function<T, @Nullable Object> getter, BiConsumer<T, @Nullable Object> setter) {
        return holder -> new Cell(
                holder, new Object[] {getter.apply((T) holder)}, (index, value) -> setter.accept((T) holder, value));
    }

    @Override
    void write(int index, @Nullable Object value, Carry carry) {
        Object before = original(parts[index]);
        if (value != before) {
            setter.set(index, value);
            carry.journal.onUndo(() -> setter.set(index, before));
        }
    }
}
