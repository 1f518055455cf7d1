package dev.molt.internal.editor.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2fc;

/** Draws a trail as a line with dots at equal steps of time, so that their spacing shows the speed. */
final class TrailDrawing {
    private static final int MOST_DOTS = 60;
    private static final double DOT_RADIUS = 2.5;

    /** An outline keeps the trail visible over a background of the same colour. */
    private static final Color OUTLINE = new Color(0, 0, 0, 150);

    private TrailDrawing() {}

    /**
     * Draws the trail, with a gap wherever the actor does not exist. {@code density} is the picture's pixels per Swing
     * pixel.
     */
    static void draw(
            BufferedImage picture, List<Optional<Vector2fc>> points, AffineTransform worldSpace, double density) {
        Path2D line = new Path2D.Double();
        Path2D dots = new Path2D.Double();
        int framesPerDot = points.size() / MOST_DOTS + 1;
        double radius = DOT_RADIUS * density;
        boolean joined = false;
        for (int i = 0; i < points.size(); i++) {
            Vector2fc point = points.get(i).filter(Vector2fc::isFinite).orElse(null);
            if (point != null) {
                Point2D at = worldSpace.transform(new Point2D.Double(point.x(), point.y()), null);
                if (joined) {
                    line.lineTo(at.getX(), at.getY());
                } else {
                    line.moveTo(at.getX(), at.getY());
                }
                if (i % framesPerDot == 0) {
                    dots.append(
                            new Ellipse2D.Double(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius),
                            false);
                }
            }
            joined = point != null;
        }
        Graphics2D pen = picture.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        pen.setColor(OUTLINE);
        pen.setStroke(stroke(3.5 * density));
        pen.draw(line);
        pen.setColor(Theme.WARNING);
        pen.setStroke(stroke(1.5 * density));
        pen.draw(line);
        pen.fill(dots);
        pen.dispose();
    }

    private static BasicStroke stroke(double width) {
        return new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    }
}
