package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.control.command.ActorRow;
import java.awt.Component;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JTree;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreePath;
import org.jspecify.annotations.Nullable;

/**
 * The tree of actors. It keeps its highlighted rows and the {@link ActorSelection} in sync, and lets the user rename an
 * actor in its row.
 */
final class ActorTree extends JTree {
    private static final long serialVersionUID = 1;

    private final AsyncCommands asyncCommands;
    private final ActorSelection selection;
    private final Map<Integer, DefaultMutableTreeNode> nodes = new HashMap<>();

    /** The latest list of actors from the engine, in which parents come before their children. */
    private List<ActorRow> rows = List.of();

    /** The ids of the actors that are expanded in the tree while there is no filter. */
    private List<Integer> open = List.of();

    private String filter = "";

    /**
     * True while the selection is being copied from the tree to the {@link ActorSelection}, or the other way round. It
     * keeps the listener that this triggers from copying the selection back.
     */
    private boolean syncing;

    ActorTree(AsyncCommands asyncCommands, ActorSelection selection) {
        super(new DefaultMutableTreeNode());
        this.asyncCommands = asyncCommands;
        this.selection = selection;
        setName("actors");
        setRootVisible(false);
        setShowsRootHandles(true);
        setEditable(true);
        setInvokesStopCellEditing(true);
        setBorder(BorderFactory.createEmptyBorder(Theme.GAP / 2, Theme.GAP / 2, Theme.GAP / 2, Theme.GAP / 2));
        setCellRenderer(Theme.plain(new RowRenderer()));
        addTreeSelectionListener(event -> sync(this::takeSelection));
        selection.listen(() -> sync(() -> {
            showSelection();
            scrollPathToVisible(pathTo(selection.id()));
        }));
    }

    /** Returns the actor at that tree path. It is null for no path, and for the tree's invisible root. */
    static @Nullable ActorRow rowAt(@Nullable TreePath path) {
        return path == null ? null : rowOf(path.getLastPathComponent());
    }

    /**
     * Shows a new list of actors. The list is ignored while the user is renaming one, as a new tree model would cancel
     * that edit. A later event delivers the list again.
     */
    void list(List<ActorRow> actors) {
        if (!actors.equals(rows) && !isEditing()) {
            Set<Integer> gone = rows.stream().map(ActorRow::id).collect(Collectors.toCollection(HashSet::new));
            actors.forEach(row -> gone.remove(row.id()));
            rows = actors;
            // Deselect only the actors that have left the list. A new actor may be selected before it is first listed.
            selection.retain(id -> !gone.contains(id));
            rebuild(filter);
        }
    }

    void setFilter(String text) {
        rebuild(text.strip());
    }

    void rename() {
        TreePath path = pathTo(selection.id());
        if (path != null) {
            startEditingAtPath(path);
        }
    }

    private void rebuild(String newFilter) {
        if (filter.isEmpty()) {
            open = nodes.keySet().stream().filter(id -> isExpanded(pathTo(id))).toList();
        }
        filter = newFilter;
        boolean selectedWasThere = nodes.containsKey(selection.id());
        DefaultMutableTreeNode root = new DefaultMutableTreeNode();
        Set<Integer> shown = shownActors();
        nodes.clear();
        for (ActorRow row : rows) {
            if (shown.contains(row.id())) {
                DefaultMutableTreeNode node = new DefaultMutableTreeNode(row);
                nodes.put(row.id(), node);
                nodes.getOrDefault(row.parent(), root).add(node);
            }
        }
        sync(() -> {
            setModel(new RenamingModel(root));
            (filter.isEmpty() ? open : shown).forEach(id -> expandPath(pathTo(id)));
            showSelection();
            if (!selectedWasThere) {
                scrollPathToVisible(pathTo(selection.id()));
            }
        });
    }

    /** Returns the ids of the actors that match the filter, and of their ancestors. */
    private Set<Integer> shownActors() {
        Set<Integer> shown = new HashSet<>();
        for (int i = rows.size() - 1; i >= 0; i--) {
            ActorRow row = rows.get(i);
            if (filter.isEmpty() || shown.contains(row.id()) || row.matches(filter)) {
                shown.add(row.id());
                Optional.ofNullable(row.parent()).ifPresent(shown::add);
            }
        }
        return shown;
    }

    private void showSelection() {
        setSelectionPaths(selection.ids().stream()
                .map(this::pathTo)
                .filter(Objects::nonNull)
                .toArray(TreePath[]::new));
    }

    private void takeSelection() {
        selection.set(Stream.ofNullable(getSelectionPaths())
                .flatMap(Stream::of)
                .flatMap(path -> Stream.ofNullable(rowAt(path)))
                .map(ActorRow::id)
                .toList());
    }

    private void sync(Runnable work) {
        if (!syncing) {
            syncing = true;
            try {
                work.run();
            } finally {
                syncing = false;
            }
        }
    }

    private @Nullable TreePath pathTo(int actor) {
        DefaultMutableTreeNode node = nodes.get(actor);
        return node == null ? null : new TreePath(node.getPath());
    }

    private static @Nullable ActorRow rowOf(Object node) {
        return ((DefaultMutableTreeNode) node).getUserObject() instanceof ActorRow row ? row : null;
    }

    /**
     * A tree model that turns an edited name into a command. The row changes only when the engine lists the new name.
     */
    private final class RenamingModel extends DefaultTreeModel {
        private static final long serialVersionUID = 1;

        RenamingModel(DefaultMutableTreeNode root) {
            super(root);
        }

        @Override
        public void valueForPathChanged(TreePath path, Object typed) {
            ActorRow row = rowAt(path);
            String name = typed.toString();
            if (row != null && !name.isBlank() && !name.equals(row.toString())) {
                asyncCommands.set("#" + row.id() + ".name", TextNode.valueOf(name.strip()));
            }
        }
    }

    private static final class RowRenderer extends DefaultTreeCellRenderer {
        private static final long serialVersionUID = 1;

        @Override
        public Component getTreeCellRendererComponent(
                JTree tree, Object node, boolean picked, boolean expanded, boolean leaf, int index, boolean focused) {
            super.getTreeCellRendererComponent(tree, node, picked, expanded, leaf, index, focused);
            ActorRow row = rowOf(node);
            if (row != null) {
                setIcon(ActorIcon.of(row));
                if (!picked && !row.prefab().isEmpty()) {
                    setForeground(ActorIcon.PREFAB);
                }
            }
            return this;
        }
    }
}
