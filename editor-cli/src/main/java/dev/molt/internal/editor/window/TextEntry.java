package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.function.Consumer;
import javax.swing.JTextField;

/** A text field that sends its value on Enter, or when it loses the keyboard focus. */
final class TextEntry extends JTextField {
    private static final long serialVersionUID = 1;

    private final Consumer<String> onCommit;
    private String shown = "";

    TextEntry(String name, Consumer<String> onCommit) {
        super(3);
        this.onCommit = onCommit;
        setName(name);
        addActionListener(event -> commit());
        addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent event) {
                commit();
            }
        });
    }

    /**
     * Sends what is being typed in the focused field. Call it before a command that shifts a list's indexes, or that
     * text would later be written to the wrong item.
     */
    static void commitTyping() {
        Component focused =
                KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
        if (focused instanceof TextEntry entry) {
            entry.commit();
        }
    }

    /** Shows the engine's value, unless the user has typed something that is not sent yet. */
    void showValue(JsonNode value) {
        String text = value.isNull() ? "" : toText(value);
        putClientProperty("JTextField.placeholderText", value.isNull() ? "none" : null);
        if (getText().equals(shown) && !text.equals(shown)) {
            shown = text;
            setText(text);
            setCaretPosition(0);
        }
    }

    /**
     * Formats a value for the field. Line breaks become spaces here, as the text field would do that itself, and the
     * difference would then look like the user's typing.
     */
    static String toText(JsonNode value) {
        return value.isTextual()
                ? value.asText().replace('\n', ' ')
                : Json.line(value).replaceFirst("\\.0$", "");
    }

    private void commit() {
        if (!getText().equals(shown)) {
            shown = getText();
            onCommit.accept(shown);
        }
    }
}
