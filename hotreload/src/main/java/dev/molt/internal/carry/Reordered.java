package dev.molt.internal.carry;

import dev.molt.internal.property.Containers;
import dev.molt.internal.script.Reflect;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A container that is bound to its comparator or enum class, so it is made anew if that is replaced. */
final class Reordered extends Derived {
    Reordered(Object container, @Nullable Object binding) {
        super(container, new Object[] {binding, null});
        parts[1] = new Contents(container, this);
    }

    static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    /** A head, tail or subset is of its whole set's class, and only its spliterator gives it away. */
    static boolean isRange(Object container) {
        return container instanceof SortedSet<?> set
                && set.spliterator().getClass().getName().contains("SubMap");
    }

    /** A range's bounds are out of reach, and would refuse the new members. */
    @Override
    boolean mustRebuild(Carry carry) {
        return super.mustRebuild(carry)
                || isRange(old) && parts[1] instanceof Contents contents && contents.anyPartChanges(carry);
    }

    /** It is empty until its {@link Contents} fill it. */
    @Override
    @Nullable
    Object rebuild(Carry carry) {
        Object binding = carry.resolve(parts[0]);
        if (old instanceof EnumSet<?> || old instanceof EnumMap<?, ?>) {
            if (!(binding instanceof Class<?> type) || !type.isEnum()) {
                return null;
            }
            return old instanceof EnumSet<?> ? Containers.enumSet(type) : Containers.enumMap(type);
        }
        Comparator<?> comparator = binding instanceof Comparator<?> valid ? valid : null;
        if (old instanceof PriorityBlockingQueue<?>) {
            return new PriorityBlockingQueue<>(1, comparator);
        }
        try {
            return Reflect.construct(old.getClass().getConstructor(Comparator.class), comparator);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
