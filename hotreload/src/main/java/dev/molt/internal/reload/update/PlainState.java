package dev.molt.internal.reload.update;

import dev.molt.Component;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which objects a {@link Merge} takes as one value, and does not look into. */
final class PlainState {
    private PlainState() {}

    static boolean isVector(Object value) {
        return value.getClass().getName().startsWith("org.joml.");
    }

    /**
     * Whether the object is treated as one indivisible value, such as a counter or a position. If both the game and the
     * edit have changed it, the game's value is kept, and no conflict is reported.
     */
    static boolean includes(@Nullable Object live) {
        return live == null
                || Likeness.isUnchangeable(live)
                || isVector(live)
                || live.getClass().getPackageName().equals(AtomicInteger.class.getPackageName())
                || Stream.of(CharSequence.class, RandomGenerator.class, Forwarder.class, Component.class)
                        .anyMatch(type -> type.isInstance(live));
    }
}
