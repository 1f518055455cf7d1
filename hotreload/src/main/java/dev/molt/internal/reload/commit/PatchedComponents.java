package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.patch.Patch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The components that a patch leaves in place, and that a swap would have replaced. They get the same reload hooks. A script
 * without such hooks costs nothing here, however many instances it has.
 */
final class PatchedComponents {
    private final LiveWorld world;
    private final Patch patch;
    private final List<Pool> pools;
    private final Map<Slot, ObjectNode> serialized = new LinkedHashMap<>();

    PatchedComponents(LiveWorld world, Patch patch) {
        this.world = world;
        this.patch = patch;
        pools = patch == Patch.NONE
                ? List.of()
                : world.pools()
                        .list(type ->
                                takesPart(requireNonNull(world.pools().of(type)).script()) && patch.concerns(type));
    }

    /** The pools whose scripts have a reload hook or a field to reset, in the order in which they run. */
    List<Pool> pools() {
        return pools;
    }

    /** How many components are of the classes that get new code. */
    int count() {
        return world.pools().listOf(patch.classesInUse()).stream()
                .mapToInt(Pool::count)
                .sum();
    }

    /** Keeps what {@link #deserialize} will need. {@code ownSerialize} gives null where the old code throws. */
    void serialize(Function<Slot, @Nullable ObjectNode> ownSerialize) {
        for (Pool pool : pools) {
            boolean hasOwn = pool.script().overrides(Hook.SERIALIZE);
            boolean wanted = pool.script().overrides(Hook.DESERIALIZE);
            for (Slot slot : hasOwn || wanted ? pool.slots() : List.<Slot>of()) {
                ObjectNode own = hasOwn ? ownSerialize.apply(slot) : null;
                if (wanted) {
                    serialized.put(
                            slot, own != null ? own : world.capture().properties(requireNonNull(slot.component())));
                }
            }
        }
    }

    void deserialize(Journal journal) {
        serialized.forEach((slot, data) -> {
            world.cursor().index++;
            Component component = requireNonNull(slot.component());
            Layout layout = Layout.of(component.getClass());
            // In a swap, a deserialize that throws has written to a new object only. Here its writes must be taken
            // back.
            layout.instanceFields().forEach(field -> journal.set(field, component, Reflect.get(field, component)));
            slot.deserializeAround(layout.namedFields().keySet(), data);
        });
    }

    void resetFields(Journal journal) {
        patch.resetStatics(journal);
        for (Pool pool : pools) {
            for (Slot slot : patch.hasFieldsToReset(pool.script().type()) ? pool.slots() : List.<Slot>of()) {
                world.cursor().index++;
                Patch.reset(requireNonNull(slot.component()), journal);
            }
        }
    }

    /** Scenes leave out the values that a new component has anyway, and the new code may give it others. */
    void forgetChangedDefaults() {
        if (patch != Patch.NONE) {
            world.pools().forgetDefaults(patch::mayChangeDefaultsOf);
        }
    }

    private boolean takesPart(Script script) {
        return script.overrides(Hook.BEFORE_RELOAD)
                || script.overrides(Hook.SERIALIZE)
                || script.overrides(Hook.DESERIALIZE)
                || script.overrides(Hook.AFTER_RELOAD)
                || patch.hasFieldsToReset(script.type());
    }
}
