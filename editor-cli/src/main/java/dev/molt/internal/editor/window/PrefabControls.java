package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.WorldEdit;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.GridLayout;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;

/**
 * The inspector's controls for a prefab instance: the header that names the prefab, and Revert and Apply for each
 * override.
 */
final class PrefabControls {
    private final AsyncCommands asyncCommands;
    private final InspectorGrid grid;
    private final Saving saving;
    private boolean inPlay;

    PrefabControls(AsyncCommands asyncCommands, InspectorGrid grid, Saving saving) {
        this.asyncCommands = asyncCommands;
        this.grid = grid;
        this.saving = saving;
    }

    /** Sets whether a play is under way. The controls reflect it at their next update. */
    void setInPlay(boolean playing) {
        inPlay = playing;
    }

    /**
     * Adds the inspector's header rows for a prefab instance, with the prefab's name and buttons such as "Revert all".
     * Returns the function that updates them from a newer version of {@code panel}, the actor's inspector JSON.
     */
    Consumer<JsonNode> addHead(JsonNode panel) {
        String prefab = panel.path("prefab").asText();
        String root = "#" + panel.path("prefabRoot").asInt();
        JLabel name = Theme.label("Prefab " + prefab);
        name.setName("prefab name");
        name.setForeground(Theme.ACCENT);
        JButton open = Theme.tool("Open", "Edit the prefab itself", () -> open(prefab));
        open.setName("open prefab");
        JButton revert = Theme.tool(
                "Revert all", "Drop every override of this instance", () -> run(new WorldEdit.RevertOverride(root)));
        JButton apply = Theme.tool(
                "Apply all",
                "Move every override of this instance into the prefab",
                () -> run(new Command.ApplyOverride(root)));
        name.setMinimumSize(new Dimension(20, name.getPreferredSize().height));
        name.setPreferredSize(name.getMinimumSize());
        grid.addWide(Theme.beside(name, open, revert, apply), 0);
        boolean resolved = !panel.has("unresolved");
        if (!resolved) {
            JTextArea warning = Dialogs.paragraph(
                    "The prefab is missing or broken, or no longer has this actor. The overrides stay in the scene.");
            warning.setName("prefab warning");
            warning.setForeground(Theme.WARNING);
            warning.setRows(2);
            warning.setMinimumSize(new Dimension(20, warning.getPreferredSize().height));
            grid.addWide(warning, 0);
        }
        return now -> {
            revert.setEnabled(resolved);
            apply.setEnabled(resolved && !inPlay);
        };
    }

    /**
     * Makes the Revert and Apply buttons for a field of a prefab instance. While the field overrides the prefab's
     * value, the buttons are visible, and {@code label} is bold and has a bar in the margin. Hidden buttons keep their
     * space, or a slider would shrink under the mouse as soon as dragging it created an override.
     */
    ControlFactory.Control marks(String field, JLabel label) {
        JButton revert = Theme.iconTool(
                InspectorIcon.REVERT,
                field + " revert",
                "Revert to the prefab",
                () -> run(new WorldEdit.RevertOverride(field)));
        JButton apply = Theme.iconTool(
                InspectorIcon.APPLY,
                field + " apply",
                "Apply to the prefab",
                () -> run(new Command.ApplyOverride(field)));
        JPanel tools = new JPanel(new GridLayout(1, 2));
        for (JButton button : List.of(revert, apply)) {
            button.setForeground(Theme.ACCENT);
            tools.add(button);
        }
        tools.setMaximumSize(tools.getPreferredSize());
        Font usual = label.getFont();
        Font bold = usual.deriveFont(Font.BOLD);
        return new ControlFactory.Control(tools, part -> {
            boolean marked = part.has("overridden") || part.has("added") || part.isTextual();
            label.setFont(marked ? bold : usual);
            grid.setBar(label, marked);
            revert.setVisible(marked);
            apply.setVisible(marked);
            apply.setEnabled(!inPlay);
        });
    }

    private void open(String prefab) {
        TextEntry.commitTyping();
        saving.beforeOpening(() -> asyncCommands.run(new Command.OpenScene(prefab)));
    }

    private void run(Command command) {
        TextEntry.commitTyping();
        asyncCommands.run(command);
    }
}
