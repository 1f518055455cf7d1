package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.awt.event.KeyEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.swing.BorderFactory;
import javax.swing.JTree;
import javax.swing.KeyStroke;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreePath;
import javax.swing.tree.TreeSelectionModel;

/** The actors, under their parents. */
final class ActorTree extends JTree {
    private static final long serialVersionUID = 1;

    private record Item(int id, String name) {
        @Override
        public String toString() {
            return Theme.oneLine(name);
        }
    }

    private final Selection selection;
    private final Map<Integer, DefaultMutableTreeNode> nodes = new HashMap<>();
    private JsonNode listed = NullNode.getInstance();
    private boolean rebuilding;

    ActorTree(AsyncCommands asyncCommands, Selection selection) {
        super(new DefaultMutableTreeNode());
        this.selection = selection;
        setName("actors");
        setRootVisible(false);
        setShowsRootHandles(true);
        setBorder(BorderFactory.createEmptyBorder(Theme.GAP / 2, Theme.GAP / 2, Theme.GAP / 2, Theme.GAP / 2));
        setCellRenderer(Theme.plain(new DefaultTreeCellRenderer()));
        getSelectionModel().setSelectionMode(TreeSelectionModel.SINGLE_TREE_SELECTION);
        addTreeSelectionListener(event -> {
            if (!rebuilding
                    && getLastSelectedPathComponent() instanceof DefaultMutableTreeNode node
                    && node.getUserObject() instanceof Item item) {
                selection.set(item.id);
            }
        });
        registerKeyboardAction(
                event -> selection.word().ifPresent(actor -> asyncCommands.run("destroy", actor)),
                KeyStroke.getKeyStroke(KeyEvent.VK_DELETE, 0),
                WHEN_FOCUSED);
        selection.listen(this::showSelection);
        asyncCommands.poll("ls", reply -> {
            if (reply.ok() && !reply.result().equals(listed)) {
                rebuild(reply.result());
            }
        });
    }

    /** Parents come before their children in the list. */
    private void rebuild(JsonNode actors) {
        listed = actors;
        List<Integer> open = nodes.entrySet().stream()
                .filter(entry -> isExpanded(pathTo(entry.getValue())))
                .map(Map.Entry::getKey)
                .toList();
        boolean selectedWasThere = nodes.containsKey(selection.id());
        DefaultMutableTreeNode root = new DefaultMutableTreeNode();
        nodes.clear();
        for (JsonNode actor : actors) {
            DefaultMutableTreeNode node = new DefaultMutableTreeNode(
                    new Item(actor.path("id").asInt(), actor.path("name").asText()));
            nodes.put(actor.path("id").asInt(), node);
            nodes.getOrDefault(actor.path("parent").asInt(Selection.NONE), root).add(node);
        }
        rebuilding = true;
        setModel(new DefaultTreeModel(root));
        open.stream().map(nodes::get).filter(Objects::nonNull).forEach(node -> expandPath(pathTo(node)));
        rebuilding = false;
        if (selectedWasThere && !nodes.containsKey(selection.id())) {
            selection.set(Selection.NONE);
        }
        showSelection();
    }

    private void showSelection() {
        DefaultMutableTreeNode node = nodes.get(selection.id());
        setSelectionPath(node == null ? null : pathTo(node));
        scrollPathToVisible(getSelectionPath());
    }

    private static TreePath pathTo(DefaultMutableTreeNode node) {
        return new TreePath(node.getPath());
    }
}
