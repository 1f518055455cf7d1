package dev.molt.internal.editor.window;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.Scrollable;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/**
 * Lays out the inspector's rows in three columns: label, control and buttons. It also draws the bars in the margin that
 * mark prefab overrides.
 */
class InspectorGrid extends JPanel implements Scrollable {
    static final int INDENT = 14;

    private static final long serialVersionUID = 1;
    private static final int BAR_WIDTH = 3;

    private final Set<JComponent> barred = new HashSet<>();
    private int row;

    InspectorGrid() {
        super(new GridBagLayout());
        setBorder(BorderFactory.createEmptyBorder(Theme.GAP, Theme.GAP + 2, Theme.GAP, Theme.GAP + 2));
    }

    /**
     * Replaces all rows by those that {@code fill} adds. The keyboard focus moves to the new control with the same name
     * as the focused one.
     */
    final void refill(Runnable fill) {
        Component focused =
                KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
        String name = focused != null && isAncestorOf(focused) ? focused.getName() : null;
        removeAll();
        barred.clear();
        row = 0;
        fill.run();
        GridBagConstraints rest = cell(0, 3, 0);
        rest.weighty = 1;
        add(Box.createGlue(), rest);
        revalidate();
        repaint();
        if (name != null) {
            within(this).filter(part -> name.equals(part.getName())).forEach(Component::requestFocusInWindow);
        }
    }

    /** Adds a row. If {@code tools} is null, the control spans the last two columns. */
    final void addRow(JComponent label, JComponent control, @Nullable JComponent tools) {
        GridBagConstraints labelCell = cell(0, 1, 0);
        labelCell.fill = GridBagConstraints.BOTH;
        add(label, labelCell);
        add(control, cell(1, tools == null ? 2 : 1, 0));
        if (tools != null) {
            add(tools, cell(2, 1, 0));
        }
        row++;
    }

    final void addWide(JComponent part, int spaceAbove) {
        add(part, cell(0, 3, spaceAbove));
        row++;
    }

    /** Shows or hides the coloured bar that marks a prefab override, in the margin beside that Swing component. */
    final void setBar(JComponent part, boolean shown) {
        if (shown ? barred.add(part) : barred.remove(part)) {
            repaint();
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        graphics.setColor(Theme.ACCENT);
        for (JComponent part : barred) {
            Rectangle bounds = SwingUtilities.convertRectangle(part.getParent(), part.getBounds(), this);
            graphics.fillRect(2, bounds.y, BAR_WIDTH, bounds.height);
        }
    }

    private static Stream<Component> within(Component part) {
        return part instanceof Container parent
                ? Stream.concat(
                        Stream.of(part), Stream.of(parent.getComponents()).flatMap(InspectorGrid::within))
                : Stream.of(part);
    }

    private GridBagConstraints cell(int column, int span, int spaceAbove) {
        GridBagConstraints cell = new GridBagConstraints();
        cell.gridx = column;
        cell.gridy = row;
        cell.gridwidth = span;
        cell.weightx = column == 1 && span == 1 || span == 3 ? 1 : 0;
        cell.anchor = GridBagConstraints.WEST;
        cell.fill = GridBagConstraints.HORIZONTAL;
        cell.insets = new Insets(2 + spaceAbove, 0, 2, 0);

        return cell;
    }

    @Override
    public Dimension getPreferredScrollableViewportSize() {
        return getPreferredSize();
    }

    @Override
    public int getScrollableUnitIncrement(Rectangle visible, int orientation, int direction) {
        return 2 * INDENT;
    }

    @Override
    public int getScrollableBlockIncrement(Rectangle visible, int orientation, int direction) {
        return visible.height;
    }

    @Override
    public boolean getScrollableTracksViewportWidth() {
        return true;
    }

    @Override
    public boolean getScrollableTracksViewportHeight() {
        return false;
    }
}
