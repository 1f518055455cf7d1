package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.FloatConsumer;
import dev.molt.FloatSupplier;
import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/** A {@link Channel} for float values. It is separate from {@link ValueChannel} to avoid boxing in every frame. */
@Rewound
public final class FloatChannel implements Channel {
    private final float from;
    private final float to;
    private final @Nullable FloatSupplier target;
    private @Nullable FloatConsumer onUpdate;

    /**
     * Interpolates from {@code from} to {@code to}. If {@code target} is not null, it supplies the end value instead.
     */
    public FloatChannel(float from, float to, @Nullable FloatSupplier target) {
        this.from = from;
        this.to = to;
        this.target = target;
    }

    public void setOnUpdate(FloatConsumer action) {
        onUpdate = requireNonNull(action, "action");
    }

    @Override
    public void accept(float fraction) {
        if (onUpdate != null) {
            onUpdate.accept(Channel.lerp(from, target == null ? to : target.getAsFloat(), fraction));
        }
    }

    @Override
    public Channel copy() {
        FloatChannel copy = new FloatChannel(from, to, target);
        copy.onUpdate = onUpdate;
        return copy;
    }
}
