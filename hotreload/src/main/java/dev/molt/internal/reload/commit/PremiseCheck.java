package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.KeyCode;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.patch.Premise;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.update.ValueUpdates;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks a patch's assumptions about the running game, such as that a removed class has no live objects. If one fails,
 * the change needs a swap.
 */
final class PremiseCheck {
    private PremiseCheck() {}

    /** Whether all of the patch's premises hold. A failed one is recorded in the patch, so that the retry is a swap. */
    static boolean hold(Patch patch, LiveWorld world, Generation running) {
        Map<Premise, Class<?>> inUse = new LinkedHashMap<>();
        for (Premise premise : patch.premises()) {
            ScriptLoader loader = requireNonNull(running.loaderOf(premise.className()));
            if (loader.isInUse(premise.className())) {
                inUse.put(premise, loader.load(premise.className()));
            }
        }
        List<Object> objects =
                inUse.isEmpty() ? List.of() : LiveObjects.of(new HashSet<>(inUse.values()), world, running);
        inUse.entrySet().removeIf(each -> holds(each.getKey(), each.getValue(), objects));
        inUse.keySet().forEach(premise -> patch.giveUp(premise.path(), premise.edit()));
        return inUse.isEmpty();
    }

    private static boolean holds(Premise premise, Class<?> type, List<Object> objects) {
        return switch (premise.kind()) {
            case UNUSED -> false;
            case NO_OBJECTS -> objects.stream().noneMatch(type::isInstance);
            case NEVER_HASHED ->
                objects.stream()
                        .filter(type::isInstance)
                        .allMatch(object -> OpenField.of(type, HashField.NAME).bits(object) == 0);
        };
    }

    /**
     * Throws if the patch turns out to need a swap, for a reason that shows only after the edited initializers have
     * run. Either an interface's field needs a new value, or an initializer has changed a field that a {@code hashCode}
     * or a comparison reads, so that containers might no longer find their keys.
     */
    static void requireNoNewClass(Patch patch, ValueUpdates values, ClassMapping mapping) {
        Field fixed = values.fixedField();
        if (fixed != null) {
            String cause = "the interface's field '" + fixed.getName() + "' needs another value";
            throw patch.files().isEmpty() ? new SaveWaits(fixed, cause) : new Redefiner.Refusal(cause);
        } else if (mapping.retiring().isEmpty()
                && !patch.files().isEmpty()
                && KeyCode.readsAny(mapping.before().program(), values.changedFields())) {
            throw new Redefiner.Refusal("a value has changed by which containers place their keys");
        }
    }
}
