package dev.molt.internal.editor.window;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.TransferHandler;
import org.jspecify.annotations.Nullable;

/** What a drag carries from one panel of this window to another. Other programs cannot take it. */
record DragPayload(DataFlavor flavor, String name) implements Transferable {
    static final DataFlavor SCENE = local("scene");
    static final DataFlavor ASSET = local("asset");

    /** The flavor for dragged actors. The payload does not list them, as they are always the selected ones. */
    static final DataFlavor ACTORS = local("actors");

    /**
     * Makes a transfer handler that lets the user drag a list's selected name. No drag begins if {@code selected}
     * returns null.
     */
    static TransferHandler source(DataFlavor flavor, Supplier<@Nullable String> selected) {
        return new TransferHandler() {
            @Override
            public int getSourceActions(JComponent source) {
                return COPY;
            }

            @Override
            protected @Nullable Transferable createTransferable(JComponent source) {
                String name = selected.get();
                return name == null ? null : new DragPayload(flavor, name);
            }
        };
    }

    /** The name that is being dragged, if the drag has that flavor. */
    static Optional<String> nameIn(Transferable dragged, DataFlavor flavor) {
        try {
            return dragged.isDataFlavorSupported(flavor)
                    ? Optional.of((String) dragged.getTransferData(flavor))
                    : Optional.empty();
        } catch (UnsupportedFlavorException | IOException gone) {
            return Optional.empty();
        }
    }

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
