package dev.molt.internal.core.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.render.ShapeOutline;
import dev.molt.internal.core.render.Triangulator;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix3x2d;
import org.junit.jupiter.api.Test;

/** Polygons with so many corners that their sides are searched through a tree. */
class PolygonTest {
    private final Random random = new Random(1);
    private final ShapeOutline outline = new ShapeOutline();

    @Test
    void aCrossingIsFoundAtAnyCorner() {
        EarClipper ears = new EarClipper();
        float[] corners = blob(101);
        trace(corners);
        assertThat(ears.isSimple(outline.outer)).isTrue();

        for (int i = 0; i < corners.length; i += 2) {
            // The corner moves through the middle, and out on the other side.
            float[] pierced = corners.clone();
            pierced[i] *= -3;
            pierced[i + 1] *= -3;
            trace(pierced);
            assertThat(ears.isSimple(outline.outer)).as("corner %d", i / 2).isFalse();
        }
    }

    @Test
    void trianglesCoverOnceWhatJava2dFills() {
        float[] corners = blob(60);
        for (int i = 0; i < corners.length; i += 7) {
            corners[i] *= -1;
        }
        trace(corners);
        List<Path2D> triangles = new ArrayList<>();
        Triangulator.cut(outline, (x1, y1, x2, y2, x3, y3) -> triangles.add(path(x1, y1, x2, y2, x3, y3)));

        Path2D polygon = path(corners);
        for (int i = 0; i < 300; i++) {
            double x = random.nextDouble(-100, 100);
            double y = random.nextDouble(-100, 100);
            assertThat(triangles).filteredOn(each -> each.contains(x, y)).hasSize(polygon.contains(x, y) ? 1 : 0);
        }
    }

    private float[] blob(int count) {
        float[] corners = new float[2 * count];
        for (int i = 0; i < count; i++) {
            double radius = random.nextDouble(60, 100);
            corners[2 * i] = (float) (radius * Math.cos(2 * Math.PI * i / count));
            corners[2 * i + 1] = (float) (radius * Math.sin(2 * Math.PI * i / count));
        }
        return corners;
    }

    private void trace(float[] corners) {
        outline.tracePolygon(corners, 0, corners.length, new Matrix3x2d());
    }

    private static Path2D path(float... corners) {
        Path2D path = new Path2D.Double(Path2D.WIND_NON_ZERO);
        path.moveTo(corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            path.lineTo(corners[i], corners[i + 1]);
        }
        return path;
    }
}
