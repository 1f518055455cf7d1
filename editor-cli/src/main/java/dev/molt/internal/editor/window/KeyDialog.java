package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Json;
import java.awt.GridLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextField;

/**
 * The dialog that asks for the key of a new entry when the user adds one to a {@code Map} in the inspector. It has a
 * text field for each value in the key: one for a string, for example, and two for a 2D vector.
 */
final class KeyDialog {
    private static final List<String> AXES = List.of("x", "y", "z", "w");

    private final JPanel form = new JPanel(new GridLayout(0, 1, 0, Theme.GAP / 2));
    private final List<JTextField> fields = new ArrayList<>();

    private KeyDialog() {}

    /**
     * Shows the dialog, and returns the typed key as JSON for the {@code add} command, or empty if the user cancels.
     * {@code example} is any key of the right type, and decides which text fields are shown.
     */
    static Optional<JsonNode> ask(JComponent parent, JsonNode example) {
        KeyDialog dialog = new KeyDialog();
        Supplier<JsonNode> key = dialog.addFields("Key", example);
        JOptionPane pane = new JOptionPane(dialog.form, JOptionPane.PLAIN_MESSAGE, JOptionPane.OK_CANCEL_OPTION) {
            @Override
            public void selectInitialValue() {
                super.selectInitialValue();
                dialog.fields.stream().findFirst().ifPresent(JTextField::requestFocusInWindow);
            }
        };
        JDialog window = pane.createDialog(parent.getRootPane(), "Add a key");
        window.setVisible(true);
        window.dispose();
        return Objects.equals(pane.getValue(), JOptionPane.OK_OPTION) ? Optional.of(key.get()) : Optional.empty();
    }

    /**
     * Adds a text field to the dialog for each simple value in {@code example}. Returns a supplier that reads those
     * fields back, as JSON of the same shape.
     */
    private Supplier<JsonNode> addFields(String label, JsonNode example) {
        if (example.isObject()) {
            Map<String, Supplier<JsonNode>> parts = new LinkedHashMap<>();
            example.forEachEntry((name, part) -> parts.put(name, addFields(label + " " + name, part)));
            return () -> {
                ObjectNode object = Json.object();
                parts.forEach((name, part) -> object.set(name, part.get()));
                return object;
            };
        }
        if (example.isArray()) {
            List<Supplier<JsonNode>> axes = IntStream.range(0, example.size())
                    .mapToObj(i -> addFields(label + " " + AXES.get(i), example.path(i)))
                    .toList();
            return () -> Json.array().addAll(axes.stream().map(Supplier::get).toList());
        }
        JTextField field = new JTextField(example.isNull() ? "" : TextEntry.toText(example), 16);
        field.setName(label);
        field.selectAll();
        fields.add(field);
        form.add(Theme.beside(Theme.label(label), field));
        return () -> read(field.getText(), example);
    }

    private static JsonNode read(String typed, JsonNode example) {
        if (example.isNull() && typed.isBlank()) {
            return example;
        }
        JsonNode text = TextNode.valueOf(typed);
        return example.isTextual() || example.isNull()
                ? text
                : Json.parse(typed).orElse(text);
    }
}
