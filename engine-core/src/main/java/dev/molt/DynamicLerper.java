package dev.molt;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.tick.Blend;
import dev.molt.internal.core.tick.FloatChannel;
import dev.molt.internal.core.tick.ValueChannel;
import java.util.function.Supplier;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves a float over time towards a target that may itself move. The target is read again at each tick, and the value
 * is {@code lerp(from, target(), ease(t))}.
 */
public final class DynamicLerper extends Tween<DynamicLerper> {
    private final FloatChannel channel;

    private DynamicLerper(FloatChannel channel) {
        super(channel);
        this.channel = channel;
    }

    public static DynamicLerper of(float from, FloatSupplier target) {
        return new DynamicLerper(new FloatChannel(from, 0, requireNonNull(target, "target")));
    }

    /** Creates a lerper from a copy of {@code from} to a target that is read again at each tick. */
    public static ValueLerper<Vector2f> of(Vector2fc from, Supplier<? extends Vector2fc> target) {
        return new ValueLerper<>(ValueChannel.following(Blend.VECTOR2, new Vector2f(from), target));
    }

    /** Creates a lerper from a copy of {@code from} to a target that is read again at each tick. */
    public static ValueLerper<Vector3f> of(Vector3fc from, Supplier<? extends Vector3fc> target) {
        return new ValueLerper<>(ValueChannel.following(Blend.VECTOR3, new Vector3f(from), target));
    }

    public static ValueLerper<Color> of(Color from, Supplier<Color> target) {
        return new ValueLerper<>(ValueChannel.following(Blend.COLOR, from, target));
    }

    /** Sets the callback that receives the interpolated value at each tick. */
    public DynamicLerper onUpdate(FloatConsumer action) {
        motion("onUpdate");
        channel.setOnUpdate(action);
        return this;
    }

    @Override
    DynamicLerper self() {
        return this;
    }
}
