package dev.molt.internal.core.render;

import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.report.Wording;
import java.util.List;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;

/** Shapes as corners: x, y, x, y and so on. */
final class Polygons {
    /** The edge of a circle with a radius of 100 pixels is then off by an eighth of a pixel. */
    private static final int STEPS_PER_QUARTER = 16;

    private Polygons() {}

    static void require(float[] corners) {
        if (corners.length < 6 || corners.length % 2 != 0) {
            throw new MoltException("A polygon needs an x and a y for each of at least three corners, but got "
                    + Wording.count(corners.length, "number") + ".");
        }
    }

    static float[] rect(float x, float y, float width, float height) {
        return new float[] {x, y, x + width, y, x + width, y + height, x, y + height};
    }

    static float[] roundRect(float x, float y, float width, float height, float radius) {
        float across = Math.min(Math.abs(radius), width / 2);
        float down = Math.min(Math.abs(radius), height / 2);
        float[] corners = new float[8 * (STEPS_PER_QUARTER + 1)];
        int next = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            float centreX = quarter == 0 || quarter == 3 ? x + width - across : x + across;
            float centreY = quarter < 2 ? y + height - down : y + down;
            for (int step = 0; step <= STEPS_PER_QUARTER; step++) {
                double angle = (quarter + (double) step / STEPS_PER_QUARTER) * Math.PI / 2;
                corners[next++] = centreX + across * (float) Math.cos(angle);
                corners[next++] = centreY + down * (float) Math.sin(angle);
            }
        }
        return corners;
    }

    static float[] circle(float x, float y, float radius) {
        float[] corners = new float[8 * STEPS_PER_QUARTER];
        for (int i = 0; i < corners.length; i += 2) {
            double angle = 2 * Math.PI * i / corners.length;
            corners[i] = x + radius * (float) Math.cos(angle);
            corners[i + 1] = y + radius * (float) Math.sin(angle);
        }
        return corners;
    }

    /** A line with round ends. */
    static float[] line(float x1, float y1, float x2, float y2, float thickness) {
        float length = (float) Math.hypot(x2 - x1, y2 - y1);
        float half = thickness / 2;
        return transformed(
                roundRect(-half, -half, length + thickness, thickness, half),
                new Matrix3x2f().translate(x1, y1).rotate((float) Math.atan2(y2 - y1, x2 - x1)));
    }

    /** What lies between two shapes with equally many corners, as two polygons, since a polygon cannot have a hole. */
    static List<float[]> ring(float[] outer, float[] inner) {
        int half = outer.length / 4;
        float[] first = new float[4 * (half + 1)];
        float[] second = new float[first.length];
        for (int i = 0; i <= half; i++) {
            int back = 2 * half + 1 - i;
            int opposite = (i + half) % (2 * half);
            System.arraycopy(outer, 2 * i, first, 2 * i, 2);
            System.arraycopy(inner, 2 * i, first, 2 * back, 2);
            System.arraycopy(outer, 2 * opposite, second, 2 * i, 2);
            System.arraycopy(inner, 2 * opposite, second, 2 * back, 2);
        }
        return List.of(first, second);
    }

    /** A copy. */
    static float[] transformed(float[] corners, Matrix3x2fc by) {
        float[] moved = new float[corners.length];
        for (int i = 0; i < corners.length; i += 2) {
            moved[i] = by.m00() * corners[i] + by.m10() * corners[i + 1] + by.m20();
            moved[i + 1] = by.m01() * corners[i] + by.m11() * corners[i + 1] + by.m21();
        }
        return moved;
    }

    /** JOML's own copy goes through {@code sun.misc.Unsafe}, of which Java 24 and newer warn. */
    static Matrix3x2f copy(Matrix3x2fc from, Matrix3x2f into) {
        return into.set(from.m00(), from.m01(), from.m10(), from.m11(), from.m20(), from.m21());
    }
}
