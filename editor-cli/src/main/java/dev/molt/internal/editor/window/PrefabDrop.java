package dev.molt.internal.editor.window;

import java.awt.datatransfer.UnsupportedFlavorException;
import java.awt.geom.Point2D;
import java.io.IOException;
import javax.swing.TransferHandler;

/** Places a prefab instance in the world when the user drags a scene from the list and drops it on the viewport. */
final class PrefabDrop extends TransferHandler {
    private static final long serialVersionUID = 1;

    private final Viewport viewport;
    private final SnapGrid grid;
    private final ActorActions actions;

    PrefabDrop(Viewport viewport, SnapGrid grid, ActorActions actions) {
        this.viewport = viewport;
        this.grid = grid;
        this.actions = actions;
    }

    @Override
    public boolean canImport(TransferSupport drop) {
        return drop.isDrop() && drop.isDataFlavorSupported(DragPayload.SCENE);
    }

    @Override
    public boolean importData(TransferSupport drop) {
        if (!canImport(drop)) {
            return false;
        }
        ActorMap map = viewport.actors();
        Point2D at = map.toWorld(drop.getDropLocation().getDropPoint());
        double step = grid.isOn() ? grid.size() : SnapGrid.freeStep(map);
        try {
            actions.place(
                    (String) drop.getTransferable().getTransferData(DragPayload.SCENE),
                    (float) SnapGrid.nearest(at.getX(), step),
                    (float) SnapGrid.nearest(at.getY(), step));
        } catch (UnsupportedFlavorException | IOException gone) {
            return false;
        }
        viewport.requestFocusInWindow();
        return true;
    }
}
