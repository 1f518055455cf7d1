package dev.molt.internal.core.display;

import static java.util.Map.entry;

import dev.molt.internal.core.keys.KeyNames;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that scripts use for AWT's keys and mouse buttons. */
public final class AwtKeys {
    private static final Map<Integer, String> NAMED = Map.ofEntries(
            entry(KeyEvent.VK_LEFT, "left"),
            entry(KeyEvent.VK_RIGHT, "right"),
            entry(KeyEvent.VK_UP, "up"),
            entry(KeyEvent.VK_DOWN, "down"),
            entry(KeyEvent.VK_SPACE, "space"),
            entry(KeyEvent.VK_ENTER, "enter"),
            entry(KeyEvent.VK_ESCAPE, "escape"),
            entry(KeyEvent.VK_TAB, "tab"),
            entry(KeyEvent.VK_BACK_SPACE, "backspace"),
            entry(KeyEvent.VK_DELETE, "delete"),
            entry(KeyEvent.VK_QUOTE, "apostrophe"),
            entry(KeyEvent.VK_BACK_QUOTE, "grave"),
            entry(KeyEvent.VK_LESS, "less"),
            entry(KeyEvent.VK_INSERT, "insert"),
            entry(KeyEvent.VK_HOME, "home"),
            entry(KeyEvent.VK_END, "end"),
            entry(KeyEvent.VK_PAGE_UP, "page-up"),
            entry(KeyEvent.VK_PAGE_DOWN, "page-down"),
            entry(KeyEvent.VK_CAPS_LOCK, "caps-lock"),
            entry(KeyEvent.VK_NUM_LOCK, "num-lock"),
            entry(KeyEvent.VK_SCROLL_LOCK, "scroll-lock"),
            entry(KeyEvent.VK_PRINTSCREEN, "print-screen"),
            entry(KeyEvent.VK_PAUSE, "pause"),
            entry(KeyEvent.VK_CONTEXT_MENU, "menu"),
            entry(KeyEvent.VK_ALT_GRAPH, "right-alt"),
            entry(KeyEvent.VK_DECIMAL, "numpad-period"),
            entry(KeyEvent.VK_SEPARATOR, "numpad-comma"),
            entry(KeyEvent.VK_ADD, "numpad-plus"),
            entry(KeyEvent.VK_SUBTRACT, "numpad-minus"),
            entry(KeyEvent.VK_MULTIPLY, "numpad-multiply"),
            entry(KeyEvent.VK_DIVIDE, "numpad-divide"));

    private static final Map<Integer, String> MODIFIERS = Map.of(
            KeyEvent.VK_SHIFT, "shift",
            KeyEvent.VK_CONTROL, "ctrl",
            KeyEvent.VK_ALT, "alt",
            KeyEvent.VK_META, "meta",
            KeyEvent.VK_WINDOWS, "meta");

    /**
     * The names of the numpad keys for which AWT reports another key's code. For example, with Num Lock off, numpad 1
     * reports {@code VK_END}.
     */
    private static final Map<Integer, String> NUMPAD = Map.ofEntries(
            entry(KeyEvent.VK_INSERT, "0"),
            entry(KeyEvent.VK_END, "1"),
            entry(KeyEvent.VK_DOWN, "2"),
            entry(KeyEvent.VK_KP_DOWN, "2"),
            entry(KeyEvent.VK_PAGE_DOWN, "3"),
            entry(KeyEvent.VK_LEFT, "4"),
            entry(KeyEvent.VK_KP_LEFT, "4"),
            entry(KeyEvent.VK_CLEAR, "5"),
            entry(KeyEvent.VK_BEGIN, "5"),
            entry(KeyEvent.VK_RIGHT, "6"),
            entry(KeyEvent.VK_KP_RIGHT, "6"),
            entry(KeyEvent.VK_HOME, "7"),
            entry(KeyEvent.VK_UP, "8"),
            entry(KeyEvent.VK_KP_UP, "8"),
            entry(KeyEvent.VK_PAGE_UP, "9"),
            entry(KeyEvent.VK_DELETE, "period"),
            entry(KeyEvent.VK_EQUALS, "equals"),
            entry(KeyEvent.VK_ENTER, "enter"));

    private static final int FIRST_HIGH_FUNCTION_KEY = 13;

    /** AWT's number for the mouse's back button. It is 6 on X11, where 4 and 5 stand for the sideways wheel. */
    private static final int BACK_BUTTON = System.getProperty("os.name").equals("Linux") ? 6 : 4;

    private static final Map<Integer, String> BUTTONS = Map.ofEntries(
            entry(MouseEvent.BUTTON1, "mouse-left"),
            entry(MouseEvent.BUTTON2, "mouse-middle"),
            entry(MouseEvent.BUTTON3, "mouse-right"),
            entry(BACK_BUTTON, "mouse-back"),
            entry(BACK_BUTTON + 1, "mouse-forward"));

    private AwtKeys() {}

    /** Returns null for a key that has no name. */
    public static @Nullable String nameOf(KeyEvent event) {
        int code = event.getKeyCode();
        if (MODIFIERS.containsKey(code)) {
            return (event.getKeyLocation() == KeyEvent.KEY_LOCATION_RIGHT ? "right-" : "left-") + MODIFIERS.get(code);
        } else if (event.getKeyLocation() == KeyEvent.KEY_LOCATION_NUMPAD && NUMPAD.containsKey(code)) {
            return "numpad-" + NUMPAD.get(code);
        } else if (code >= KeyEvent.VK_NUMPAD0 && code <= KeyEvent.VK_NUMPAD9) {
            return "numpad-" + (code - KeyEvent.VK_NUMPAD0);
        } else if (code >= KeyEvent.VK_F1 && code <= KeyEvent.VK_F12) {
            return "f" + (code - KeyEvent.VK_F1 + 1);
        } else if (code >= KeyEvent.VK_F13 && code <= KeyEvent.VK_F24) {
            return "f" + (code - KeyEvent.VK_F13 + FIRST_HIGH_FUNCTION_KEY);
        } else if (code >= KeyEvent.VK_COMMA && code <= KeyEvent.VK_CLOSE_BRACKET) {
            // From VK_COMMA to VK_CLOSE_BRACKET, AWT's key codes equal the keys' ASCII characters.
            return KeyNames.ofCharacter(Character.toLowerCase(code));
        }
        return NAMED.get(code);
    }

    static @Nullable String buttonOf(MouseEvent event) {
        return BUTTONS.get(event.getButton());
    }
}
