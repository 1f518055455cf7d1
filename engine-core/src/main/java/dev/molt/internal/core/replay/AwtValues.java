package dev.molt.internal.core.replay;

import static dev.molt.internal.core.chance.Scrambler.mix;

import java.awt.Color;
import java.awt.Insets;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Area;
import java.awt.geom.Dimension2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.OptionalLong;

/** Gives the digests of AWT's points, shapes and colours, in which many games keep their positions and hit boxes. */
final class AwtValues {
    private static final int NUMBERS_PER_SEGMENT = 6;

    private AwtValues() {}

    /** The result is empty for other objects, such as images, whose pixels may differ between machines. */
    static OptionalLong digestOf(Object value) {
        // An arc's outline is computed with Math.sin, which may differ between machines, so its hash code is used.
        if (value instanceof Point2D
                || value instanceof Dimension2D
                || value instanceof Insets
                || value instanceof Color
                || value instanceof AffineTransform
                || value instanceof Arc2D) {
            return OptionalLong.of(value.hashCode());
        }
        // An Area is left out, as each JDK divides its outline in another way.
        return value instanceof Shape shape && !(shape instanceof Area)
                ? OptionalLong.of(digestOfOutline(shape))
                : OptionalLong.empty();
    }

    private static long digestOfOutline(Shape shape) {
        long digest = 0;
        double[] numbers = new double[NUMBERS_PER_SEGMENT];
        for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
            digest = mix(mix(digest + path.currentSegment(numbers)) + Arrays.hashCode(numbers));
        }
        return digest;
    }
}
