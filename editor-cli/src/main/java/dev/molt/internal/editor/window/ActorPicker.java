package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.control.command.Command;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JRootPane;
import javax.swing.SwingUtilities;

/** Opens a {@link Picker} of the actors that a reference field can be set to. */
final class ActorPicker {
    private ActorPicker() {}

    /**
     * Asks the engine which actors the reference field can be set to, and lists them in a picker below the Swing
     * component {@code anchor}. {@code onPick} gets the chosen reference as JSON.
     */
    static void open(
            AsyncCommands asyncCommands, JComponent anchor, String field, boolean withNone, Consumer<JsonNode> onPick) {
        // Find the window and the anchor's position in it now. By the time the engine replies with the choices, the
        // inspector may have rebuilt its rows, and so removed the anchor.
        JRootPane root = anchor.getRootPane();
        Rectangle below = SwingUtilities.convertRectangle(anchor.getParent(), anchor.getBounds(), root);
        asyncCommands.ask(new Command.Inspect(field), reply -> {
            if (reply.ok() && root.isShowing()) {
                List<Picker.Candidate> choices = new ArrayList<>();
                if (withNone) {
                    choices.add(new Picker.Candidate("none", NullNode.getInstance()));
                }
                for (JsonNode choice : reply.result().path("choices")) {
                    choices.add(new Picker.Candidate(choice.path("label").asText(), choice.path("value")));
                }
                new Picker("actor", choices, reply.result().path("value"), anchor, onPick).showBelow(root, below);
            }
        });
    }
}
