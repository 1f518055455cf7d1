package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Printable;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Font;
import java.awt.Insets;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.DefaultListCellRenderer;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.ListCellRenderer;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;

/** The colours and small Swing components that the panels share. These components never render their text as HTML. */
final class Theme {
    static final int GAP = 8;
    static final Color ACCENT = new Color(0x4C9AFF);
    static final Color DIM = new Color(0x8C8F94);
    static final Color WARNING = new Color(0xE5B454);
    static final Color ERROR = new Color(0xF47067);
    static final Color LINE = new Color(0x2B2D30);

    private Theme() {}

    /**
     * Turns off Swing's HTML rendering, so that text such as {@code <html>} is shown as it is. Call it before the
     * component gets any text.
     */
    static <T extends JComponent> T plain(T component) {
        component.putClientProperty("html.disable", true);
        return component;
    }

    static JLabel label(String text) {
        JLabel label = plain(new JLabel());
        label.setText(oneLine(text));
        return label;
    }

    static JLabel heading(String text) {
        JLabel label = label(text);
        label.setFont(label.getFont().deriveFont(Font.BOLD));
        return label;
    }

    static JButton button(String text, Runnable action) {
        JButton button = plain(new JButton());
        button.setText(oneLine(text));
        button.setName(text);
        button.addActionListener(event -> action.run());
        return button;
    }

    /** Makes a flat toolbar button that does not take the keyboard focus. */
    static JButton tool(String text, String tip, Runnable action) {
        JButton button = button(text, action);
        button.putClientProperty("JButton.buttonType", "toolBarButton");
        button.setToolTipText(tip);
        button.setFocusable(false);
        return button;
    }

    /** A {@link #tool} that is only a small picture. */
    static JButton iconTool(Icon icon, String name, String tip, Runnable action) {
        JButton button = tool("", tip, action);
        button.setIcon(icon);
        button.setName(name);
        button.setMargin(new Insets(4, 3, 4, 3));
        button.getAccessibleContext().setAccessibleName(tip);
        return button;
    }

    static JLabel dimLabel(String text) {
        JLabel label = label(text);
        label.setForeground(DIM);
        return label;
    }

    /** Lays out components in a row. {@code stretched} takes the width that the others leave. */
    static JPanel beside(JComponent stretched, JComponent... fixed) {
        Box end = Box.createHorizontalBox();
        Stream.of(fixed).forEach(end::add);
        JPanel row = new JPanel(new BorderLayout(GAP / 2, 0));
        row.add(stretched);
        row.add(end, BorderLayout.EAST);
        return row;
    }

    static JMenuItem menuItem(String text, Runnable action) {
        JMenuItem item = plain(new JMenuItem());
        item.setText(oneLine(text));
        item.setName(text);
        item.addActionListener(event -> action.run());
        return item;
    }

    static ListCellRenderer<Object> plainItems() {
        return plain(new DefaultListCellRenderer());
    }

    static JScrollPane scrolling(JComponent content) {
        JScrollPane pane = new JScrollPane(content);
        pane.setBorder(BorderFactory.createEmptyBorder());
        return pane;
    }

    static void onTextChange(JTextField field, Runnable action) {
        field.getDocument().addDocumentListener(new DocumentListener() {
            @Override
            public void insertUpdate(DocumentEvent event) {
                action.run();
            }

            @Override
            public void removeUpdate(DocumentEvent event) {
                action.run();
            }

            @Override
            public void changedUpdate(DocumentEvent event) {}
        });
    }

    /** Runs the action at a double-click on the selected cell, and not at one in the empty space beside it. */
    static void onDoubleClick(JList<?> list, Runnable action) {
        list.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                Rectangle cell = list.getCellBounds(list.getSelectedIndex(), list.getSelectedIndex());
                if (event.getClickCount() == 2 && cell != null && cell.contains(event.getPoint())) {
                    action.run();
                }
            }
        });
    }

    static String oneLine(String text) {
        return Printable.oneLine(text);
    }
}
