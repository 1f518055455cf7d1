package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.Asset;
import dev.molt.internal.control.command.Printable;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Insets;
import java.awt.datatransfer.Transferable;
import java.awt.dnd.DnDConstants;
import java.awt.dnd.DropTarget;
import java.awt.dnd.DropTargetAdapter;
import java.awt.dnd.DropTargetDragEvent;
import java.awt.dnd.DropTargetDropEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JRootPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.text.DefaultCaret;

/**
 * The inspector's control for a property that is marked {@link Asset}: its name, a thumbnail that opens the picker, and
 * a line about the file. A file from the assets panel can be dropped on it.
 */
final class AssetControl extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int ICON_SIDE = 40;
    private static final int PICKER_ICON_SIDE = 28;

    private final AssetCatalog catalog;
    private final Asset.Kind kind;
    private final Consumer<JsonNode> onSet;
    private final TextEntry entry;
    private final JButton thumbnail = Theme.button("", this::openPicker);
    private final JLabel caption = Theme.dimLabel("");
    private final JTextArea problem = Dialogs.paragraph("");
    private final JComponent listen;
    private final Runnable updatePreview = this::showPreview;
    private String asset = "";

    AssetControl(String field, Asset.Kind kind, AssetCatalog catalog, SoundPlayer player, Consumer<JsonNode> onSet) {
        super(new BorderLayout(Theme.GAP / 2, 2));
        this.catalog = catalog;
        this.kind = kind;
        this.onSet = onSet;
        entry = new TextEntry(field, text -> onSet.accept(TextNode.valueOf(text)));
        listen = player.buttons(field, () -> asset);
        thumbnail.setName(field + " picker");
        thumbnail.setToolTipText("Pick a file, or drag one here from the assets");
        thumbnail.putClientProperty("JButton.buttonType", "toolBarButton");
        thumbnail.setMargin(new Insets(1, 1, 1, 1));
        caption.setName(field + " caption");
        // A long caption is cut short, and must not widen the inspector.
        caption.setPreferredSize(new Dimension(0, 0));
        caption.setMinimumSize(new Dimension(0, 0));
        problem.setName(field + " problem");
        // Swing would otherwise scroll the inspector to each new message.
        ((DefaultCaret) problem.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        problem.setForeground(Theme.WARNING);
        JPanel preview = Theme.beside(caption, listen);
        preview.add(thumbnail, BorderLayout.WEST);
        add(entry, BorderLayout.NORTH);
        add(preview);
        // Accept dropped files through a DropTarget. A TransferHandler would replace the text field's own, and so break
        // its cut, copy and paste.
        Stream.of(this, entry).forEach(part -> part.setDropTarget(new DropTarget(part, new FileDrop())));
    }

    /**
     * Returns the component that shows what is wrong with the file. It is hidden if the file is fine. The caller puts
     * it in a row that spans the inspector's whole width.
     */
    JComponent problem() {
        return problem;
    }

    void show(JsonNode widget) {
        entry.showValue(widget.path("value"));
        asset = widget.path("value").asText("");
        showPreview();
    }

    private void showPreview() {
        AssetPreview preview = previewOf(asset, updatePreview);
        thumbnail.setIcon(new AssetIcon(asset, preview, ICON_SIDE));
        caption.setText(asset.isEmpty() ? "No file" : preview.isProblem() ? "" : Theme.oneLine(preview.caption()));
        caption.setToolTipText(caption.getText().isEmpty() ? null : caption.getText());
        String message = preview.isProblem() ? Printable.text(preview.caption()) : "";
        if (!message.equals(problem.getText())) {
            problem.setText(message);
        }
        problem.setVisible(preview.isProblem());
        listen.setVisible(AssetKinds.of(asset) == Asset.Kind.SOUND && !preview.isProblem());
    }

    private AssetPreview previewOf(String name, Runnable onReady) {
        return name.isEmpty() ? AssetPreview.NONE : catalog.preview(name, kind, onReady);
    }

    private void openPicker() {
        List<Picker.Candidate> choices = Stream.concat(Stream.of(""), catalog.fitting(kind).stream())
                .map(name -> new Picker.Candidate(name.isEmpty() ? "none" : name, TextNode.valueOf(name)))
                .toList();
        Picker picker = new Picker("asset", choices, TextNode.valueOf(asset), thumbnail, onSet);
        Runnable repaintPicker = picker::repaint;
        picker.setIcons(PICKER_ICON_SIDE + 4, choice -> {
            String name = choice.value().asText();
            return new AssetIcon(name, previewOf(name, repaintPicker), PICKER_ICON_SIDE);
        });
        JRootPane root = getRootPane();
        picker.showBelow(root, SwingUtilities.convertRectangle(getParent(), getBounds(), root));
    }

    private final class FileDrop extends DropTargetAdapter {
        @Override
        public void dragEnter(DropTargetDragEvent drag) {
            dragOver(drag);
        }

        @Override
        public void dragOver(DropTargetDragEvent drag) {
            if (fileIn(drag.getTransferable()).isPresent()) {
                drag.acceptDrag(DnDConstants.ACTION_COPY);
            } else {
                drag.rejectDrag();
            }
        }

        @Override
        public void drop(DropTargetDropEvent drop) {
            drop.acceptDrop(DnDConstants.ACTION_COPY);
            Optional<String> file = fileIn(drop.getTransferable());
            file.map(TextNode::valueOf).ifPresent(onSet);
            drop.dropComplete(file.isPresent());
        }

        private Optional<String> fileIn(Transferable dragged) {
            return DragPayload.nameIn(dragged, DragPayload.ASSET).filter(name -> AssetKinds.fits(name, kind));
        }
    }
}
