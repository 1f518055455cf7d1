package dev.molt.internal.editor.window;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.StockScripts;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JSeparator;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one actor's inspector. They are built once for a structure of widgets ({@link #shapeOf}), and then
 * updated as the values change.
 */
final class InspectorRows {
    private static final int WIDEST_LABEL = 120;

    /** The keys in a widget's JSON whose values can change without the widget's row having to be rebuilt. */
    private static final List<String> VALUES = List.of("value", "target", "overridden", "folded", "parked", "name");

    private final AsyncCommands asyncCommands;
    private final InspectorGrid grid;
    private final Folds folds;
    private final PrefabControls prefabs;
    private final ControlFactory controls;
    private final PrivateFieldsFeed privateFields;
    private final ItemControls items;
    private final List<Consumer<JsonNode>> updates = new ArrayList<>();
    private final List<JButton> keepButtons = new ArrayList<>();
    private boolean isInstance;

    InspectorRows(
            AsyncCommands asyncCommands,
            InspectorGrid grid,
            Folds folds,
            PrefabControls prefabs,
            ControlFactory controls,
            PrivateFieldsFeed privateFields) {
        this.asyncCommands = asyncCommands;
        this.grid = grid;
        this.folds = folds;
        this.prefabs = prefabs;
        this.controls = controls;
        this.privateFields = privateFields;
        items = new ItemControls(asyncCommands, folds);
    }

    /**
     * Returns an inspection's structure: its JSON without the values. While this stays equal, the rows need only new
     * values, and are not rebuilt.
     */
    static JsonNode shapeOf(JsonNode part) {
        if (part.isArray()) {
            return Json.array()
                    .addAll(part.valueStream().map(InspectorRows::shapeOf).toList());
        }
        if (!part.isObject() || part.path("kind").asText().equals("label")) {
            return part.isObject() ? part.path("kind") : part;
        }
        ObjectNode shape = Json.object()
                .put("isNull", part.path("value").isNull() && (ItemControls.covers(part) || part.has("min")));
        part.propertyStream()
                .filter(member -> !VALUES.contains(member.getKey()))
                .forEach(member -> shape.set(member.getKey(), shapeOf(member.getValue())));
        return shape;
    }

    void show(JsonNode panel, boolean inPlay) {
        prefabs.setInPlay(inPlay);
        keepButtons.forEach(button -> button.setVisible(inPlay));
        updates.forEach(update -> update.accept(panel));
    }

    void add(JsonNode panel) {
        updates.clear();
        keepButtons.clear();
        isInstance = panel.has("prefab");
        String actor = "#" + panel.path("id").asInt();
        grid.addWide(Theme.heading("Actor " + actor), 0);
        if (isInstance) {
            updates.add(prefabs.addHead(panel));
        }
        addWidgets(panel, "/widgets", "");
        for (int i = 0; i < panel.path("components").size(); i++) {
            addComponent(panel, "/components/" + i, actor);
        }
        for (int i = 0; i < panel.path("removed").size(); i++) {
            String script = panel.path("removed").path(i).asText();
            JLabel title = Theme.dimLabel(script + " (removed)");
            grid.addWide(new JSeparator(), Theme.GAP);
            grid.addWide(Theme.beside(title, marks(actor + "." + Printable.name(script), title, "/removed/" + i)), 0);
        }
        grid.addWide(new JSeparator(), Theme.GAP);
        JButton attach = Theme.button("Attach script…", () -> {});
        attach.addActionListener(event -> asyncCommands.ask(
                Command.Simple.LIST_SCRIPTS, scripts -> offerScripts(scripts.result(), actor, attach)));
        grid.addWide(attach, Theme.GAP);
    }

    private void addComponent(JsonNode panel, String at, String actor) {
        JsonNode component = panel.at(at);
        String script = Printable.name(component.path("script").asText());
        JLabel title = Theme.heading(component.path("title").asText() + (component.has("added") ? " (added)" : ""));
        JButton detach = Theme.tool(
                "Remove",
                "Detach this script",
                () -> asyncCommands.run(
                        new WorldEdit.Detach(actor, component.path("script").asText())));
        JPanel header = Theme.beside(title, detach, marks(actor + "." + script, title, at));
        grid.addWide(new JSeparator(), Theme.GAP);
        grid.addWide(header, 0);
        if (component.has("enabled")) {
            addRow(panel, at + "/enabled", 0, null);
        }
        addWidgets(panel, at + "/widgets", actor + "." + script);
        grid.addWide(privateFields.viewOf(component.path("script").asText()), 2);
    }

    private void offerScripts(JsonNode scripts, String actor, JComponent below) {
        JPopupMenu menu = new JPopupMenu();
        Consumer<String> offer =
                name -> menu.add(Theme.menuItem(name, () -> asyncCommands.run(new WorldEdit.Attach(actor, name))));
        scripts.findValuesAsText("name").forEach(offer);
        if (scripts.isEmpty()) {
            menu.add("There are no scripts yet").setEnabled(false);
        }
        menu.addSeparator();
        StockScripts.NAMES.forEach(offer);
        if (below.isShowing()) {
            menu.show(below, 0, below.getHeight());
        }
    }

    private void addWidgets(JsonNode panel, String list, String component) {
        for (int i = 0; i < panel.at(list).size(); i++) {
            String at = list + "/" + i;
            String label = panel.at(at).path("label").asText();
            switch (panel.at(at).path("kind").asText()) {
                case "label" -> {
                    JLabel text = Theme.dimLabel(label);
                    follow(
                            at,
                            now -> text.setText(Theme.oneLine(now.path("label").asText())));
                    grid.addWide(text, 0);
                }
                case "button" ->
                    grid.addWide(
                            Theme.button(label, () -> asyncCommands.run(new WorldEdit.Click(component, label))), 0);
                default -> addRow(panel, at, 0, null);
            }
        }
    }

    /**
     * Adds the row of the widget at the JSON pointer {@code at} in {@code panel}, and the rows of its children. For an
     * item of a list, set or map, {@code itemTools} holds the buttons that remove or move it. Otherwise it is null.
     */
    private void addRow(JsonNode panel, String at, int depth, @Nullable JComponent itemTools) {
        JsonNode widget = panel.at(at);
        JLabel label = label(widget, depth);
        ControlFactory.Control control =
                ItemControls.covers(widget) ? items.head(widget, itemTools != null) : controls.of(widget);
        follow(at, control.show());
        grid.addRow(
                label,
                itemTools == null ? control.view() : Theme.beside(control.view(), itemTools),
                depth == 0 ? propertyTools(widget.path("field").asText(), label, at) : null);
        if (control.view() instanceof AssetControl asset) {
            grid.addWide(asset.problem(), 0);
        }
        if (widget.has("first") && widget.has("children")) {
            JLabel page = label(Json.object().put("label", "page"), depth + 1);
            page.setForeground(Theme.DIM);
            grid.addRow(page, items.pager(widget), null);
        }
        for (int i = 0; i < widget.path("children").size(); i++) {
            addRow(panel, at + "/children/" + i, depth + 1, widget.has("size") ? items.tools(widget, i) : null);
        }
    }

    private JComponent propertyTools(String field, JLabel label, String at) {
        Box tools = Box.createHorizontalBox();
        if (!field.isEmpty() && !field.matches("#\\d+\\.parent")) {
            JButton keep = Theme.tool(
                    "Keep", "Keep this value when play stops", () -> asyncCommands.run(new Command.Keep(field)));
            keep.setName(field + " keep");
            keep.setForeground(Theme.ACCENT);
            keepButtons.add(keep);
            tools.add(keep);
            tools.add(marks(field, label, at));
        }
        return tools;
    }

    private JComponent marks(String field, JLabel label, String at) {
        if (!isInstance) {
            return Box.createHorizontalBox();
        }
        ControlFactory.Control marks = prefabs.marks(field, label);
        follow(at, marks.show());
        return marks.view();
    }

    private JLabel label(JsonNode widget, int depth) {
        String field = widget.path("field").asText();
        JLabel label =
                Theme.label(widget.path(widget.has("key") ? "key" : "label").asText());
        label.setName(field + " label");
        label.setToolTipText(field.isEmpty() ? null : Theme.oneLine(field));
        // An asset's control has two lines, and the label belongs beside the first.
        boolean isAsset = widget.has("asset");
        label.setVerticalAlignment(isAsset ? SwingConstants.TOP : SwingConstants.CENTER);
        label.setBorder(BorderFactory.createEmptyBorder(isAsset ? 3 : 0, depth * InspectorGrid.INDENT, 0, Theme.GAP));
        if (widget.has("children") || widget.has("folded")) {
            label.setIcon(widget.has("folded") ? InspectorIcon.FOLDED : InspectorIcon.UNFOLDED);
            label.setIconTextGap(2);
            label.addMouseListener(new MouseAdapter() {
                @Override
                public void mousePressed(MouseEvent event) {
                    if (SwingUtilities.isLeftMouseButton(event)) {
                        folds.toggle(widget);
                    }
                }
            });
        }
        if (widget.has("nullable")) {
            JPopupMenu menu = new JPopupMenu();
            menu.add(Theme.menuItem("Set to none", () -> asyncCommands.set(field, NullNode.getInstance())));
            label.setComponentPopupMenu(menu);
        }
        // Measure the label in bold, so that it still fits when a prefab override makes it bold.
        Font usual = label.getFont();
        label.setFont(usual.deriveFont(Font.BOLD));
        Dimension size = label.getPreferredSize();
        label.setFont(usual);
        label.setPreferredSize(new Dimension(Math.min(WIDEST_LABEL, size.width), size.height));
        label.setMinimumSize(label.getPreferredSize());
        return label;
    }

    private void follow(String at, Consumer<JsonNode> show) {
        JsonPointer pointer = JsonPointer.compile(at);
        updates.add(panel -> show.accept(panel.at(pointer)));
    }
}
