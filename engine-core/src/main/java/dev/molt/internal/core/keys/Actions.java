package dev.molt.internal.core.keys;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable table of named actions and their keys. */
@NotRewound
public final class Actions {
    public static final Actions NONE = new Actions(Map.of());

    /** Forces a name to mean a key. For example, "key:left" is the arrow key even if an action is called "left". */
    private static final String KEY_PREFIX = "key:";

    /**
     * For each key index {@code i}, the list {@code [i]}. {@link #resolve} returns these lists, so that it need not
     * allocate one when it is given a key's name.
     */
    private static final List<List<Integer>> SINGLE_KEYS = Stream.iterate(0, key -> key + 1)
            .limit(KeyNames.ALL.size())
            .map(List::of)
            .toList();

    private final Map<String, List<Integer>> keysByAction;

    private Actions(Map<String, List<Integer>> keysByAction) {
        this.keysByAction = keysByAction;
    }

    /** Reads an object such as <code>{"jump": ["space", "pad-a"]}</code>. */
    public static Actions read(JsonNode json) {
        Map<String, List<Integer>> table = new LinkedHashMap<>();
        Scalars.object(json).forEachEntry((action, keys) -> {
            try {
                table.put(action, readKeys(keys));
            } catch (BadValue problem) {
                throw problem.under(action);
            }
        });
        return new Actions(table);
    }

    private static List<Integer> readKeys(JsonNode json) {
        if (!json.isArray()) {
            throw BadValue.expected("a list of keys, such as [\"space\", \"pad-a\"]", json);
        }
        List<Integer> keys = new ArrayList<>();
        for (JsonNode key : json) {
            try {
                keys.add(KeyNames.indexOf(Scalars.text(key)));
            } catch (BadValue problem) {
                throw problem.under(keys.size());
            }
        }
        return keys.stream().distinct().toList();
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        names().forEach(action -> json.set(action, Json.strings(keysOf(action))));
        return json;
    }

    public List<String> names() {
        return List.copyOf(keysByAction.keySet());
    }

    public List<String> keysOf(String action) {
        return require(action).stream().map(KeyNames.ALL::get).toList();
    }

    /**
     * Returns the indexes of the action's keys, or else that of the key with this name. It throws if there is neither.
     */
    public List<Integer> resolve(String keyOrAction) {
        List<Integer> keys = keysByAction.get(keyOrAction);
        if (keys != null) {
            return keys;
        }
        if (keyOrAction.startsWith(KEY_PREFIX)) {
            return SINGLE_KEYS.get(KeyNames.indexOf(keyOrAction.substring(KEY_PREFIX.length())));
        }
        int key = KeyNames.find(keyOrAction);
        if (key < 0) {
            List<String> known =
                    Stream.concat(names().stream(), KeyNames.ALL.stream()).toList();
            throw new UnknownAction("There is no key " + (keysByAction.isEmpty() ? "'" : "or action '")
                    + Wording.shorten(keyOrAction) + "'." + KeyNames.advice(keyOrAction, known));
        }
        return SINGLE_KEYS.get(key);
    }

    /** Throws unless there is a key of that name. For an action's name, the error lists its keys. */
    public void requireKey(String name) {
        if (KeyNames.find(name) < 0 && keysByAction.containsKey(name)) {
            throw new MoltException("'" + name + "' is an action. Give one of its keys: " + keysOf(name) + ".");
        }
        KeyNames.indexOf(name);
    }

    /** Returns a copy of this table in which the action is bound to {@code keys} instead of its present keys. */
    public Actions rebound(String action, List<String> keys) {
        require(action);
        Map<String, List<Integer>> table = new LinkedHashMap<>(keysByAction);
        table.put(action, keys.stream().map(KeyNames::indexOf).distinct().toList());
        return new Actions(table);
    }

    /**
     * Returns the table to use after the actions in molt.json were edited from {@code before} to {@code after}. An
     * action that the edit added or changed gets its keys from {@code after}. An unchanged action keeps its keys from
     * this table, so a player's rebinding survives.
     */
    public Actions edited(Actions before, Actions after) {
        Map<String, List<Integer>> table = new LinkedHashMap<>(after.keysByAction);
        table.replaceAll((action, keys) -> keys.equals(before.keysByAction.get(action)) ? require(action) : keys);
        return new Actions(table);
    }

    /** Returns this table, followed by those of the other's actions that it lacks. */
    public Actions orElse(Actions other) {
        Map<String, List<Integer>> table = new LinkedHashMap<>(keysByAction);
        other.keysByAction.forEach(table::putIfAbsent);
        return new Actions(table);
    }

    private List<Integer> require(String action) {
        List<Integer> keys = keysByAction.get(action);
        if (keys == null) {
            throw new UnknownAction(
                    "There is no action '" + Wording.shorten(action) + "'." + Wording.suggest(action, names()));
        }
        return keys;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Actions actions
                && keysByAction.equals(actions.keysByAction)
                && names().equals(actions.names());
    }

    @Override
    public int hashCode() {
        return keysByAction.hashCode();
    }
}
