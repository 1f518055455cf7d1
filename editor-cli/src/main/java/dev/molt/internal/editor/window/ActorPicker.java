package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.control.command.Command;
import java.awt.BorderLayout;
import java.awt.Container;
import java.awt.Rectangle;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLayeredPane;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JRootPane;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;

/**
 * A filtered list of the actors that a reference field can be set to. Typing filters, the arrow keys move, and Enter
 * picks. It is shown on a transparent panel over the window, because a popup window does not always get the keyboard
 * focus.
 */
final class ActorPicker extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int WIDTH_AT_LEAST = 240;
    private static final int ROW_HEIGHT = 22;
    private static final int ROWS = 10;

    private record Candidate(String label, JsonNode value) {
        @Override
        public String toString() {
            return Theme.oneLine(label);
        }
    }

    private final List<Candidate> choices = new ArrayList<>();
    private final JTextField filter = new JTextField();
    private final JList<Candidate> list = new JList<>();
    private final JPanel sheet = new JPanel(null);
    private final JComponent opener;
    private final Consumer<JsonNode> onPick;

    private ActorPicker(JsonNode widget, boolean withNone, JComponent opener, Consumer<JsonNode> onPick) {
        super(new BorderLayout());
        this.opener = opener;
        this.onPick = onPick;
        setBorder(BorderFactory.createLineBorder(Theme.DIM));
        if (withNone) {
            choices.add(new Candidate("none", NullNode.getInstance()));
        }
        widget.path("choices")
                .forEach(
                        choice -> choices.add(new Candidate(choice.path("label").asText(), choice.path("value"))));
        setUpFilter();
        setUpList();
        add(filter, BorderLayout.NORTH);
        JScrollPane rows = Theme.scrolling(list);
        rows.getVerticalScrollBar().setFocusable(false);
        add(rows);
        showMatches();
        choices.stream()
                .filter(choice -> choice.value.equals(widget.path("value")))
                .findFirst()
                .ifPresent(current -> list.setSelectedValue(current, false));
    }

    /** Fetches the choices for the field, and shows them below the anchor. {@code onPick} gets the chosen reference. */
    static void open(
            AsyncCommands asyncCommands, JComponent anchor, String field, boolean withNone, Consumer<JsonNode> onPick) {
        // The inspector may rebuild the anchor's row before the reply comes, so the list is added to the window
        // instead.
        JRootPane root = anchor.getRootPane();
        Rectangle below = SwingUtilities.convertRectangle(anchor.getParent(), anchor.getBounds(), root);
        asyncCommands.ask(new Command.Inspect(field), reply -> {
            if (reply.ok() && root.isShowing()) {
                new ActorPicker(reply.result(), withNone, anchor, onPick).showBelow(root, below);
            }
        });
    }

    private void showBelow(JRootPane root, Rectangle anchor) {
        int width = Math.max(WIDTH_AT_LEAST, anchor.width);
        int height = getPreferredSize().height;
        int below = anchor.y + anchor.height;
        setBounds(
                Math.max(0, anchor.x + anchor.width - width),
                below + height <= root.getHeight() ? below : Math.max(0, anchor.y - height),
                width,
                height);
        sheet.setOpaque(false);
        sheet.setSize(root.getSize());
        sheet.add(this);
        sheet.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                close();
            }
        });
        root.getLayeredPane().add(sheet, JLayeredPane.POPUP_LAYER);
        sheet.validate();
        sheet.repaint();
        list.ensureIndexIsVisible(list.getSelectedIndex());
        filter.requestFocusInWindow();
    }

    private void close() {
        Container layers = sheet.getParent();
        if (layers != null) {
            if (filter.isFocusOwner()) {
                opener.requestFocusInWindow();
            }
            layers.remove(sheet);
            layers.repaint();
        }
    }

    private void setUpFilter() {
        filter.setName("actor filter");
        filter.putClientProperty("JTextField.placeholderText", "Filter by name or #id");
        filter.addActionListener(event -> pick());
        filter.addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent event) {
                if (!event.isTemporary()) {
                    close();
                }
            }
        });
        filter.registerKeyboardAction(event -> close(), KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0), WHEN_FOCUSED);
        filter.registerKeyboardAction(event -> step(1), KeyStroke.getKeyStroke(KeyEvent.VK_DOWN, 0), WHEN_FOCUSED);
        filter.registerKeyboardAction(event -> step(-1), KeyStroke.getKeyStroke(KeyEvent.VK_UP, 0), WHEN_FOCUSED);
        filter.getDocument().addDocumentListener(new DocumentListener() {
            @Override
            public void insertUpdate(DocumentEvent event) {
                showMatches();
            }

            @Override
            public void removeUpdate(DocumentEvent event) {
                showMatches();
            }

            @Override
            public void changedUpdate(DocumentEvent event) {}
        });
    }

    private void setUpList() {
        list.setName("actor choices");
        list.setCellRenderer(Theme.plainItems());
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.setFocusable(false);
        // With a fixed size, the list does not measure each of its rows.
        list.setFixedCellHeight(ROW_HEIGHT);
        list.setFixedCellWidth(WIDTH_AT_LEAST / 2);
        list.setVisibleRowCount(Math.max(2, Math.min(ROWS, choices.size())));
        list.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseReleased(MouseEvent event) {
                Rectangle row = list.getCellBounds(list.getSelectedIndex(), list.getSelectedIndex());
                if (row != null && row.contains(event.getPoint())) {
                    pick();
                }
            }
        });
    }

    private void showMatches() {
        String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
        list.setListData(choices.stream()
                .filter(choice -> choice.label.toLowerCase(Locale.ROOT).contains(wanted))
                .toArray(Candidate[]::new));
        list.setSelectedIndex(0);
        list.ensureIndexIsVisible(0);
    }

    private void step(int by) {
        list.setSelectedIndex(Math.max(0, list.getSelectedIndex() + by));
        list.ensureIndexIsVisible(list.getSelectedIndex());
    }

    private void pick() {
        Candidate choice = list.getSelectedValue();
        if (choice != null) {
            close();
            onPick.accept(choice.value);
        }
    }
}
