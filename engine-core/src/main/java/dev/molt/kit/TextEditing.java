package dev.molt.kit;

import dev.molt.MoltException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the caret of the focused text field, and applies the player's edits to its text. */
final class TextEditing {
    static final List<UiCommand> COMMANDS = List.of(
            UiCommand.LEFT,
            UiCommand.RIGHT,
            UiCommand.HOME,
            UiCommand.END,
            UiCommand.BACKSPACE,
            UiCommand.DELETE,
            UiCommand.ADD_LETTER,
            UiCommand.NEXT_LETTER,
            UiCommand.PREVIOUS_LETTER);

    /** The characters that a gamepad's shoulder buttons cycle through, to enter text without a keyboard. */
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

    private String fieldId = "";
    private String clickedId = "";

    /**
     * The number of characters after the caret. It is counted from the end, so that a caret at the end stays there when
     * a script changes the text.
     */
    private int tail;

    static void check(String label, @Nullable String text, int maxLength) {
        if (text == null || maxLength < 1) {
            throw new MoltException("The text field '" + label + "' cannot hold "
                    + (text == null ? "null. Begin with an empty text." : maxLength + " characters. Allow 1 or more."));
        }
    }

    /** Notes which control has the focus. If that has changed, the caret moves to the end of the text. */
    void follow(String focusedId) {
        if (!focusedId.equals(fieldId)) {
            fieldId = focusedId;
            tail = 0;
        }
    }

    /** Notes which field the last click was in. An empty id stands for none. */
    void click(String id) {
        clickedId = id;
    }

    boolean wasClicked(String id) {
        return !id.isEmpty() && id.equals(clickedId);
    }

    /** The caret's index in the focused field's text. */
    int caretIn(String text) {
        return text.offsetByCodePoints(text.length(), -Math.min(tail, length(text)));
    }

    String apply(String id, UiGesture gesture, String text, int maxLength) {
        boolean focused = id.equals(fieldId);
        int caret = focused ? caretIn(text) : text.length();
        StringBuilder before = new StringBuilder(text.substring(0, caret));
        StringBuilder after = new StringBuilder(text.substring(caret));
        gesture.typed.codePoints().limit(Math.max(0, maxLength - length(text))).forEach(before::appendCodePoint);
        for (UiCommand command : gesture.commands) {
            switch (command) {
                case LEFT -> after.insert(0, cutLast(before));
                case RIGHT -> before.append(cutFirst(after));
                case HOME -> after.insert(0, cut(before, 0, before.length()));
                case END -> before.append(cut(after, 0, after.length()));
                case BACKSPACE -> cutLast(before);
                case DELETE -> cutFirst(after);
                case ADD_LETTER -> before.append(length(before) + length(after) < maxLength ? "A" : "");
                default -> stepLastLetter(before, command == UiCommand.NEXT_LETTER ? 1 : -1);
            }
        }
        if (focused) {
            tail = length(after);
        }
        return before.append(after).toString();
    }

    private static void stepLastLetter(StringBuilder text, int by) {
        String last = cutLast(text);
        if (!last.isEmpty()) {
            int index = LETTERS.indexOf(Character.toUpperCase(last.codePointAt(0)));
            text.append(LETTERS.charAt(Math.floorMod(index + by, LETTERS.length())));
        }
    }

    private static String cutFirst(StringBuilder text) {
        return text.isEmpty() ? "" : cut(text, 0, text.offsetByCodePoints(0, 1));
    }

    private static String cutLast(StringBuilder text) {
        return text.isEmpty() ? "" : cut(text, text.offsetByCodePoints(text.length(), -1), text.length());
    }

    private static String cut(StringBuilder text, int from, int to) {
        String part = text.substring(from, to);
        text.delete(from, to);
        return part;
    }

    private static int length(CharSequence text) {
        return Character.codePointCount(text, 0, text.length());
    }
}
