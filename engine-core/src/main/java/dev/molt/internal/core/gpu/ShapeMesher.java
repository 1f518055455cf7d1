package dev.molt.internal.core.gpu;

import dev.molt.host.FillShape;
import dev.molt.internal.core.render.Box;
import dev.molt.internal.core.render.Contour;
import dev.molt.internal.core.render.LiveShape;
import dev.molt.internal.core.render.ShapeOutline;
import dev.molt.internal.core.render.Triangulator;
import java.util.List;
import org.joml.Matrix3x2d;

/**
 * Makes the triangles of a shape command. SDL's renderer has no multisampling, so each edge gets a fringe, one pixel
 * wide, across which the colour fades out.
 */
final class ShapeMesher {
    private static final List<FillShape.Kind> KINDS = List.of(FillShape.Kind.values());

    /**
     * The antialiasing fringe is a strip along a shape's edge in which the colour fades out. This is how far it may
     * extend from a corner, as a multiple of its width. Without a limit, a sharp corner would get a long spike.
     */
    private static final double MITER_LIMIT = 3;

    private final TriangleBatch batch;
    private final TextureCache textures;
    private final DiscSheet discs = new DiscSheet();
    private final LiveShape shape = new LiveShape();
    private final ShapeOutline outline = new ShapeOutline();
    private final EarClipper ears = new EarClipper();
    private final Matrix3x2d transform = new Matrix3x2d();
    private final FillShape.TriangleConsumer plainTriangles = this::plainTriangle;
    private final Box bounds = new Box();
    private final Box target = new Box();
    private final ScanlineFiller scanlines;
    private long sheet;

    ShapeMesher(TriangleBatch batch, TextureCache textures) {
        this.batch = batch;
        this.textures = textures;
        scanlines = new ScanlineFiller(batch);
    }

    /**
     * Notes the frame's size, and makes the next shape look up the {@link DiscSheet}'s texture again, as the device may
     * have lost it. Call it before the first shape of each frame.
     */
    void beginFrame(RecordedFrame frame) {
        target.set(0, 0, frame.width, frame.height);
        sheet = 0;
    }

    /**
     * Draws one shape command, whose arguments begin at {@code frame.places[place]} and {@code frame.values[value]}.
     */
    void drawShape(RecordedFrame frame, int place, int value) {
        begin(frame, place, value);
        float[] v = frame.values;
        shape.set(
                KINDS.get((int) v[value + 4]),
                v[value + 5],
                v[value + 6],
                v[value + 7],
                v[value + 8],
                v[value + 9],
                v[value + 10]);
        if (shape.kind() != FillShape.Kind.CIRCLE || !drawAsDisc()) {
            outline.trace(shape, transform);
            drawOutline();
        }
    }

    void drawPolygon(RecordedFrame frame, int place, int value, int coordinates) {
        begin(frame, place, value);
        int first = value + RecordedFrame.COLOR_VALUES;
        outline.tracePolygon(frame.values, first, first + coordinates, transform);
        drawOutline();
    }

    private void begin(RecordedFrame frame, int place, int value) {
        if (sheet == 0) {
            sheet = textures.of(discs.bitmap, true).tile(0, 0);
        }
        double[] m = frame.places;
        transform.set(m[place], m[place + 1], m[place + 2], m[place + 3], m[place + 4], m[place + 5]);
        batch.setColor(frame.values, value);
    }

    /**
     * Draws the circle as one quad from the {@link DiscSheet}. Returns false, and draws nothing, if it is larger than
     * the largest disc or is stretched into an ellipse.
     */
    private boolean drawAsDisc() {
        double scaleSquared = transform.m00 * transform.m00 + transform.m01 * transform.m01;
        double otherSquared = transform.m10 * transform.m10 + transform.m11 * transform.m11;
        double skew = transform.m00 * transform.m10 + transform.m01 * transform.m11;
        double radius = shape.radius() * Math.sqrt(scaleSquared);
        double x = transform.m00 * shape.x() + transform.m10 * shape.y() + transform.m20;
        double y = transform.m01 * shape.x() + transform.m11 * shape.y() + transform.m21;
        boolean isRound = Math.abs(scaleSquared - otherSquared) + Math.abs(skew) < 1e-3 * scaleSquared;
        if (!(isRound && radius <= DiscSheet.LARGEST && Double.isFinite(x + y))) {
            return false;
        }
        int disc = discs.discFor(radius);
        double reach = discs.reach(disc) * Math.max(radius, DiscSheet.SMALLEST);
        // A disc cannot shrink below one pixel, so a smaller circle is drawn more transparent instead.
        float coverage = (float) Math.min(1, 3 * radius * radius);
        double u = (double) disc / DiscSheet.DISCS;
        int first = batch.begin(sheet);
        batch.vertex(x - reach, y - reach, u, 0, coverage);
        batch.vertex(x + reach, y - reach, u + 1.0 / DiscSheet.DISCS, 0, coverage);
        batch.vertex(x + reach, y + reach, u + 1.0 / DiscSheet.DISCS, 1, coverage);
        batch.vertex(x - reach, y + reach, u, 1, coverage);
        batch.quad(first, first + 1, first + 2, first + 3);
        return true;
    }

    private void drawOutline() {
        Contour outer = outline.outer;
        outer.findBounds(bounds);
        bounds.intersect(target);
        if (outer.size() < 3 || bounds.isEmpty()) {
            return;
        }
        if (outline.hole.size() == 0 && isUprightRect(outer)) {
            // A background rectangle may reach so far off the screen that the GPU's floats would misplace its visible
            // edges. So it is cut down to about the target's size.
            outer.clamp(-MITER_LIMIT, target.right + MITER_LIMIT, target.bottom + MITER_LIMIT);
        }
        if (outline.isConvex() && liesOnPixels()) {
            Triangulator.cut(outline, plainTriangles);
        } else if (outline.isConvex() || ears.isSimple(outer)) {
            drawWithFringe();
        } else {
            scanlines.fill(outer, bounds, sheet);
        }
    }

    private void drawWithFringe() {
        Contour outer = outline.outer;
        Contour hole = outline.hole;
        double signedArea = outer.signedArea();
        double area = Math.abs(signedArea - hole.signedArea());
        if (area == 0) {
            return;
        }
        // The antialiasing fringe, a strip along the edge in which the colour fades out, normally reaches half a pixel
        // into the shape. In a shape less than a pixel thick it reaches less far, and the colour is made more
        // transparent, so that a hairline does not look bolder than it is.
        double perimeter = outer.length() + hole.length();
        double inset = Math.min(0.5, area / perimeter);
        double corners = hole.size() > 0 ? 0 : 4 * (1.0 / 3 - inset + inset * inset);
        float coverage = inset == 0.5 ? 1 : (float) Math.min(1, area / (area + perimeter * (0.5 - inset) + corners));

        int first = batch.begin(sheet);
        addFringe(outer, first, Math.signum(signedArea), inset, coverage);
        if (hole.size() > 0) {
            int inner = first + 2 * outer.size();
            addFringe(hole, inner, -Math.signum(signedArea), inset, coverage);
            for (int i = 0; i < outer.size(); i++) {
                batch.quad(first + 2 * i, first + 2 * outer.after(i), inner + 2 * outer.after(i), inner + 2 * i);
            }
        } else if (outline.isConvex()) {
            for (int i = 2; i < outer.size(); i++) {
                batch.triangle(first, first + 2 * i - 2, first + 2 * i);
            }
        } else {
            ears.cut(outer, batch, first);
        }
    }

    /**
     * Whether the shape is an axis-aligned rectangle with all its corners on whole pixels, so that it needs no
     * antialiasing.
     */
    private boolean liesOnPixels() {
        return isUprightRect(outline.outer) && hasWholeCorners(outline.outer) && hasWholeCorners(outline.hole);
    }

    private static boolean isUprightRect(Contour line) {
        boolean isStraight = line.size() == 4;
        for (int i = 0; isStraight && i < 4; i++) {
            isStraight = line.x(i) == line.x(line.after(i)) || line.y(i) == line.y(line.after(i));
        }
        return isStraight;
    }

    private static boolean hasWholeCorners(Contour line) {
        for (int i = 0; i < line.size(); i++) {
            if (line.x(i) != Math.rint(line.x(i)) || line.y(i) != Math.rint(line.y(i))) {
                return false;
            }
        }
        return true;
    }

    /**
     * Adds the antialiasing fringe along a closed outline. Each corner gets a coloured vertex inside the shape and a
     * transparent one outside, and quads join them to those of the next corner.
     *
     * @param side 1 if the shape lies right of the line, and -1 if left
     */
    private void addFringe(Contour line, int first, double side, double inset, float coverage) {
        int last = line.size() - 1;
        double lastLength = side * line.sideLength(last);
        double beforeX = (line.y(0) - line.y(last)) / lastLength;
        double beforeY = (line.x(last) - line.x(0)) / lastLength;
        for (int i = 0; i <= last; i++) {
            int next = line.after(i);
            double length = side * line.sideLength(i);
            double normalX = (line.y(next) - line.y(i)) / length;
            double normalY = (line.x(i) - line.x(next)) / length;
            double miter = 1 / Math.max(1 + beforeX * normalX + beforeY * normalY, 2 / (MITER_LIMIT * MITER_LIMIT));
            double outX = (beforeX + normalX) * miter;
            double outY = (beforeY + normalY) * miter;
            white(line.x(i) - inset * outX, line.y(i) - inset * outY, coverage);
            white(line.x(i) + (1 - inset) * outX, line.y(i) + (1 - inset) * outY, 0);
            batch.quad(first + 2 * i, first + 2 * i + 1, first + 2 * next + 1, first + 2 * next);
            beforeX = normalX;
            beforeY = normalY;
        }
    }

    private void plainTriangle(float x1, float y1, float x2, float y2, float x3, float y3) {
        int first = batch.begin(sheet);
        white(x1, y1, 1);
        white(x2, y2, 1);
        white(x3, y3, 1);
        batch.triangle(first, first + 1, first + 2);
    }

    private void white(double x, double y, float coverage) {
        batch.vertex(x, y, DiscSheet.WHITE_U, 0.5, coverage);
    }
}
