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

    /**
     * The tuned values by field. They stay in the order in which they were set, since {@code pos.x} may overwrite a
     * part of {@code pos}.
     */
    private final Map<String, Value> values = new LinkedHashMap<>();

    /**
     * The tuned fields that the latest jump could not set, for example because their actor is spawned in a later frame.
     */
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

    /**
     * Returns each tuned field's present value, as a command line. Call it before a command, and pass the result to
     * {@link #followEdits} afterwards.
     */
    Map<String, String> presentValues() {
        Map<String, String> lines = new LinkedHashMap<>();
        values.forEach(
                (field, value) -> lines.put(field, value.toPresentValue.get().line()));
        return lines;
    }

    /**
     * Updates the tuned values of the fields that a command other than {@code set} has changed, such as an undo or an
     * inspector button. Returns whether there were any.
     */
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

    /** Sets each tuned field again, at the present frame. The result says which fields could not be set. */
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

    /**
     * Remembers which fields could not be set. Call it after a real jump, and not after a temporary one, as for a
     * trail.
     */
    void noteJump(Applied applied) {
        missed = applied.missed;
    }

    /** Whether a recorded command is to be skipped, because it sets a field that has a tuned value. */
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
