package dev.molt.internal.editor.window;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.datatransfer.UnsupportedFlavorException;

/** What a drag carries from one panel of this window to another. Other programs cannot take it. */
record DragPayload(DataFlavor flavor, String name) implements Transferable {
    static final DataFlavor SCENE = local("scene");

    /** The flavor for dragged actors. The payload does not list them, as they are always the selected ones. */
    static final DataFlavor ACTORS = local("actors");

    @Override
    public DataFlavor[] getTransferDataFlavors() {
        return new DataFlavor[] {flavor};
    }

    @Override
    public boolean isDataFlavorSupported(DataFlavor wanted) {
        return flavor.equals(wanted);
    }

    @Override
    public Object getTransferData(DataFlavor wanted) throws UnsupportedFlavorException {
        if (!isDataFlavorSupported(wanted)) {
            throw new UnsupportedFlavorException(wanted);
        }
        return name;
    }

    private static DataFlavor local(String kind) {
        return new DataFlavor("application/x-molt-" + kind + ";class=java.lang.String", kind);
    }
}
