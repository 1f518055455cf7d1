package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The scripts' private and static state at one frame, with one entry for each field, however many objects have it.
 * {@link FieldDigests} describes the keys and the values.
 */
final class FieldValues {
    private final Map<String, String> values;

    FieldValues() {
        this(Map.of());
    }

    private FieldValues(Map<String, String> values) {
        this.values = new TreeMap<>(values);
    }

    static FieldValues of(LiveWorld world) {
        // Reading the fields may run script code, as when an unmodifiable list wraps a script's own collection. So run
        // it through Faults, which applies the time limit.
        return new FieldValues(world.faults().onRequest("reading the fields failed", () -> FieldDigests.of(world)));
    }

    /** Updates these values with changes in the form that {@link #since} returns. A null entry removes its field. */
    void apply(ObjectNode changes) {
        changes.forEachEntry((key, value) -> values.compute(key, (unused, before) -> value.textValue()));
    }

    /** The entries that differ from the earlier ones, with null for those that are gone. */
    ObjectNode since(FieldValues earlier) {
        ObjectNode changes = Json.object();
        earlier.values.keySet().stream().filter(key -> !values.containsKey(key)).forEach(changes::putNull);
        values.forEach((key, value) -> {
            if (!value.equals(earlier.values.get(key))) {
                changes.put(key, value);
            }
        });
        return changes;
    }

    /**
     * Describes how these values differ from those that a replay stored, if they do. A field that is new or deleted
     * does not count. The exception is a likely rename: if {@code Hero.hp} is gone and {@code Hero.health} is new, some
     * new field must have the value that was stored for {@code Hero.hp}.
     */
    Optional<String> differenceFrom(FieldValues stored, Set<String> ignored, ScriptList scripts) {
        Set<String> added = new HashSet<>(values.keySet());
        added.removeAll(stored.values.keySet());
        added.removeIf(key -> key.contains(FieldDigests.OF_CLASS));
        List<String> found = new ArrayList<>();
        stored.values.forEach((key, expected) -> {
            if (key.contains(FieldDigests.OF_CLASS)) {
                differenceInClass(key, expected, ignored, scripts).ifPresent(found::add);
                return;
            }
            Collection<String> successors = values.containsKey(key) ? List.of(key) : added;
            if (!ignored.contains(key)
                    && successors.stream()
                            .noneMatch(each -> ignored.contains(each) || expected.equals(values.get(each)))) {
                successors.stream()
                        .filter(each -> each.equals(key) || differInOneName(key, each))
                        .min(Comparator.naturalOrder())
                        .ifPresent(each -> found.add(describe(each, key, expected)));
            }
        });
        return ActorValues.summarize(found);
    }

    /**
     * Compares an entry such as {@code Hero.state is Idle}. It does not count if the field or the class is gone, as
     * after a rename.
     */
    private Optional<String> differenceInClass(String key, String expected, Set<String> ignored, ScriptList scripts) {
        int joint = key.indexOf(FieldDigests.OF_CLASS);
        String field = key.substring(0, joint);
        String type = key.substring(joint + FieldDigests.OF_CLASS.length());
        boolean differs = !expected.equals(values.get(key))
                && values.containsKey(field)
                && !ignored.contains(key)
                && !ignored.contains(field)
                && (values.containsKey(key) || scripts.classNamed(type) != null);
        return differs
                ? Optional.of("the field " + field + " differs from the replay in its objects of the class " + type)
                : Optional.empty();
    }

    private String describe(String key, String storedKey, String expected) {
        String actual = Objects.requireNonNull(values.get(key));
        String field = "the field " + key + (key.equals(storedKey) ? "" : ", in place of " + storedKey + ",");
        return FieldDigests.isDigest(actual) || FieldDigests.isDigest(expected)
                ? field + " differs from the replay"
                : field + " is " + Wording.shorten(actual) + ", but the replay has " + Wording.shorten(expected);
    }

    private static boolean differInOneName(String key, String other) {
        String[] names = key.split("\\.", -1);
        String[] others = other.split("\\.", -1);
        int differences = 0;
        for (int i = 0; i < names.length && names.length == others.length; i++) {
            differences += names[i].equals(others[i]) ? 0 : 1;
        }
        return differences == 1;
    }
}
