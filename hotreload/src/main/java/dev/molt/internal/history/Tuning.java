package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Values that the user has set, and that are set again after each jump back, so that a jump height can be tuned while a
 * loop plays. They replace the recorded commands that set the same fields.
 */
final class Tuning {
    private record Value(Event.CommandRun setting, Supplier<Event.CommandRun> toPresentValue) {}

    /** By field, in the order in which they were set, since {@code pos.x} may overwrite a part of {@code pos}. */
    private final Map<String, Value> values = new LinkedHashMap<>();

    /** The fields that the latest jump could not set, as when their actor is spawned later. */
    private Set<String> missed = Set.of();

    boolean has(String field) {
        return values.containsKey(field);
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    void add(Event.CommandRun setting, Supplier<Event.CommandRun> toPresentValue) {
        String field = requireNonNull(setting.field());
        values.keySet().removeIf(older -> isWithin(older, field));
        values.put(field, new Value(setting, toPresentValue));
    }

    void addAll(Tuning other) {
        values.putAll(other.values);
    }

    /** What {@link #followEdits} compares with. */
    Map<String, String> presentValues() {
        Map<String, String> lines = new LinkedHashMap<>();
        values.forEach(
                (field, value) -> lines.put(field, value.toPresentValue.get().line()));
        return lines;
    }

    /** Takes the new value of each field that a command has changed, such as an undo or a button. Says whether there was any. */
    boolean followEdits(Map<String, String> before) {
        boolean changed = false;
        for (Map.Entry<String, Value> entry : values.entrySet()) {
            Supplier<Event.CommandRun> toPresentValue = entry.getValue().toPresentValue;
            Event.CommandRun now = toPresentValue.get();
            if (now.field() != null && !now.line().equals(before.get(entry.getKey()))) {
                entry.setValue(new Value(now, toPresentValue));
                changed = true;
            }
        }
        return changed;
    }

    /** Sets every value that can be set at the present frame. */
    Applied apply(Navigator navigator) {
        List<Event.CommandRun> done = new ArrayList<>();
        Set<String> failed = new HashSet<>();
        values.forEach((field, value) -> {
            if (navigator.repeat(value.setting)) {
                done.add(value.setting);
            } else {
                failed.add(field);
            }
        });
        return new Applied(done, failed);
    }

    /** The game has jumped, and stays there. */
    void noteJump(Applied applied) {
        missed = applied.missed;
    }

    /** Whether a tuned value takes the place of the command, from the present on. */
    boolean replaces(Event.CommandRun command) {
        return replaces(command, missed);
    }

    boolean replaces(Event.CommandRun command, Set<String> butFor) {
        String field = command.field();
        return field != null
                && values.keySet().stream().anyMatch(tuned -> isWithin(field, tuned) && !butFor.contains(tuned));
    }

    static boolean isWithin(String field, String whole) {
        return field.equals(whole) || field.startsWith(whole + ".");
    }

    /** The commands that were carried out, and the fields whose commands were refused. */
    record Applied(List<Event.CommandRun> done, Set<String> missed) {}
}
