package dev.molt.kit;

import dev.molt.Input;
import dev.molt.MoltException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The keys of the actions that the player has rebound. It can be saved as a record, or as a part of one. */
public record KeyBindings(Map<String, List<String>> keys) {
    /** The bindings of a player who has changed nothing. */
    public KeyBindings() {
        this(new LinkedHashMap<>());
    }

    /**
     * Returns the input's present bindings. Only actions whose keys differ from molt.json are included, so that a later
     * version of the game can still change the default keys of the others.
     */
    public static KeyBindings of(Input input) {
        Map<String, List<String>> keys = new LinkedHashMap<>();
        input.actions().forEach(action -> keys.put(action, input.keys(action)));
        input.resetBindings();
        keys.entrySet().removeIf(entry -> entry.getValue().equals(input.keys(entry.getKey())));
        KeyBindings bindings = new KeyBindings(keys);
        bindings.applyTo(input);
        return bindings;
    }

    /**
     * Gives the actions these keys, and all others those in molt.json. A saved file may be old or edited, so an action
     * that the game no longer has is skipped, and so is one with an unknown key.
     *
     * @return the actions that were skipped
     */
    public List<String> applyTo(Input input) {
        input.resetBindings();
        return keys.keySet().stream()
                .filter(action -> !tryToBind(input, action))
                .toList();
    }

    private boolean tryToBind(Input input, String action) {
        List<String> names = keys.get(action);
        if (names == null || names.stream().anyMatch(Objects::isNull)) {
            return false;
        }
        try {
            input.bind(action, names.toArray(String[]::new));
            return true;
        } catch (MoltException unknownName) {
            return false;
        }
    }
}
