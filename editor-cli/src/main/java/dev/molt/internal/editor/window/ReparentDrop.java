package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.ActorRow;
import java.awt.datatransfer.Transferable;
import java.util.Objects;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JTree;
import javax.swing.TransferHandler;
import javax.swing.tree.TreePath;
import org.jspecify.annotations.Nullable;

/**
 * Dragging in the actor tree. A drop on a row puts the selection under that actor, and one between rows puts it beside
 * them.
 */
final class ReparentDrop extends TransferHandler {
    private static final long serialVersionUID = 1;

    private final ActorActions actions;

    ReparentDrop(ActorActions actions) {
        this.actions = actions;
    }

    @Override
    public int getSourceActions(JComponent tree) {
        return MOVE;
    }

    @Override
    protected Transferable createTransferable(JComponent tree) {
        return new DragPayload(DragPayload.ACTORS, "");
    }

    @Override
    public boolean canImport(TransferSupport drop) {
        if (!drop.isDrop() || !drop.isDataFlavorSupported(DragPayload.ACTORS)) {
            return false;
        }
        JTree tree = (JTree) drop.getComponent();
        return Stream.iterate(target(drop), Objects::nonNull, TreePath::getParentPath)
                .noneMatch(tree::isPathSelected);
    }

    @Override
    public boolean importData(TransferSupport drop) {
        if (!canImport(drop)) {
            return false;
        }
        ActorRow parent = ActorTree.rowAt(target(drop));
        actions.reparent(parent == null ? ActorSelection.NONE : parent.id());
        return true;
    }

    private static @Nullable TreePath target(TransferSupport drop) {
        return ((JTree.DropLocation) drop.getDropLocation()).getPath();
    }
}
