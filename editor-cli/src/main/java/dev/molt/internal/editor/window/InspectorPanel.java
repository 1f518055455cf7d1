package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JSeparator;
import javax.swing.Scrollable;

/** Shows what {@code inspect} says of the selected actor. Rows are made anew only when their shape changes. */
final class InspectorPanel extends JPanel implements Scrollable {
    private static final long serialVersionUID = 1;
    private static final int INDENT = 12;
    private static final int WIDEST_LABEL = 110;

    private final AsyncCommands asyncCommands;
    private final Controls controls;
    private final List<Consumer<JsonNode>> updates = new ArrayList<>();
    private final List<JButton> keepButtons = new ArrayList<>();
    private String shape = "";
    private boolean inPlay;
    private int row;

    InspectorPanel(AsyncCommands asyncCommands, Selection selection) {
        super(new GridBagLayout());
        this.asyncCommands = asyncCommands;
        controls = new Controls(asyncCommands);
        setBorder(BorderFactory.createEmptyBorder(Theme.GAP, Theme.GAP + 2, Theme.GAP, Theme.GAP + 2));
        Runnable showHint = () -> showMessage("Select an actor to inspect it.");
        showHint.run();
        selection.listen(() -> {
            if (selection.id() == Selection.NONE) {
                showHint.run();
            }
            asyncCommands.pollSoon();
        });
        asyncCommands.poll(() -> selection.word().map(actor -> List.of("inspect", actor)), reply -> {
            if (reply.ok() && reply.result().path("id").asInt() == selection.id()) {
                show(reply.result());
            } else if (!reply.ok() && selection.id() != Selection.NONE) {
                showMessage(reply.text());
            }
        });
    }

    void setInPlay(boolean playing) {
        inPlay = playing;
        keepButtons.forEach(button -> button.setVisible(playing));
    }

    private void show(JsonNode panel) {
        List<JsonNode> widgets = Stream.concat(
                        Stream.of(panel), panel.path("components").valueStream())
                .flatMap(section -> section.path("widgets").valueStream())
                .flatMap(InspectorPanel::withChildren)
                .toList();
        String now = panel.path("id")
                + panel.findValuesAsText("title").toString()
                + widgets.stream().map(InspectorPanel::shapeOf).toList();
        if (!now.equals(shape)) {
            rebuild(now, () -> addPanel(panel));
        }
        for (int i = 0; i < widgets.size(); i++) {
            updates.get(i).accept(widgets.get(i));
        }
    }

    private void showMessage(String text) {
        if (!text.equals(shape)) {
            rebuild(text, () -> addWide(Dialogs.paragraph(text), 0));
        }
    }

    private void rebuild(String newShape, Runnable fill) {
        shape = newShape;
        removeAll();
        updates.clear();
        keepButtons.clear();
        row = 0;
        fill.run();
        GridBagConstraints rest = cell(0, 3, 0);
        rest.weighty = 1;
        add(Box.createGlue(), rest);
        revalidate();
        repaint();
    }

    private void addPanel(JsonNode panel) {
        String actor = "#" + panel.path("id").asInt();
        addWide(Theme.heading("Actor " + actor), 0);
        addWidgets(panel.path("widgets"), "", 0);
        for (JsonNode component : panel.path("components")) {
            String script = AsyncCommands.quoted(component.path("script").asText());
            addWide(new JSeparator(), Theme.GAP);
            Box header = Box.createHorizontalBox();
            header.add(Theme.heading(component.path("title").asText()));
            header.add(Box.createHorizontalGlue());
            header.add(Theme.tool("Remove", "Detach this script", () -> asyncCommands.run("detach", actor, script)));
            addWide(header, 0);
            addWidgets(component.path("widgets"), actor + "." + script, 0);
        }
        addWide(new JSeparator(), Theme.GAP);
        JButton attach = Theme.button("Attach script…", () -> {});
        attach.addActionListener(
                event -> asyncCommands.ask(scripts -> offerScripts(scripts.result(), actor, attach), "scripts"));
        addWide(attach, Theme.GAP);
    }

    private void offerScripts(JsonNode scripts, String actor, JComponent below) {
        JPopupMenu menu = new JPopupMenu();
        for (String name : scripts.findValuesAsText("name")) {
            JMenuItem item = menu.add(name);
            item.setName(name);
            item.addActionListener(event -> asyncCommands.run("attach", actor, name));
        }
        if (scripts.isEmpty()) {
            menu.add("There are no scripts yet").setEnabled(false);
        }
        if (below.isShowing()) {
            menu.show(below, 0, below.getHeight());
        }
    }

    private void addWidgets(JsonNode widgets, String component, int depth) {
        for (JsonNode widget : widgets) {
            String label = widget.path("label").asText();
            String kind = widget.path("kind").asText();
            if (kind.equals("label")) {
                JLabel text = Theme.label(label);
                text.setForeground(Theme.DIM);
                updates.add(now -> text.setText(Theme.oneLine(now.path("label").asText())));
                addWide(text, 0);
            } else if (kind.equals("button")) {
                updates.add(now -> {});
                addWide(
                        Theme.button(label, () -> asyncCommands.run("click", component, AsyncCommands.quoted(label))),
                        0);
            } else {
                addRow(widget, depth);
                addWidgets(widget.path("children"), component, depth + 1);
            }
        }
    }

    private void addRow(JsonNode widget, int depth) {
        JLabel label = Theme.label(widget.path("label").asText());
        label.setBorder(BorderFactory.createEmptyBorder(0, depth * INDENT, 0, Theme.GAP));
        label.setPreferredSize(
                new Dimension(Math.min(WIDEST_LABEL, label.getPreferredSize().width), label.getPreferredSize().height));
        label.setMinimumSize(label.getPreferredSize());
        add(label, cell(0, 1, 0));
        Controls.Control control = controls.of(widget);
        updates.add(control.show());
        add(control.view(), cell(1, 1, 0));
        String field = widget.path("field").asText();
        if (depth == 0 && !field.isEmpty() && !field.matches("#\\d+\\.parent")) {
            JButton keep =
                    Theme.tool("Keep", "Keep this value when play stops", () -> asyncCommands.run("keep", field));
            keep.setName(field + " keep");
            keep.setForeground(Theme.ACCENT);
            keep.setVisible(inPlay);
            keepButtons.add(keep);
            add(keep, cell(2, 1, 0));
        }
        row++;
    }

    private void addWide(JComponent part, int spaceAbove) {
        add(part, cell(0, 3, spaceAbove));
        row++;
    }

    private GridBagConstraints cell(int column, int span, int spaceAbove) {
        return new GridBagConstraints(
                column,
                row,
                span,
                1,
                column == 1 || span > 1 ? 1 : 0,
                0,
                GridBagConstraints.WEST,
                GridBagConstraints.HORIZONTAL,
                new Insets(2 + spaceAbove, 0, 2, 0),
                0,
                0);
    }

    private static Stream<JsonNode> withChildren(JsonNode widget) {
        return Stream.concat(
                Stream.of(widget), widget.path("children").valueStream().flatMap(InspectorPanel::withChildren));
    }

    /** A row's shape is its widget without the value or a label's text, which are updated in place. */
    private static String shapeOf(JsonNode widget) {
        boolean isLabel = widget.path("kind").asText().equals("label");
        return isLabel
                ? ""
                : widget.path("value").isArray()
                        + widget.<ObjectNode>deepCopy()
                                .without(List.of("value", "children"))
                                .properties()
                                .toString();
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
