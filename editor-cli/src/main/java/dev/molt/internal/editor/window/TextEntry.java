package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.function.Consumer;
import javax.swing.JTextField;

/** A text field that commits on Enter, or when the keyboard leaves it. */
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

    /** Call it before a command that renumbers rows, or what is being typed would reach another item. */
    static void commitTyping() {
        Component focused =
                KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
        if (focused instanceof TextEntry entry) {
            entry.commit();
        }
    }

    /** What somebody is typing stays until they commit it. */
    void showValue(JsonNode value) {
        String text = value.isNull() ? "" : spell(value);
        putClientProperty("JTextField.placeholderText", value.isNull() ? "none" : null);
        if (getText().equals(shown) && !text.equals(shown)) {
            shown = text;
            setText(text);
            setCaretPosition(0);
        }
    }

    /** A text field turns line breaks into spaces, and that difference must not count as typing. */
    static String spell(JsonNode value) {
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
