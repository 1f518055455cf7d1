package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.diff.ClassDiff;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.shape.ForeignClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Calls the reload hooks on the components that a patch affects, so that scripts see the same calls as in a swap. A
 * script without such hooks costs nothing here, however many instances it has.
 */
final class PatchedComponents {
    private final LiveWorld world;
    private final Patch patch;
    private final Program after;

    /**
     * The pools whose classes get different members or annotations, each with its {@code Script} from before the patch.
     */
    private final Map<Pool, Script> redeclared = new LinkedHashMap<>();

    private final Map<Slot, ObjectNode> serialized = new LinkedHashMap<>();

    PatchedComponents(LiveWorld world, Patch patch, ClassMapping mapping) {
        this.world = world;
        this.patch = patch;
        after = mapping.after().program();
        List<Class<?>> classes = patch.diff()
                .classes()
                .filter(ClassDiff::looksDifferent)
                .flatMap(type -> after.family(type.name()).stream())
                .distinct()
                .filter(name -> Optional.ofNullable(mapping.before().loaderOf(name))
                        .filter(loader -> loader.isInUse(name))
                        .isPresent())
                .<Class<?>>map(mapping.before()::load)
                .toList();
        world.pools().listOf(classes).forEach(pool -> redeclared.put(pool, pool.script()));
    }

    /** Returns the patched pools whose scripts currently override that hook, in update order. */
    List<Pool> poolsWith(Hook hook) {
        return patch.files().isEmpty()
                ? List.of()
                : world.pools()
                        .list(type ->
                                requireNonNull(world.pools().of(type)).script().overrides(hook)
                                        && patch.concerns(type));
    }

    Map<Pool, Script> redeclared() {
        return redeclared;
    }

    /** How many components are of the classes that get new code. */
    int count() {
        return world.pools().listOf(patch.classesInUse()).stream()
                .mapToInt(Pool::count)
                .sum();
    }

    /**
     * Records as JSON the state of each component whose new code overrides {@code deserialize}. {@code ownSerialize}
     * calls the component's old {@code serialize} hook. If there is no such hook, or {@code ownSerialize} returns null
     * because it threw, the component's properties are recorded instead.
     */
    void serialize(Function<Slot, @Nullable ObjectNode> ownSerialize) {
        Set<Pool> pools = new LinkedHashSet<>(poolsWith(Hook.SERIALIZE));
        pools.addAll(poolsWith(Hook.DESERIALIZE));
        redeclared.keySet().stream().filter(this::willDeserialize).forEach(pools::add);
        for (Pool pool : pools) {
            boolean wanted = willDeserialize(pool);
            for (Slot slot : pool.slots()) {
                ObjectNode own = pool.script().overrides(Hook.SERIALIZE) ? ownSerialize.apply(slot) : null;
                if (wanted) {
                    serialized.put(
                            slot,
                            own != null ? own : world.scenes().capture().properties(requireNonNull(slot.component())));
                }
            }
        }
    }

    /**
     * Updates which hooks the engine calls, as the patch may have added or removed one. Call it after the new code is
     * installed.
     */
    void reschedule(Generation generation, Journal journal) {
        redeclared.forEach((pool, old) -> {
            Script now = requireNonNull(generation.script(old.name()));
            if (!now.isScheduledLike(old)) {
                journal.onUndo(world.pools().rekey(pool, now));
            }
        });
    }

    void deserialize(FieldUpdates updates, Journal journal) {
        Map<Class<?>, Set<String>> carried = new HashMap<>();
        serialized.forEach((slot, data) -> {
            world.cursor().index++;
            Component component = requireNonNull(slot.component());
            Layout layout = Layout.of(component.getClass());
            // Journal every field, so that the writes of a deserialize that throws can be undone. A swap needs no such
            // step, as it deserializes into a new object.
            layout.instanceFields().forEach(field -> journal.set(field, component, Reflect.get(field, component)));
            slot.deserializeAround(
                    carried.computeIfAbsent(component.getClass(), type -> {
                        Set<String> names = new HashSet<>(layout.namedFields().keySet());
                        names.removeAll(updates.freshFieldsOf(type));
                        return names;
                    }),
                    data);
        });
    }

    /**
     * Invalidates the cached default values of the patched scripts. A saved scene omits properties that equal their
     * defaults, and the new code may have other ones.
     */
    void forgetChangedDefaults() {
        if (!patch.files().isEmpty()) {
            world.pools().forgetDefaults(this::mayHaveOtherDefaults);
        }
    }

    private boolean mayHaveOtherDefaults(Class<?> type) {
        if (!patch.concerns(type)) {
            return false;
        }
        for (Attribute property : Layout.of(type).properties().values()) {
            Initializer now = SourceFacts.initializerOf(property.field());
            if (now != null && now.kind().compareTo(Initializer.Kind.PLAIN) > 0) {
                return true;
            }
        }
        return redeclared.containsKey(world.pools().of(type))
                || patch.diff()
                        .classes()
                        .anyMatch(edited -> edited.editsConstructor()
                                && after.family(edited.name()).contains(ScriptLoader.internalName(type)));
    }

    /**
     * Whether the script overrides {@code deserialize} after the patch. It checks the new program, because the new code
     * is not installed yet.
     */
    private boolean willDeserialize(Pool pool) {
        String hook = Hook.DESERIALIZE.method() + "(" + Type.getDescriptor(ObjectNode.class) + ")V";
        for (Class<?> each = pool.script().type();
                each != Component.class;
                each = requireNonNull(each.getSuperclass())) {
            ClassLinks source = after.classNamed(ScriptLoader.internalName(each));
            if (source == null
                    ? ForeignClass.of(each).members().containsKey(hook)
                    : source.members().containsKey(hook)) {
                return true;
            }
        }
        return false;
    }
}
