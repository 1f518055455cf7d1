package dev.molt.internal.core.keys;

import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.report.Wording;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of all keys, mouse buttons and gamepad buttons. A key's index is its place in {@link #ALL}. */
public final class KeyNames {
    /** The characters of the {@link #PUNCTUATION} keys, in the same order. */
    private static final String PUNCTUATION_MARKS = "-=[]\\;'`,./";

    private static final List<String> PUNCTUATION =
            words("minus equals left-bracket right-bracket backslash semicolon apostrophe grave comma period slash");

    private static final List<String> MODIFIERS = words("shift ctrl alt meta");

    /**
     * The names of the keyboard's keys and the mouse buttons. A name that covers several keys, such as "shift", comes
     * before "left-shift" and "right-shift", so a search for the first pressed key finds "shift".
     */
    public static final List<String> KEYBOARD_AND_MOUSE = Stream.of(
                    words("left right up down space enter escape tab backspace delete").stream(),
                    MODIFIERS.stream(),
                    words("mouse-left mouse-middle mouse-right mouse-back mouse-forward").stream(),
                    "abcdefghijklmnopqrstuvwxyz0123456789".chars().mapToObj(Character::toString),
                    IntStream.rangeClosed(1, 24).mapToObj(number -> "f" + number),
                    PUNCTUATION.stream(),
                    words(
                            "less insert home end page-up page-down caps-lock num-lock scroll-lock print-screen pause menu")
                            .stream(),
                    words("0 1 2 3 4 5 6 7 8 9 period comma plus minus multiply divide equals enter").stream()
                            .map(key -> "numpad-" + key),
                    MODIFIERS.stream().flatMap(key -> Stream.of("left-" + key, "right-" + key)))
            .flatMap(names -> names)
            .toList();

    public static final List<String> ALL =
            Stream.concat(KEYBOARD_AND_MOUSE.stream(), PadNames.KEYS.stream()).toList();

    private static final Map<String, Integer> INDEXES = PadNames.indexes(ALL);

    private KeyNames() {}

    /** Returns the key's index, or -1 if there is no such key. */
    public static int find(String name) {
        return INDEXES.getOrDefault(name, -1);
    }

    /** Returns the key's index, or throws an error that suggests the most similar name. */
    public static int indexOf(String name) {
        int index = find(name);
        if (index < 0) {
            throw new BadValue("There is no key '" + Wording.shorten(name) + "'." + advice(name, ALL));
        }
        return index;
    }

    /** Returns the name of the key that has this character on it, or null if there is none. */
    public static @Nullable String ofCharacter(int character) {
        if (character >= 'a' && character <= 'z' || character >= '0' && character <= '9') {
            return Character.toString(character);
        }
        int mark = PUNCTUATION_MARKS.indexOf(character);
        return mark < 0 ? null : PUNCTUATION.get(mark);
    }

    /** Returns the key that goes down together with this one, as "shift" does with "left-shift", or null. */
    public static @Nullable String groupOf(String key) {
        String last = key.substring(key.indexOf('-') + 1);
        return key.equals("numpad-enter") || !last.equals(key) && MODIFIERS.contains(last) ? last : null;
    }

    /**
     * Whether a press of this key means that the user wants to take control of the game, as from a recording. It is
     * false for a modifier, which might just begin a shortcut, for a mouse button, which might just focus the window or
     * pick an actor, and for the virtual key that says that a gamepad is plugged in.
     */
    public static boolean isGameKey(String key) {
        return !MODIFIERS.contains(key.substring(key.indexOf('-') + 1))
                && !key.startsWith("mouse-")
                && !PadNames.isConnection(key);
    }

    /**
     * Returns a hint for the error about the unknown name {@code wrong}, such as " Did you mean 'comma'?". It begins
     * with a space, so that it can be appended to the message.
     */
    static String advice(String wrong, List<String> names) {
        String ofCharacter = wrong.length() == 1 ? ofCharacter(wrong.charAt(0)) : null;
        if (PadNames.AXES.contains(wrong)) {
            return " That is an axis, which has a value: use 'axis'.";
        } else if (ofCharacter != null) {
            return " Did you mean '" + ofCharacter + "'?";
        }
        List<String> containing = names.stream()
                .filter(name -> wrong.length() > 2 && name.contains(wrong))
                .toList();
        boolean isPartOfNames =
                !containing.isEmpty() && Wording.nearest(wrong, names).isEmpty();
        return Wording.suggest(wrong, isPartOfNames ? containing : names);
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
