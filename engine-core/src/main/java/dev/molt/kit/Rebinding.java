package dev.molt.kit;

import dev.molt.Input;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules of {@link Ui#rebind}. */
final class Rebinding {
    private Rebinding() {}

    /**
     * Binds the key to the action. It replaces only the action's keys on the same device, so a new keyboard key leaves
     * the gamepad button bound. If another action in {@code actionsShown} had this key, that action gets the replaced
     * keys in exchange, so no key triggers both.
     */
    static void bind(Input input, String action, String key, List<String> actionsShown) {
        List<String> replaced = input.keys(action).stream()
                .filter(old -> isPad(old) == isPad(key) && !old.equals(key))
                .toList();
        for (String other : actionsShown) {
            if (!other.equals(action)
                    && input.actions().contains(other)
                    && input.keys(other).contains(key)) {
                exchange(input, other, List.of(key), replaced);
            }
        }
        exchange(input, action, replaced, List.of(key));
    }

    /** Returns the keys' names as the menu shows them, such as "Space, Pad A", or "-" if there are none. */
    static String describe(List<String> keys) {
        return keys.isEmpty() ? "-" : keys.stream().map(Rebinding::capitalize).collect(Collectors.joining(", "));
    }

    private static void exchange(Input input, String action, List<String> lost, List<String> gained) {
        List<String> keys = Stream.concat(
                        input.keys(action).stream().filter(key -> !lost.contains(key)), gained.stream())
                .sorted(Comparator.comparing(Rebinding::isPad))
                .toList();
        input.bind(action, keys.toArray(String[]::new));
    }

    private static boolean isPad(String key) {
        return key.startsWith("pad");
    }

    private static String capitalize(String key) {
        return Stream.of(key.split("-"))
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(Collectors.joining(" "));
    }
}
