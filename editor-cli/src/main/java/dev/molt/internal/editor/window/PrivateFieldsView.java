package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.FieldRow;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Set;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JTable;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;

/**
 * One script's private fields during play, which can be unfolded but not edited. They are one table, and not rows of
 * the inspector, so that a list that grows does not rebuild a text field in which the user is typing.
 */
final class PrivateFieldsView extends JPanel {
    private static final long serialVersionUID = 1;

    private final Model model = new Model();
    private final Set<String> unfolded;
    private List<FieldRow> rows = List.of();

    /**
     * Creates the view. {@code unfolded} holds the field paths of the expanded rows. A click on an expandable row
     * toggles its path in that set, and then calls {@code onFold}.
     */
    PrivateFieldsView(String name, Set<String> unfolded, Runnable onFold) {
        super(new BorderLayout(0, 2));
        this.unfolded = unfolded;
        JTable table = new JTable(model);
        table.setName(name);
        table.setFocusable(false);
        table.setRowSelectionAllowed(false);
        table.setBackground(Theme.LINE);
        table.setDefaultRenderer(Object.class, Theme.plain(new CellRenderer()));
        table.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                int row = table.rowAtPoint(event.getPoint());
                if (row >= 0 && rows.get(row).hasParts()) {
                    if (!unfolded.remove(rows.get(row).path())) {
                        unfolded.add(rows.get(row).path());
                    }
                    onFold.run();
                }
            }
        });
        add(Theme.dimLabel("Private fields, read-only"), BorderLayout.NORTH);
        add(table);
        setVisible(false);
    }

    /** Shows these rows, or hides the view if there are none. */
    void show(List<FieldRow> now) {
        if (!now.equals(rows)) {
            rows = now;
            model.fireTableDataChanged();
            setVisible(!now.isEmpty());
        }
    }

    private final class Model extends AbstractTableModel {
        private static final long serialVersionUID = 1;

        @Override
        public int getRowCount() {
            return rows.size();
        }

        @Override
        public int getColumnCount() {
            return 2;
        }

        @Override
        public Object getValueAt(int row, int column) {
            return Theme.oneLine(
                    column == 0 ? rows.get(row).name() : rows.get(row).value());
        }
    }

    private final class CellRenderer extends DefaultTableCellRenderer {
        private static final long serialVersionUID = 1;

        @Override
        public Component getTableCellRendererComponent(
                JTable table, Object text, boolean picked, boolean focused, int index, int column) {
            super.getTableCellRendererComponent(table, text, false, false, index, column);
            FieldRow row = rows.get(index);
            boolean folds = column == 0 && row.hasParts();
            int indent = column == 0 ? (row.depth() + (folds ? 0 : 1)) * InspectorGrid.INDENT : 0;
            setIcon(!folds ? null : unfolded.contains(row.path()) ? InspectorIcon.UNFOLDED : InspectorIcon.FOLDED);
            setIconTextGap(InspectorGrid.INDENT - InspectorIcon.SIDE);
            setBorder(BorderFactory.createEmptyBorder(0, 2 + indent, 0, 2));
            setToolTipText(Theme.oneLine(row.name() + " = " + row.value()));
            return this;
        }
    }
}
