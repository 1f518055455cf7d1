package dev.molt.internal.editor.window;

import java.awt.event.MouseEvent;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A drag that changes the selected actors, as one undo step. */
abstract class PoseDrag implements Drag {
    private final AsyncCommands asyncCommands;
    private final ActorSelection selection;
    private List<Integer> dragged = List.of();
    private @Nullable PoseEdit edit;

    PoseDrag(AsyncCommands asyncCommands, ActorSelection selection) {
        this.asyncCommands = asyncCommands;
        this.selection = selection;
    }

    /**
     * Returns a function that gets the dragged actors' poses (position, rotation and scale) from the start of the drag,
     * and computes their poses for this pointer position. It will run on the command worker thread.
     */
    abstract UnaryOperator<List<Pose>> changeFor(MouseEvent event);

    @Override
    public final void moveTo(MouseEvent event) {
        if (edit == null) {
            dragged = selection.ids();
            edit = new PoseEdit(asyncCommands, dragged);
        }
        edit.change(changeFor(event));
    }

    @Override
    public void release(boolean moved) {
        if (edit != null) {
            edit.end();
        }
    }

    @Override
    public final List<Integer> dragged() {
        return dragged;
    }

    static Point2D centreOf(List<Pose> poses) {
        return Pose.centreOf(poses.stream().map(Pose::origin).toList());
    }
}
