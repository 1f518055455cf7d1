package dev.molt;

import dev.molt.internal.core.tick.Blend;
import dev.molt.internal.core.tick.FloatChannel;
import dev.molt.internal.core.tick.ValueChannel;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Moves a float from one value to another over time: {@code Lerper.of(0, 10).over(2).onUpdate(v -> x = v).start(this)}.
 */
public final class Lerper extends Tween<Lerper> {
    private final FloatChannel channel;

    private Lerper(FloatChannel channel) {
        super(channel);
        this.channel = channel;
    }

    public static Lerper of(float from, float to) {
        return new Lerper(new FloatChannel(from, to, null));
    }

    /** Creates a lerper between two vectors. Both are copied, so later changes to them have no effect. */
    public static ValueLerper<Vector2f> of(Vector2fc from, Vector2fc to) {
        return new ValueLerper<>(ValueChannel.fixed(Blend.VECTOR2, new Vector2f(from), new Vector2f(to)));
    }

    /** Creates a lerper between two vectors. Both are copied, so later changes to them have no effect. */
    public static ValueLerper<Vector3f> of(Vector3fc from, Vector3fc to) {
        return new ValueLerper<>(ValueChannel.fixed(Blend.VECTOR3, new Vector3f(from), new Vector3f(to)));
    }

    public static ValueLerper<Color> of(Color from, Color to) {
        return new ValueLerper<>(ValueChannel.fixed(Blend.COLOR, from, to));
    }

    /** Sets the callback that receives the interpolated value at each tick. */
    public Lerper onUpdate(FloatConsumer action) {
        motion("onUpdate");
        channel.setOnUpdate(action);
        return this;
    }

    @Override
    Lerper self() {
        return this;
    }
}
