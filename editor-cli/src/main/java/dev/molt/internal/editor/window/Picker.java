package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.BorderLayout;
import java.awt.Container;
import java.awt.Rectangle;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.Icon;
import javax.swing.JComponent;
import javax.swing.JLayeredPane;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JRootPane;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;

/**
 * A filtered list of the values that a field can be set to. Typing filters, the arrow keys move, and Enter picks. It is
 * shown on a transparent panel over the window, because a popup window does not always get the keyboard focus.
 */
final class Picker extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int WIDTH_AT_LEAST = 280;
    private static final int ROW_HEIGHT = 22;
    private static final int ROWS = 10;

    record Candidate(String label, JsonNode value) {
        @Override
        public String toString() {
            return Theme.oneLine(label);
        }
    }

    private final List<Candidate> choices;
    private final JTextField filter = new JTextField();
    private final JList<Candidate> list = new JList<>();
    private final JPanel sheet = new JPanel(null);
    private final JComponent opener;
    private final Consumer<JsonNode> onPick;

    /**
     * Creates a picker in which {@code current} is selected. {@code noun} names the kind of choice, such as "actor",
     * for the filter's hint.
     */
    Picker(String noun, List<Candidate> choices, JsonNode current, JComponent opener, Consumer<JsonNode> onPick) {
        super(new BorderLayout());
        this.choices = choices;
        this.opener = opener;
        this.onPick = onPick;
        setBorder(BorderFactory.createLineBorder(Theme.DIM));
        filter.setName(noun + " filter");
        filter.putClientProperty("JTextField.placeholderText", "Filter " + noun + "s");
        list.setName(noun + " choices");
        setUpFilter();
        setUpList();
        add(filter, BorderLayout.NORTH);
        JScrollPane rows = Theme.scrolling(list);
        rows.getVerticalScrollBar().setFocusable(false);
        add(rows);
        showMatches();
        choices.stream()
                .filter(choice -> choice.value.equals(current))
                .findFirst()
                .ifPresent(chosen -> list.setSelectedValue(chosen, false));
    }

    /** Gives each row of the list an icon. {@code iconOf} is called only for the rows in view. */
    void setIcons(int rowHeight, Function<Candidate, Icon> iconOf) {
        DefaultListCellRenderer label = Theme.plain(new DefaultListCellRenderer());
        list.setFixedCellHeight(rowHeight);
        list.setCellRenderer((from, choice, index, picked, focused) -> {
            label.getListCellRendererComponent(from, choice, index, picked, focused);
            label.setIcon(iconOf.apply(choice));
            return label;
        });
    }

    /**
     * Shows the picker below {@code anchor}, or above it if there is no room. The anchor is in the root pane's
     * coordinates.
     */
    void showBelow(JRootPane root, Rectangle anchor) {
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
        Theme.onTextChange(filter, this::showMatches);
    }

    private void setUpList() {
        list.setCellRenderer(Theme.plainItems());
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.setFocusable(false);
        // Fix the cells' size, or JList would measure every row to lay itself out, which is slow in a long list.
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
