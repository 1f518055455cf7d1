package dev.molt.internal.editor.window;

import dev.molt.Camera;
import dev.molt.internal.core.render.ViewTransform;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2fc;

/**
 * Draws an actor's path over time as a line. Its dots are at equal steps of time, so their spacing shows the speed.
 *
 * @param points the actor's positions, in window coordinates. One is empty if the actor did not exist at that time
 */
record TrailDrawing(List<Optional<Point2D>> points) {
    private static final int MOST_DOTS = 60;
    private static final double DOT_RADIUS = 2.5;

    /** An outline keeps the trail visible over a background of the same colour. */
    private static final Color OUTLINE = new Color(0, 0, 0, 150);

    /** Converts a trail from world coordinates to the window's. Call it on the game thread, which owns the camera. */
    static TrailDrawing of(List<Optional<Vector2fc>> inWorld, Camera camera, ViewTransform view) {
        AffineTransform toWindow = view.transform();
        return new TrailDrawing(inWorld.stream()
                .map(point -> point.filter(Vector2fc::isFinite)
                        .map(camera::worldToView)
                        .map(inView -> toWindow.transform(new Point2D.Double(inView.x, inView.y), null)))
                .toList());
    }

    void paint(Graphics2D graphics) {
        Path2D line = new Path2D.Double();
        Path2D dots = new Path2D.Double();
        int framesPerDot = points.size() / MOST_DOTS + 1;
        boolean joined = false;
        for (int i = 0; i < points.size(); i++) {
            Point2D at = points.get(i).orElse(null);
            if (at != null) {
                if (joined) {
                    line.lineTo(at.getX(), at.getY());
                } else {
                    line.moveTo(at.getX(), at.getY());
                }
                if (i % framesPerDot == 0) {
                    double side = 2 * DOT_RADIUS;
                    dots.append(
                            new Ellipse2D.Double(at.getX() - DOT_RADIUS, at.getY() - DOT_RADIUS, side, side), false);
                }
            }
            joined = at != null;
        }
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        pen.setColor(OUTLINE);
        pen.setStroke(stroke(3.5f));
        pen.draw(line);
        pen.setColor(Theme.WARNING);
        pen.setStroke(stroke(1.5f));
        pen.draw(line);
        pen.fill(dots);
        pen.dispose();
    }

    private static BasicStroke stroke(float width) {
        return new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    }
}
