package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.rewind.Rewound;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Channel} for objects, such as vectors or colours.
 *
 * @param <E> the type of the start and end values
 * @param <T> the type that the callback gets
 */
@Rewound
public final class ValueChannel<E, T> implements Channel {
    private final Blend<E, T> blend;
    private final E from;
    private final Supplier<? extends E> target;
    private @Nullable Consumer<? super T> onUpdate;
    private @Nullable T latest;

    private ValueChannel(Blend<E, T> blend, E from, Supplier<? extends E> target) {
        this.blend = blend;
        this.from = requireNonNull(from, "from");
        this.target = requireNonNull(target, "target");
    }

    public static <E, T> ValueChannel<E, T> fixed(Blend<E, T> blend, E from, E to) {
        requireNonNull(to, "to");
        return new ValueChannel<>(blend, from, () -> to);
    }

    public static <E, T> ValueChannel<E, T> following(Blend<E, T> blend, E from, Supplier<? extends E> target) {
        return new ValueChannel<>(blend, from, target);
    }

    public void setOnUpdate(Consumer<? super T> action) {
        onUpdate = requireNonNull(action, "action");
    }

    @Override
    public void accept(float fraction) {
        if (onUpdate != null) {
            latest = blend.between(from, requireNonNull(target.get(), "the lerper's target is null"), fraction, latest);
            onUpdate.accept(latest);
        }
    }

    @Override
    public Channel copy() {
        ValueChannel<E, T> copy = new ValueChannel<>(blend, from, target);
        copy.onUpdate = onUpdate;
        return copy;
    }
}
