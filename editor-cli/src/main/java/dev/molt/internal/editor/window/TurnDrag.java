package dev.molt.internal.editor.window;

import java.awt.Point;
import java.awt.event.MouseEvent;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns the selection about its centre, by the angle that the pointer goes around it. */
final class TurnDrag extends PoseDrag {
    private static final int SNAP_DEGREES = 15;

    private final SnapGrid grid;
    private final Point2D centre;
    private final double angleAtPress;

    TurnDrag(AsyncCommands asyncCommands, ActorSelection selection, SnapGrid grid, Point2D centre, Point press) {
        super(asyncCommands, selection);
        this.grid = grid;
        this.centre = centre;
        angleAtPress = angleOf(press, centre);
    }

    @Override
    UnaryOperator<List<Pose>> changeFor(MouseEvent event) {
        double angle = SnapGrid.nearest(
                angleOf(event.getPoint(), centre) - angleAtPress, Math.toRadians(grid.snaps(event) ? SNAP_DEGREES : 1));
        return poses -> {
            Point2D pivot = centreOf(poses);
            return poses.stream().map(pose -> pose.turnedAbout(pivot, angle)).toList();
        };
    }

    private static double angleOf(Point point, Point2D centre) {
        return Math.atan2(point.y - centre.getY(), point.x - centre.getX());
    }
}
