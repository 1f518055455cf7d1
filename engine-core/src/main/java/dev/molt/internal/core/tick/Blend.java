package dev.molt.internal.core.tick;

import static dev.molt.internal.core.tick.Channel.lerp;

import dev.molt.Color;
import dev.molt.internal.core.rewind.Rewound;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Interpolates between two values of type {@code E}, such as two vectors, and gives a result of type {@code T}. */
@Rewound
public interface Blend<E, T> {
    Blend<Vector2fc, Vector2f> VECTOR2 = (a, b, t, spare) ->
            (spare == null ? new Vector2f() : spare).set(lerp(a.x(), b.x(), t), lerp(a.y(), b.y(), t));

    Blend<Vector3fc, Vector3f> VECTOR3 = (a, b, t, spare) -> (spare == null ? new Vector3f() : spare)
            .set(lerp(a.x(), b.x(), t), lerp(a.y(), b.y(), t), lerp(a.z(), b.z(), t));

    Blend<Color, Color> COLOR = (a, b, t, spare) -> a.lerp(b, t);

    /**
     * Returns the value at that fraction of the way. {@code spare} is the previous result, which may be overwritten to
     * avoid an allocation.
     */
    T between(E from, E to, float fraction, @Nullable T spare);
}
