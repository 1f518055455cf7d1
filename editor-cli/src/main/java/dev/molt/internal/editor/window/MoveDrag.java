package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.DrawnBounds;
import java.awt.Point;
import java.awt.event.MouseEvent;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Selects the actor under the pointer, and moves the selection. The grabbed actor snaps to the grid, and the others
 * keep their distance from it.
 */
final class MoveDrag extends PoseDrag {
    private final ActorSelection selection;
    private final ActorMap map;
    private final SnapGrid grid;
    private final Point2D from;
    private final int held;
    private final int pickedByClick;

    MoveDrag(
            AsyncCommands asyncCommands,
            ActorSelection selection,
            ActorMap map,
            SnapGrid grid,
            Point press,
            DrawnBounds hit) {
        super(asyncCommands, selection);
        this.selection = selection;
        this.map = map;
        this.grid = grid;
        from = map.toWorld(press);
        held = map.meantBy(hit, selection.ids());
        // The first click on a prefab instance selects its root. A second click selects the child actor that is under
        // the pointer.
        pickedByClick = selection.ids().equals(List.of(held)) ? hit.actor() : held;
        if (!selection.ids().contains(held)) {
            selection.set(held);
        }
    }

    @Override
    UnaryOperator<List<Pose>> changeFor(MouseEvent event) {
        Point2D to = map.toWorld(event.getPoint());
        boolean snaps = grid.snaps(event);
        double step = snaps ? grid.size() : SnapGrid.freeStep(map);
        return poses -> {
            Pose leader = poses.stream()
                    .filter(pose -> pose.actor() == held)
                    .findFirst()
                    .orElse(poses.get(0));
            // With snapping, round the new position to the grid. Without it, round only the distance moved, which
            // keeps any fraction of the old position.
            Point2D base = snaps ? leader.origin() : new Point2D.Double();
            double dx = SnapGrid.nearest(base.getX() + to.getX() - from.getX(), step) - base.getX();
            double dy = SnapGrid.nearest(base.getY() + to.getY() - from.getY(), step) - base.getY();
            return poses.stream().map(pose -> pose.movedBy(dx, dy)).toList();
        };
    }

    @Override
    public void release(boolean moved) {
        super.release(moved);
        if (!moved) {
            selection.set(pickedByClick);
        }
    }
}
