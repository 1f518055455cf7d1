package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.control.command.NewValue;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.report.Wording;
import java.awt.Dimension;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPopupMenu;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;

/** The controls that change what a list, set, map or object holds, and that turn the pages of a long list. */
record ItemControls(AsyncCommands asyncCommands, Folds folds) {
    /** Whether this class makes the widget's control. It does for a list, an object, and a vector that is null. */
    static boolean covers(JsonNode widget) {
        String kind = widget.path("kind").asText();
        return kind.equals("list")
                || kind.equals("object")
                || kind.equals("vector") && widget.path("value").isNull();
    }

    /**
     * Makes the control for the header row of a list or object. {@code isItem} says that the list or object is itself
     * an item of a container. It then gets no button to set it to null, as its row already has a button to remove it.
     */
    ControlFactory.Control head(JsonNode widget, boolean isItem) {
        String field = widget.path("field").asText();
        JLabel summary = Theme.dimLabel("none");
        summary.setPreferredSize(new Dimension(20, summary.getPreferredSize().height));
        summary.setMinimumSize(summary.getPreferredSize());
        if (widget.path("value").isNull()) {
            JButton create = Theme.tool("Create", "Fill it with an empty list or a default value", () -> {
                folds.unfold(field);
                run(new WorldEdit.AddItem(field, null));
            });
            create.setName(field + " create");
            return new ControlFactory.Control(Theme.beside(summary, create), now -> {});
        }
        Box tools = Box.createHorizontalBox();
        if (widget.has("size")) {
            tools.add(Theme.iconTool(InspectorIcon.ADD, field + " add", "Add an item", () -> add(widget, tools)));
        }
        if (!isItem) {
            tools.add(Theme.iconTool(
                    InspectorIcon.CLEAR,
                    field + " clear",
                    "Set it to none",
                    () -> run(new WorldEdit.SetField(field, new NewValue.Exact(NullNode.getInstance())))));
        }
        return new ControlFactory.Control(
                Theme.beside(summary, tools),
                now -> summary.setText(
                        now.has("size")
                                ? Wording.count(now.path("size").asInt(), "item")
                                : Theme.oneLine(now.path("folded").asText())));
    }

    /** Makes the buttons at the end of an item's row: remove and, if the list can be reordered, move up and down. */
    JComponent tools(JsonNode list, int row) {
        String field = list.path("children").path(row).path("field").asText();
        int index = list.path("first").asInt() + row;
        Box tools = Box.createHorizontalBox();
        if (list.path("movable").asBoolean()) {
            tools.add(mover(list, InspectorIcon.UP, "up", index, index - 1));
            tools.add(mover(list, InspectorIcon.DOWN, "down", index, index + 1));
        }
        tools.add(Theme.iconTool(
                InspectorIcon.REMOVE,
                field + " remove",
                "Remove this item",
                () -> run(new WorldEdit.RemoveItem(field))));
        return tools;
    }

    JComponent pager(JsonNode list) {
        String field = list.path("field").asText();
        int first = list.path("first").asInt();
        int size = list.path("size").asInt();
        int pageSize = list.path("pageSize").asInt();
        JSpinner page = new JSpinner(new SpinnerNumberModel(first / pageSize + 1, 1, (size - 1) / pageSize + 1, 1));
        page.setName(field + " page");
        page.addChangeListener(event -> folds.turnTo(field, ((Integer) page.getValue() - 1) * pageSize));
        return Theme.beside(page, Theme.dimLabel("of " + ((size - 1) / pageSize + 1)));
    }

    private JButton mover(JsonNode list, InspectorIcon icon, String direction, int from, int to) {
        String field = list.path("field").asText();
        String item = field + "[" + from + "]";
        JButton button = Theme.iconTool(icon, item + " " + direction, "Move this item " + direction, () -> {
            folds.swap(item, field + "[" + to + "]");
            run(new WorldEdit.MoveItem(item, String.valueOf(to)));
            reveal(list, to);
        });
        button.setEnabled(to >= 0 && to < list.path("size").asInt());
        return button;
    }

    private void add(JsonNode list, JComponent anchor) {
        String field = list.path("field").asText();
        int size = list.path("size").asInt();
        JsonNode asks = list.path("asks");
        Consumer<JsonNode> addKey = key -> {
            run(new WorldEdit.AddItem(field, new NewValue.Exact(key)));
            reveal(list, size);
        };
        if (asks.isMissingNode()) {
            run(new WorldEdit.AddItem(field, null));
            folds.unfold(field + "[" + size + "]");
            reveal(list, size);
        } else if (asks.path("kind").asText().equals("reference")) {
            ActorPicker.open(asyncCommands, anchor, field, false, addKey);
        } else if (asks.has("options")) {
            List<String> taken = list.path("children")
                    .valueStream()
                    .map(entry -> entry.path("key").asText())
                    .toList();
            JPopupMenu menu = new JPopupMenu();
            for (JsonNode option : asks.path("options")) {
                menu.add(Theme.menuItem(option.asText(), () -> addKey.accept(option)))
                        .setEnabled(!taken.contains(option.asText()));
            }
            menu.show(anchor, 0, anchor.getHeight());
        } else {
            KeyDialog.ask(anchor, asks.path("example")).ifPresent(addKey);
        }
    }

    /** Unfolds the list in the inspector, and turns to the page that contains the item at {@code index}. */
    private void reveal(JsonNode list, int index) {
        String field = list.path("field").asText();
        int pageSize = list.path("pageSize").asInt();
        if (index >= pageSize || list.has("first")) {
            folds.turnTo(field, index / pageSize * pageSize);
        } else {
            folds.unfold(field);
        }
    }

    private void run(WorldEdit edit) {
        TextEntry.commitTyping();
        asyncCommands.run(edit);
    }
}
