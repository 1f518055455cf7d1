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
 * Handles drag and drop in the actor tree. Dropping on a row makes the selected actors children of that row's actor.
 * Dropping between rows makes them siblings of those rows' actors.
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
