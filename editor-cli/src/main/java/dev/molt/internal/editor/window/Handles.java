package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.DrawnBounds;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;

/**
 * The gizmo on the selected actors: a ring that rotates them, or knobs that scale them. This class places and draws it.
 */
final class Handles {
    private static final int RADIUS = 60;
    private static final int REACH = 7;
    private static final Color X_AXIS = new Color(0xF2635F);
    private static final Color Y_AXIS = new Color(0x7BD160);
    private static final Color EDGE = new Color(0xB0000000, true);

    /** One handle for scaling. {@code arm} is its offset from the gizmo's centre. */
    record Knob(Point2D arm, boolean scalesX, boolean scalesY) {}

    private final Tool tool;
    private final Point2D centre;
    private final Point2D axisX;
    private final List<Knob> knobs;

    private Handles(Tool tool, ActorMap map, List<DrawnBounds> actors) {
        this.tool = tool;
        centre = Pose.centreOf(actors.stream().map(map::origin).toList());
        AffineTransform axes = actors.get(actors.size() - 1).axes();
        axisX = arm(axes.getScaleX(), axes.getShearY());
        Point2D axisY = arm(axes.getShearX(), axes.getScaleY());
        // Several actors may be rotated differently, and then have no common axes. So a group only scales uniformly.
        knobs = actors.size() > 1
                ? List.of(new Knob(arm(1, 1), true, true))
                : List.of(
                        new Knob(axisX, true, false),
                        new Knob(axisY, false, true),
                        new Knob(arm(axisX.getX() + axisY.getX(), axisX.getY() + axisY.getY()), true, true));
    }

    static Optional<Handles> of(Tool tool, ActorMap map, List<Integer> selected) {
        List<DrawnBounds> actors = tool == Tool.MOVE ? List.of() : map.topmost(selected);
        return actors.isEmpty() ? Optional.empty() : Optional.of(new Handles(tool, map, actors));
    }

    /** Returns the drag that a mouse press at this point begins, or empty if the point is not on a handle. */
    Optional<Drag> grab(Point press, AsyncCommands asyncCommands, ActorSelection selection, SnapGrid grid) {
        if (tool == Tool.TURN) {
            return Math.abs(centre.distance(press) - RADIUS) <= REACH
                    ? Optional.of(new TurnDrag(asyncCommands, selection, grid, centre, press))
                    : Optional.empty();
        }
        return knobs.stream()
                .filter(knob -> around(knob.arm, REACH).contains(press))
                .findFirst()
                .map(knob -> new ScaleDrag(asyncCommands, selection, grid, knob, press));
    }

    void paint(Graphics2D pen) {
        if (tool == Tool.TURN) {
            stroke(
                    pen,
                    new Ellipse2D.Double(centre.getX() - RADIUS, centre.getY() - RADIUS, 2 * RADIUS, 2 * RADIUS),
                    Theme.ACCENT);
            paintKnob(pen, axisX, X_AXIS);
        } else {
            for (Knob knob : knobs) {
                paintKnob(pen, knob.arm, !knob.scalesY ? X_AXIS : !knob.scalesX ? Y_AXIS : Color.WHITE);
            }
        }
    }

    private void paintKnob(Graphics2D pen, Point2D arm, Color color) {
        Rectangle2D box = around(arm, 4);
        Shape knob =
                tool == Tool.TURN ? new Ellipse2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight()) : box;
        stroke(pen, new Line2D.Double(centre.getX(), centre.getY(), box.getCenterX(), box.getCenterY()), color);
        stroke(pen, knob, color);
        pen.fill(knob);
    }

    /** Draws the shape's outline with a dark border, which keeps it visible over an actor of the same colour. */
    private static void stroke(Graphics2D pen, Shape shape, Color color) {
        pen.setColor(EDGE);
        pen.setStroke(new BasicStroke(3.5f));
        pen.draw(shape);
        pen.setColor(color);
        pen.setStroke(new BasicStroke(1.5f));
        pen.draw(shape);
    }

    private Rectangle2D around(Point2D arm, int reach) {
        return new Rectangle2D.Double(
                centre.getX() + arm.getX() - reach, centre.getY() + arm.getY() - reach, 2 * reach, 2 * reach);
    }

    private static Point2D arm(double towardsX, double towardsY) {
        double angle = Math.atan2(towardsY, towardsX);
        return new Point2D.Double(RADIUS * Math.cos(angle), RADIUS * Math.sin(angle));
    }
}
