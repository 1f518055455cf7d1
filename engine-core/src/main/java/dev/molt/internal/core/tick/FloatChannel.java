package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.FloatConsumer;
import dev.molt.FloatSupplier;
import org.jspecify.annotations.Nullable;

/** A channel of floats, which boxes nothing. */
public final class FloatChannel implements Channel {
    final float from;
    final float to;
    private final @Nullable FloatSupplier target;
    private @Nullable FloatConsumer onUpdate;

    /** Where there is a target, it stands in for {@code to}. */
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

    /** Gives up its action, if all that needs is a value between fixed ends. {@link #setOnUpdate} returns it. */
    @Nullable
    FloatConsumer lend() {
        if (target != null) {
            return null;
        }
        FloatConsumer lent = onUpdate;
        onUpdate = null;
        return lent;
    }

    @Override
    public Channel copy() {
        FloatChannel copy = new FloatChannel(from, to, target);
        copy.onUpdate = onUpdate;
        return copy;
    }
}
