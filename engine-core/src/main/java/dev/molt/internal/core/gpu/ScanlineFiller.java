package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Box;
import dev.molt.internal.core.render.Contour;
import dev.molt.internal.core.render.InsideSpans;

/**
 * Fills a polygon that crosses or touches itself. {@link ShapeMesher} antialiases by adding a fading strip along each
 * edge, which would show where an edge runs through the inside of such a polygon. So this class computes each pixel's
 * coverage, and draws one quad for each run of equally covered pixels in a row.
 */
final class ScanlineFiller {
    /**
     * For antialiasing, each row of pixels is sampled along this many horizontal lines. Java2D uses the same number.
     */
    private static final int LINES = 8;

    /** The fixed-point coverage that one of the {@link #LINES} sample lines adds to a pixel that it fully covers. */
    private static final int WHOLE = 256;

    private final TriangleBatch batch;
    private final InsideSpans inside = new InsideSpans();

    /** For each pixel of the row, how much more it is covered than the one to its left. */
    private int[] steps = {};

    ScanlineFiller(TriangleBatch batch) {
        this.batch = batch;
    }

    /** Fills the part of the polygon that lies in {@code area}, which must be within the render target. */
    void fill(Contour polygon, Box area, long discSheet) {
        int left = (int) area.left;
        int right = (int) Math.ceil(area.right);
        if (steps.length < right + 2) {
            steps = new int[right + 2];
        }
        inside.begin(polygon);
        for (int row = (int) area.top; row < area.bottom; row++) {
            for (int line = 0; line < LINES; line++) {
                double y = row + (line + 0.5) / LINES;
                for (int i = 0, count = inside.moveTo(y); i < count; i++) {
                    addEdge(Math.max(left, Math.min(right, inside.left(i, y))), 1);
                    addEdge(Math.max(left, Math.min(right, inside.right(i, y))), -1);
                }
            }
            drawRow(row, left, right, discSheet);
        }
    }

    /** Records in {@link #steps} that a sample line enters the polygon at x (sign 1), or leaves it there (sign -1). */
    private void addEdge(double x, int sign) {
        int pixel = (int) x;
        int before = (int) ((x - pixel) * WHOLE);
        steps[pixel] += sign * (WHOLE - before);
        steps[pixel + 1] += sign * before;
    }

    /** Draws the row's coverage as quads, and resets {@link #steps} to zero for the next row. */
    private void drawRow(int row, int left, int right, long discSheet) {
        for (int x = left, start = left, covered = 0; x <= right + 1; x++) {
            if (steps[x] != 0) {
                if (covered > 0) {
                    float coverage = (float) covered / (LINES * WHOLE);
                    int first = batch.begin(discSheet);
                    batch.vertex(start, row, DiscSheet.WHITE_U, 0.5, coverage);
                    batch.vertex(x, row, DiscSheet.WHITE_U, 0.5, coverage);
                    batch.vertex(x, row + 1, DiscSheet.WHITE_U, 0.5, coverage);
                    batch.vertex(start, row + 1, DiscSheet.WHITE_U, 0.5, coverage);
                    batch.quad(first, first + 1, first + 2, first + 3);
                }
                covered += steps[x];
                steps[x] = 0;
                start = x;
            }
        }
    }
}
