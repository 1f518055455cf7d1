package dev.molt.internal.editor.window;

import java.awt.BorderLayout;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.swing.BorderFactory;
import javax.swing.DropMode;
import javax.swing.JComponent;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;

/** The actor tree, with its filter, its menu and its keys. */
final class ActorsPanel extends JPanel {
    private static final long serialVersionUID = 1;

    private final ActorTree tree;
    private final JPopupMenu menu = new JPopupMenu();
    private final List<JMenuItem> needingSelection = new ArrayList<>();

    /**
     * Creates the panel. It asks for no list of actors while {@code dragging} is true, as listing is slow in a large
     * world, and a drag in the viewport changes nothing that the tree shows.
     */
    ActorsPanel(AsyncCommands asyncCommands, ActorSelection selection, ActorActions actions, BooleanSupplier dragging) {
        super(new BorderLayout());
        tree = new ActorTree(asyncCommands, selection);
        tree.setDragEnabled(true);
        tree.setDropMode(DropMode.ON_OR_INSERT);
        tree.setTransferHandler(new ReparentDrop(actions));
        add(filterField(), BorderLayout.NORTH);
        add(Theme.scrolling(tree));
        fillMenu(actions);
        tree.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                offerMenu(event);
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                offerMenu(event);
            }
        });
        asyncCommands.events().onActors(() -> !dragging.getAsBoolean(), tree::list);
    }

    private JComponent filterField() {
        JTextField field = new JTextField();
        field.setName("filter");
        field.putClientProperty("JTextField.placeholderText", "Filter actors");
        field.putClientProperty("JTextField.showClearButton", true);
        field.registerKeyboardAction(
                event -> field.setText(""), KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0), WHEN_FOCUSED);
        Theme.onTextChange(field, () -> tree.setFilter(field.getText()));
        JPanel frame = new JPanel(new BorderLayout());
        frame.setBorder(BorderFactory.createEmptyBorder(3, 4, 3, 4));
        frame.add(field);
        return frame;
    }

    private void fillMenu(ActorActions actions) {
        int ctrl = Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx();
        needingSelection.add(item("Rename", KeyStroke.getKeyStroke(KeyEvent.VK_F2, 0), tree::rename));
        needingSelection.add(item("Duplicate", KeyStroke.getKeyStroke(KeyEvent.VK_D, ctrl), actions::duplicate));
        needingSelection.add(item("Delete", KeyStroke.getKeyStroke(KeyEvent.VK_DELETE, 0), actions::delete));
        menu.addSeparator();
        needingSelection.add(item("Cut", KeyStroke.getKeyStroke(KeyEvent.VK_X, ctrl), actions::cut));
        needingSelection.add(item("Copy", KeyStroke.getKeyStroke(KeyEvent.VK_C, ctrl), actions::copy));
        item("Paste", KeyStroke.getKeyStroke(KeyEvent.VK_V, ctrl), actions::paste);
        menu.addSeparator();
        needingSelection.add(item("Move to the top level", null, () -> actions.reparent(ActorSelection.NONE)));
        needingSelection.add(item("Make prefab…", null, () -> actions.makePrefab(getRootPane())));
    }

    private JMenuItem item(String text, @Nullable KeyStroke key, Runnable work) {
        JMenuItem item = menu.add(text);
        item.addActionListener(event -> work.run());
        if (key != null) {
            item.setAccelerator(key);
            tree.registerKeyboardAction(event -> work.run(), key, WHEN_FOCUSED);
        }
        return item;
    }

    private void offerMenu(MouseEvent event) {
        if (event.isPopupTrigger()) {
            int row = tree.getClosestRowForLocation(event.getX(), event.getY());
            Rectangle bounds = tree.getRowBounds(row);
            if (bounds != null && event.getY() < bounds.getMaxY() && !tree.isRowSelected(row)) {
                tree.setSelectionRow(row);
            }
            needingSelection.forEach(item -> item.setEnabled(!tree.isSelectionEmpty()));
            tree.requestFocusInWindow();
            menu.show(tree, event.getX(), event.getY());
        }
    }
}
