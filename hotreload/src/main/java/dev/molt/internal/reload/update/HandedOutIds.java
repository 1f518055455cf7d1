package dev.molt.internal.reload.update;

import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Counters;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.IndexedField;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.diff.ProgramClasses;
import dev.molt.internal.reload.load.Generation;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a save wait if running edited static blocks again would give out an id that is already in use.
 *
 * <p>For example, a block registers two items with {@code id = next++}, and the game later registers a third as id 2.
 * If the edit adds an item to the block, that also gets id 2, because the block runs again from {@code next = 0}.
 */
final class HandedOutIds {
    private final Generation after;

    /**
     * The static fields, such as {@code SWORD} in {@code SWORD = next++}, that get another id when the edited static
     * blocks run again. Each is mapped to its old id.
     */
    private final Map<Field, Integer> renumbered = new LinkedHashMap<>();

    HandedOutIds(Generation after) {
        this.after = after;
    }

    /**
     * Throws {@link SaveWaits} if the edited static blocks would give out an id that the game has already used. That is
     * so if both they and the game have advanced a counter past the value at which the old blocks left it. It also
     * records the static fields whose ids change. Call it before the live values change.
     */
    void requireUnused(StaticDecision blocks, OldResult old, Map<String, @Nullable Object> now) {
        ProgramClasses classes = new ProgramClasses(after.program());
        List<Field> counters = blocks.outputs().stream()
                .filter(field -> countOf(now.get(field.getName())) > 0
                        && Counters.isCounter(
                                FieldName.of(field),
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

    /**
     * Throws {@link SaveWaits} if a field still holds the old id of a renumbered constant. Call it after all
     * initializers have run again, since a field such as {@code int weapon = SWORD} has its new id by then.
     */
    void requireNoneStored(UpdateWriter changes, LiveWorld world) {
        ProgramClasses classes = new ProgramClasses(after.program());
        renumbered.forEach((constant, id) -> {
            for (IndexedField use : IndexedField.allIn(
                    classes.using(constant.getName() + "I"), Set.of(FieldName.of(constant)), classes)) {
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

    /**
     * Returns how many ids a counter has given out: its value if it is an integer, or its size if it is a map or a
     * collection. Returns -1 for anything else.
     */
    private static long countOf(@Nullable Object value) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        return value instanceof Map<?, ?> map ? map.size() : value instanceof Collection<?> items ? items.size() : -1;
    }
}
