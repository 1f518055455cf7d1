package dev.molt.internal.editor.window;

import dev.molt.internal.editor.command.Printable;
import java.awt.Color;
import java.awt.Font;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JScrollPane;
import javax.swing.ListCellRenderer;

/** The colours and small parts that the panels share. Text made here is never taken for HTML. */
final class Theme {
    static final int GAP = 8;
    static final Color ACCENT = new Color(0x4C9AFF);
    static final Color DIM = new Color(0x8C8F94);
    static final Color WARNING = new Color(0xE5B454);
    static final Color ERROR = new Color(0xF47067);
    static final Color LINE = new Color(0x2B2D30);

    private Theme() {}

    /** Call it before the component gets any text. */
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

    /** A flat button that leaves the keyboard where it is. */
    static JButton tool(String text, String tip, Runnable action) {
        JButton button = button(text, action);
        button.putClientProperty("JButton.buttonType", "toolBarButton");
        button.setToolTipText(tip);
        button.setFocusable(false);
        return button;
    }

    static ListCellRenderer<Object> plainItems() {
        return plain(new DefaultListCellRenderer());
    }

    static JScrollPane scrolling(JComponent content) {
        JScrollPane pane = new JScrollPane(content);
        pane.setBorder(BorderFactory.createEmptyBorder());
        return pane;
    }

    static String oneLine(String text) {
        return Printable.text(text).replace('\n', ' ');
    }
}
