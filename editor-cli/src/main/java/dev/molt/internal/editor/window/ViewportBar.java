package dev.molt.internal.editor.window;

import static java.util.Objects.requireNonNull;

import java.awt.Insets;
import java.awt.event.KeyEvent;
import java.util.EnumMap;
import java.util.Map;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.ButtonGroup;
import javax.swing.JLabel;
import javax.swing.JSpinner;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.JToolBar;
import javax.swing.SpinnerNumberModel;

/** The bar above the viewport, which holds the choice of tool and the grid's settings. */
final class ViewportBar extends JToolBar {
    private static final long serialVersionUID = 1;

    private final SnapGrid grid = new SnapGrid();
    private final Map<Tool, JToggleButton> buttons = new EnumMap<>(Tool.class);
    private final JLabel count = Theme.label("");
    private Tool tool = Tool.MOVE;
    private Runnable onChange = () -> {};

    ViewportBar(ActorSelection selection) {
        setBorder(BorderFactory.createEmptyBorder(2, 4, 2, Theme.GAP));
        ButtonGroup group = new ButtonGroup();
        for (Tool each : Tool.values()) {
            JToggleButton button =
                    toggle(each.label, each.label + " the selection (" + KeyEvent.getKeyText(each.key) + ")");
            button.setSelected(each == tool);
            button.addActionListener(event -> choose(each));
            group.add(button);
            buttons.put(each, button);
        }
        addSeparator();
        JToggleButton snap = toggle("Grid", "Show the grid, and snap to it");
        snap.addActionListener(event -> {
            grid.setOn(snap.isSelected());
            onChange.run();
        });
        SpinnerNumberModel sizes = new SpinnerNumberModel(grid.size(), 0.01, 100_000, 1);
        sizes.addChangeListener(event -> {
            grid.setSize(sizes.getNumber().doubleValue());
            onChange.run();
        });
        JSpinner size = new JSpinner(sizes);
        JTextField field = ((JSpinner.DefaultEditor) size.getEditor()).getTextField();
        field.setName("grid size");
        field.setColumns(3);
        size.setToolTipText("The grid's size, in world units");
        size.setMaximumSize(size.getPreferredSize());
        add(Box.createHorizontalStrut(4));
        add(size);
        add(Box.createHorizontalGlue());
        count.setForeground(Theme.DIM);
        add(count);
        selection.listen(
                () -> count.setText(selection.ids().size() > 1 ? selection.ids().size() + " selected" : ""));
    }

    SnapGrid grid() {
        return grid;
    }

    Tool tool() {
        return tool;
    }

    void choose(Tool wanted) {
        tool = wanted;
        requireNonNull(buttons.get(wanted)).setSelected(true);
        onChange.run();
    }

    void onChange(Runnable listener) {
        onChange = listener;
    }

    private JToggleButton toggle(String text, String tip) {
        JToggleButton button = new JToggleButton(text);
        button.setToolTipText(tip);
        button.setFocusable(false);
        button.setMargin(new Insets(3, Theme.GAP, 3, Theme.GAP));
        add(button);
        return button;
    }
}
