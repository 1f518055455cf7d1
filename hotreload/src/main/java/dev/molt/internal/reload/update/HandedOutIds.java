package dev.molt.internal.reload.update;

import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Counters;
import dev.molt.internal.reload.bytecode.IndexedField;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.Generation;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a save wait if edited static blocks would hand out an id that is in use. The blocks run from their fields' initial values, so
 * those that number things by {@code next++} or {@code ALL.size()} know nothing of the ids that the game has taken or stored.
 */
final class HandedOutIds {
    private final Generation after;

    /** The static fields that get another id, each with the one that it had. */
    private final Map<Field, Integer> renumbered = new LinkedHashMap<>();

    HandedOutIds(Generation after) {
        this.after = after;
    }

    /** Compares what the blocks have given with what their old version did. Call it before the live values change. */
    void requireUnused(StaticDecision blocks, OldResult old, Map<String, @Nullable Object> now) {
        ProgramClasses classes = new ProgramClasses(after.program());
        List<Field> counters = blocks.outputs().stream()
                .filter(field -> countOf(now.get(field.getName())) > 0
                        && Counters.isCounter(
                                ProgramClasses.nameOf(field),
                                field.getType().descriptorString(),
                                method -> method.member().equals("<clinit>()V")
                                        || blocks.code().runs(method),
                                classes))
                .toList();
        for (Field field : counters.isEmpty() ? List.<Field>of() : blocks.outputs()) {
            Object first = old.values().get(field.getName());
            Object value = now.get(field.getName());
            if (!counters.contains(field)) {
                if (first instanceof Integer id
                        && !id.equals(value)
                        && !blocks.freshOutputs().contains(field)) {
                    renumbered.put(field, id);
                }
            } else if (countOf(first) >= 0
                    && countOf(value) > countOf(first)
                    && countOf(OpenField.of(field).get(null)) > countOf(first)) {
                throw new SaveWaits(
                        field,
                        "an edited static block would take an id from '" + field.getName()
                                + "' that is already in use");
            }
        }
    }

    /** Call it once all initializers have run again, as a field that began with an id has followed it by then. */
    void requireNoneStored(UpdateWriter changes, LiveWorld world) {
        ProgramClasses classes = new ProgramClasses(after.program());
        renumbered.forEach((constant, id) -> {
            for (IndexedField use : IndexedField.allIn(
                    classes.using(constant.getName() + "I"), Set.of(ProgramClasses.nameOf(constant)), classes)) {
                LiveField holder = LiveField.of(use.field(), after);
                if (holder != null
                        && use.kind() == IndexedField.Kind.ORDINAL
                        && !changes.fieldNames().contains(use.field().name())
                        && holder.holders(world).stream()
                                .flatMapToInt(each -> IndexedArrays.positionsIn(holder.get(each), use.kind()))
                                .anyMatch(held -> held == id)) {
                    throw new SaveWaits(
                            holder.field(),
                            "'" + use.field().name() + "' holds the id of '" + constant.getName()
                                    + "', to which an edited static block gives another");
                }
            }
        });
    }

    /** The value of a counter or the size of a registry; negative for anything else. */
    private static long countOf(@Nullable Object value) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        return value instanceof Map<?, ?> map ? map.size() : value instanceof Collection<?> items ? items.size() : -1;
    }
}
