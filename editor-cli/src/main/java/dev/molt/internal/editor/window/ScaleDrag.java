package dev.molt.internal.editor.window;

import java.awt.Point;
import java.awt.event.MouseEvent;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Scales the selected actors about their centre. The factor depends on how far the user drags a scale handle away from
 * that centre or towards it.
 */
final class ScaleDrag extends PoseDrag {
    private static final double SNAP_STEP = 0.25;
    private static final double FREE_STEP = 0.01;

    private final SnapGrid grid;
    private final Handles.Knob knob;
    private final Point press;

    ScaleDrag(AsyncCommands asyncCommands, ActorSelection selection, SnapGrid grid, Handles.Knob knob, Point press) {
        super(asyncCommands, selection);
        this.grid = grid;
        this.knob = knob;
        this.press = new Point(press);
    }

    @Override
    UnaryOperator<List<Pose>> changeFor(MouseEvent event) {
        Point2D arm = knob.arm();
        double pulled =
                ((event.getX() - press.x) * arm.getX() + (event.getY() - press.y) * arm.getY()) / arm.distanceSq(0, 0);
        double step = grid.snaps(event) ? SNAP_STEP : FREE_STEP;
        double rounded = SnapGrid.nearest(1 + pulled, step);
        // Never round to 0, as no later drag could scale the actor up again.
        double factor = rounded == 0 ? step : rounded;
        return poses -> {
            Point2D pivot = centreOf(poses);
            return poses.stream()
                    .map(pose -> pose.scaledAbout(pivot, knob.scalesX() ? factor : 1, knob.scalesY() ? factor : 1))
                    .toList();
        };
    }
}
