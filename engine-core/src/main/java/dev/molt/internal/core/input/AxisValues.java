package dev.molt.internal.core.input;

import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The immutable positions of all sticks and triggers, by their index in {@link PadNames#AXES}. */
@NotRewound
public final class AxisValues {
    public static final AxisValues AT_REST = new AxisValues(new float[0]);

    /**
     * The position of each axis. Trailing zeros are left out to save memory, as the history keeps one such array for
     * each frame in which a stick moves.
     */
    private final float[] values;

    private AxisValues(float[] values) {
        this.values = values;
    }

    public float get(int axis) {
        return axis < values.length ? values[axis] : 0;
    }

    public AxisValues with(int axis, float value) {
        if (get(axis) == value) {
            return this;
        }
        float[] next = Arrays.copyOf(values, Math.max(values.length, axis + 1));
        // Adding zero turns -0 into 0, which Arrays.equals would tell apart.
        next[axis] = value + 0f;
        int length = next.length;
        while (length > 0 && next[length - 1] == 0) {
            length--;
        }
        return new AxisValues(Arrays.copyOf(next, length));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AxisValues axes && Arrays.equals(values, axes.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}
