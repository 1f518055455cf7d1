package dev.molt.internal.editor.window;

import dev.molt.Asset;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.datatransfer.StringSelection;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;

/** The files in assets/ as thumbnails: one folder at a time, or all that match the filter. They can be dragged out. */
final class AssetsPanel extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int ICON_SIDE = PreviewReader.SIDE / 2;

    private final AssetCatalog catalog;
    private final SoundPlayer player;
    private final JList<String> list = new JList<>();
    private final JTextField filter = new JTextField(8);
    private final JLabel title = Theme.heading("");
    private final JLabel details = Theme.dimLabel(" ");
    private final JButton up = Theme.iconTool(InspectorIcon.UP, "assets up", "Go to the folder above", this::goUp);
    private final JComponent listen;
    private final Runnable repaintList = list::repaint;
    private final Runnable updateDetails = this::showDetails;
    private List<String> shown = List.of();
    private String folder = "";

    AssetsPanel(AssetCatalog catalog, SoundPlayer player) {
        super(new BorderLayout());
        this.catalog = catalog;
        this.player = player;
        listen = player.buttons("assets", list::getSelectedValue);
        filter.setName("asset search");
        filter.putClientProperty("JTextField.placeholderText", "Filter assets");
        filter.registerKeyboardAction(
                event -> filter.setText(""), KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0), WHEN_FOCUSED);
        Theme.onTextChange(filter, this::showFiles);
        JPanel header = Theme.beside(title, filter);
        header.add(up, BorderLayout.WEST);
        header.setBorder(BorderFactory.createEmptyBorder(0, 2, 2, 2));
        details.setName("asset details");
        JPanel footer = Theme.beside(details, listen);
        footer.setBorder(BorderFactory.createEmptyBorder(0, Theme.GAP, 0, 2));
        footer.setPreferredSize(new Dimension(0, listen.getPreferredSize().height));
        add(header, BorderLayout.NORTH);
        add(Theme.scrolling(list));
        add(footer, BorderLayout.SOUTH);
        setUpList();
        catalog.listen(this::showFiles);
        showFiles();
    }

    private void setUpList() {
        list.setName("assets");
        list.setLayoutOrientation(JList.HORIZONTAL_WRAP);
        list.setVisibleRowCount(0);
        // With a fixed size, the list asks only for the cells in view, and so only their previews are made.
        list.setFixedCellWidth(ICON_SIDE + 36);
        list.setFixedCellHeight(ICON_SIDE + 24);
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.setCellRenderer(Theme.plain(new ThumbnailRenderer()));
        list.setDragEnabled(true);
        list.setTransferHandler(
                DragPayload.source(DragPayload.ASSET, () -> selectedFile().orElse(null)));
        list.addListSelectionListener(event -> showDetails());
        list.registerKeyboardAction(
                event -> openSelected(), KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED);
        list.registerKeyboardAction(event -> goUp(), KeyStroke.getKeyStroke(KeyEvent.VK_BACK_SPACE, 0), WHEN_FOCUSED);
        list.registerKeyboardAction(
                event -> selectedFile()
                        .ifPresent(
                                name -> getToolkit().getSystemClipboard().setContents(new StringSelection(name), null)),
                KeyStroke.getKeyStroke(KeyEvent.VK_C, getToolkit().getMenuShortcutKeyMaskEx()),
                WHEN_FOCUSED);
        Theme.onDoubleClick(list, this::openSelected);
    }

    private void showFiles() {
        while (!folder.isEmpty() && catalog.childrenOf(folder).isEmpty()) {
            folder = parentOf(folder);
        }
        String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
        List<String> now = wanted.isEmpty()
                ? catalog.childrenOf(folder)
                : catalog.fitting(Asset.Kind.ANY).stream()
                        .filter(name -> name.toLowerCase(Locale.ROOT).contains(wanted))
                        .toList();
        if (!now.equals(shown)) {
            String selected = list.getSelectedValue();
            shown = now;
            list.setListData(now.toArray(String[]::new));
            list.setSelectedValue(selected, false);
        }
        title.setText(Theme.oneLine("assets/" + (wanted.isEmpty() ? folder : "")));
        up.setEnabled(wanted.isEmpty() && !folder.isEmpty());
        list.repaint();
        showDetails();
    }

    private void showDetails() {
        Optional<String> file = selectedFile();
        AssetPreview preview = file.map(name -> catalog.preview(name, Asset.Kind.ANY, updateDetails))
                .orElse(AssetPreview.NONE);
        String hint = !shown.isEmpty()
                ? "Drag a file into the viewport, or onto a property."
                : filter.getText().isBlank() ? "Files that you save in assets/ appear here." : "No file matches.";
        details.setText(Theme.oneLine(
                preview.isProblem()
                        ? preview.caption()
                        : file.map(name -> name + "   " + preview.caption()).orElse(hint)));
        details.setToolTipText(details.getText());
        details.setForeground(preview.isProblem() ? Theme.WARNING : Theme.DIM);
        listen.setVisible(file.filter(AssetsPanel::isSound).isPresent() && !preview.isProblem());
    }

    private Optional<String> selectedFile() {
        return Optional.ofNullable(list.getSelectedValue()).filter(name -> !name.endsWith("/"));
    }

    private void openSelected() {
        String name = list.getSelectedValue();
        if (name != null && name.endsWith("/")) {
            enter(name);
        } else if (listen.isVisible()) {
            selectedFile().ifPresent(player::play);
        }
    }

    private void goUp() {
        String left = folder;
        if (up.isEnabled()) {
            enter(parentOf(left));
            list.setSelectedValue(left, true);
        }
    }

    private void enter(String next) {
        folder = next;
        showFiles();
        list.ensureIndexIsVisible(0);
    }

    private static boolean isSound(String name) {
        return AssetKinds.of(name) == Asset.Kind.SOUND;
    }

    /**
     * Returns the parent folder, such as {@code "sprites/"} for {@code "sprites/hero.png"}. For a file or folder
     * directly in assets/, it returns an empty string.
     */
    private static String parentOf(String name) {
        return name.substring(0, name.lastIndexOf('/', name.length() - 2) + 1);
    }

    private final class ThumbnailRenderer extends DefaultListCellRenderer {
        private static final long serialVersionUID = 1;

        @Override
        public Component getListCellRendererComponent(
                JList<?> from, Object value, int index, boolean picked, boolean focused) {
            String name = value.toString();
            String label = name.substring(parentOf(name).length()).replace("/", "");
            super.getListCellRendererComponent(from, Theme.oneLine(label), index, picked, focused);
            setIcon(new AssetIcon(
                    name,
                    name.endsWith("/") ? AssetPreview.NONE : catalog.preview(name, Asset.Kind.ANY, repaintList),
                    ICON_SIDE));
            setToolTipText("assets/" + Theme.oneLine(name));
            setBorder(BorderFactory.createEmptyBorder(2, 2, 0, 2));
            setFont(from.getFont().deriveFont(from.getFont().getSize2D() * 0.85f));
            setHorizontalAlignment(CENTER);
            setHorizontalTextPosition(CENTER);
            setVerticalTextPosition(BOTTOM);
            setIconTextGap(2);
            return this;
        }
    }
}
