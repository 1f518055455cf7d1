package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.Carry;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.SourceFacts;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one pool's components with instances of the new class. The arrays here are indexed like the pool, and hold
 * null where the pool has an empty place.
 */
final class PoolMigration {
    final Pool pool;
    final Script predecessor;
    final Script successor;

    private final LiveWorld world;
    private final Class<?> oldType;
    private final @Nullable Slot[] slots;
    private final @Nullable Component[] olds;
    private final @Nullable Component[] fresh;
    private final Map<Slot, ObjectNode> serialized = new LinkedHashMap<>();
    private final int count;

    PoolMigration(LiveWorld world, Pool pool, Script successor) {
        this.world = world;
        this.pool = pool;
        this.successor = successor;
        predecessor = pool.script();
        oldType = predecessor.type();
        slots = pool.copySlots();
        olds = pool.copyComponents();
        fresh = new Component[olds.length];
        count = pool.count();
    }

    int count() {
        return count;
    }

    /**
     * Records each component's state as JSON, if the new class overrides {@code deserialize}. {@code ownSerialize}
     * calls the component's old {@code serialize} hook. If there is no such hook, or {@code ownSerialize} returns null
     * because it threw, the component's properties are recorded instead.
     */
    void serialize(Function<Slot, @Nullable ObjectNode> ownSerialize) {
        boolean hasOwn = pool.script().overrides(Hook.SERIALIZE);
        boolean wanted = successor.overrides(Hook.DESERIALIZE);
        for (int i = 0; (hasOwn || wanted) && i < slots.length; i++) {
            Slot slot = slots[i];
            ObjectNode own = slot != null && hasOwn ? ownSerialize.apply(slot) : null;
            if (slot != null && wanted) {
                serialized.put(
                        slot, own != null ? own : world.scenes().capture().properties(requireNonNull(olds[i])));
            }
        }
    }

    /** Makes the new components without their constructors, whose side effects must not happen twice. */
    void allocate(Carry carry) {
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot != null) {
                Component blank = (Component) LoadedClasses.allocate(successor.type());
                slot.adopt(blank);
                fresh[i] = blank;
            }
        }
        carry.giveAll(oldType, olds, fresh);
    }

    void visit(Carry carry) {
        if (count > 0 && !carry.copyAll(oldType, successor.type())) {
            for (Component old : olds) {
                if (old != null) {
                    carry.visit(old);
                }
            }
        }
    }

    /** Puts the new components into the pool in place of the old ones. Their fields are filled afterwards. */
    void swap(Carry carry, Journal journal) {
        int late = removeLatecomers();
        if (late > 0) {
            carry.warnings()
                    .warn(
                            SourceFacts.placeOf(oldType, "") + ": removed " + Wording.count(late, "component")
                                    + " that serialize or an initializer added in the middle of the reload. Add components in afterReload.");
        }
        journal.onUndo(world.pools().rekey(pool, successor));
        pool.replace(slots, fresh);
        journal.onUndo(() -> pool.replace(slots, olds));
        journal.onUndo(this::removeLatecomers);
    }

    /** Removes the components that were added during the commit, as they are of the class that is being replaced. */
    private int removeLatecomers() {
        List<Slot> late = pool.slotsFrom(slots.length);
        late.forEach(world.lifecycle()::remove);
        return late.size();
    }

    /**
     * Caches the script's default property values by evaluating the initializers on a blank instance, which avoids
     * running a constructor. It does nothing unless each of those initializers uses only constants, the JDK and JOML,
     * as {@code new ArrayList<>()} does.
     */
    void noteDefaults() {
        Component blank = (Component) LoadedClasses.allocate(successor.type());
        for (Attribute property : Layout.of(successor.type()).properties().values()) {
            Initializer initializer = SourceFacts.initializerOf(property.field());
            if (initializer != null
                    && (!initializer.standsAlone() || initializer.kind().compareTo(Initializer.Kind.PLAIN) > 0)) {
                return;
            }
            OpenField.of(property.field()).set(blank, InitialValue.orZero(property.field(), blank));
        }
        world.scenes().capture().noteDefaults(pool, blank);
    }

    void deserialize(Carry carry) {
        Set<String> carried = serialized.isEmpty() ? Set.of() : carry.carriedFields(oldType, successor.type());
        serialized.forEach((slot, data) -> {
            world.cursor().index++;
            slot.deserializeAround(carried, data);
        });
    }

    Stream<Slot> slots() {
        return Arrays.stream(slots).filter(Objects::nonNull);
    }
}
