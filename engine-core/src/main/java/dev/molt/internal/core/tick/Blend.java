package dev.molt.internal.core.tick;

import static dev.molt.internal.core.tick.Channel.lerp;

import dev.molt.Color;
import dev.molt.internal.core.rewind.Rewound;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** How to get a {@code T} between two ends of type {@code E}. */
@Rewound
public interface Blend<E, T> {
    Blend<Vector2fc, Vector2f> VECTOR2 = (a, b, t, spare) ->
            (spare == null ? new Vector2f() : spare).set(lerp(a.x(), b.x(), t), lerp(a.y(), b.y(), t));

    Blend<Vector3fc, Vector3f> VECTOR3 = (a, b, t, spare) -> (spare == null ? new Vector3f() : spare)
            .set(lerp(a.x(), b.x(), t), lerp(a.y(), b.y(), t), lerp(a.z(), b.z(), t));

    Blend<Color, Color> COLOR = (a, b, t, spare) -> a.lerp(b, t);

    /** {@code spare} is the previous result, which may be used again. */
    T between(E from, E to, float fraction, @Nullable T spare);
}
