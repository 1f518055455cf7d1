package dev.molt.internal.core.sdl;

import static java.util.Map.entry;

import dev.molt.internal.core.keys.KeyNames;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.sdl.SDLKeycode;
import org.lwjgl.sdl.SDLScancode;
import org.lwjgl.sdl.SDL_KeyboardEvent;

/** The names that scripts use for SDL's keys. */
public final class SdlKeys {
    /**
     * The key name for each scancode. Each entry gives a first scancode, and the names for it and the ones after it.
     * The numbers come from the USB standard, so they do not change.
     */
    private static final Map<Integer, String> BY_SCANCODE = numbered(Map.ofEntries(
            entry(
                    SDLScancode.SDL_SCANCODE_A,
                    "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter escape backspace tab"
                            + " space minus equals left-bracket right-bracket backslash backslash semicolon apostrophe"
                            + " grave comma period slash caps-lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"),
            entry(
                    SDLScancode.SDL_SCANCODE_PRINTSCREEN,
                    "print-screen scroll-lock pause insert home page-up delete end page-down right left down up"),
            entry(
                    SDLScancode.SDL_SCANCODE_NUMLOCKCLEAR,
                    "num-lock numpad-divide numpad-multiply numpad-minus numpad-plus numpad-enter numpad-1 numpad-2"
                            + " numpad-3 numpad-4 numpad-5 numpad-6 numpad-7 numpad-8 numpad-9 numpad-0 numpad-period"
                            + " less menu"),
            entry(SDLScancode.SDL_SCANCODE_KP_EQUALS, "numpad-equals f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24"),
            entry(SDLScancode.SDL_SCANCODE_KP_COMMA, "numpad-comma"),
            entry(
                    SDLScancode.SDL_SCANCODE_LCTRL,
                    "left-ctrl left-shift left-alt left-meta right-ctrl right-shift right-alt right-meta")));

    private SdlKeys() {}

    /**
     * Returns the key's name, or null if it has none. A key is named after the character on it in the user's layout, as
     * in an AWT window. One whose character has no name, such as the German Ö, is named after its place on a US
     * keyboard.
     */
    public static @Nullable String nameOf(SDL_KeyboardEvent event) {
        String ofCharacter = KeyNames.ofCharacter(event.key());
        return ofCharacter != null ? ofCharacter : BY_SCANCODE.get(event.scancode());
    }

    public static boolean isCtrlDown(SDL_KeyboardEvent event) {
        return (event.mod() & SDLKeycode.SDL_KMOD_CTRL) != 0;
    }

    /** Whether Ctrl, Alt or the Windows or Command key is down. */
    public static boolean isShortcut(SDL_KeyboardEvent event) {
        return (event.mod() & (SDLKeycode.SDL_KMOD_CTRL | SDLKeycode.SDL_KMOD_ALT | SDLKeycode.SDL_KMOD_GUI)) != 0;
    }

    private static Map<Integer, String> numbered(Map<Integer, String> runs) {
        Map<Integer, String> names = new HashMap<>();
        runs.forEach((first, run) -> {
            String[] words = run.split(" ", -1);
            for (int i = 0; i < words.length; i++) {
                names.put(first + i, words[i]);
            }
        });
        return Map.copyOf(names);
    }
}
