package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.FieldSetUp;
import dev.molt.internal.reload.patch.Patch;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs on live objects the set-up statements that assign their new fields. For example, a save adds the field {@code
 * home}, and {@code home = find("base")} to {@code start}, which has run already. If the statements cannot run alone,
 * the save waits.
 */
final class NewFieldSetUp {
    private final LiveWorld world;
    private final Map<FieldSetUp, Class<?>> inUse = new LinkedHashMap<>();
    private final List<Object> objects;
    private final Patch patch;

    /** The set-ups that are left to the first use of their fields, and so need no search for objects. */
    private final Map<FieldSetUp, Class<?>> deferred = new LinkedHashMap<>();

    /** Finds the live objects. Call this after the new code is installed, and before any of it has run. */
    NewFieldSetUp(Patch patch, LiveWorld world, ClassMapping mapping, CommitTime time) {
        this.world = world;
        this.patch = patch;
        for (FieldSetUp setUp : patch.setUps()) {
            Class<?> type = requireNonNull(mapping.after().load(setUp.holderClass()));
            if (ScriptLoader.isInitialized(type)) {
                (time == CommitTime.ANY_TIME && canBeDeferred(setUp, type) ? deferred : inUse).put(setUp, type);
            }
        }
        Set<Class<?>> searched = inUse.entrySet().stream()
                .filter(each -> !each.getKey().isStatic())
                .map(Map.Entry::getValue)
                .collect(Collectors.toSet());
        objects = searched.isEmpty() ? List.of() : LiveObjects.of(searched, world, mapping.after());
    }

    /**
     * Makes the save wait early if a new field certainly cannot be set up, before an initializer reads the empty field
     * and throws. {@link #run} decides the other cases, in which a parked value or an edited table may still fill it.
     */
    void requirePossible(Parking.Draft parking) {
        inUse.forEach((setUp, type) -> {
            if (setUp.method() == null
                    && !setUp.isConstructor()
                    && !parking.mayHaveValues()
                    && pastHolders(setUp, type).findAny().isPresent()) {
                throw new SaveWaits(setUp.place(), setUp.cause());
            }
        });
    }

    /**
     * Runs the statements. Call it after all other values are updated. {@code isConstructed} tests for objects that
     * already have the values which the new constructor gives.
     */
    void run(Parking.Draft parking, Predicate<Object> isConstructed) {
        Map<FieldSetUp, List<Object>> holders = new LinkedHashMap<>();
        inUse.forEach((setUp, type) -> holders.put(
                setUp,
                pastHolders(setUp, type)
                        .filter(holder -> !(setUp.isConstructor() && isConstructed.test(holder))
                                && setUp.fields().stream().noneMatch(field -> parking.hasGivenBack(holder, field)))
                        .toList()));
        holders.forEach((setUp, missed) -> {
            if (setUp.method() == null && !missed.isEmpty()) {
                throw new SaveWaits(setUp.place(), setUp.cause());
            }
        });
        holders.forEach((setUp, missed) -> {
            if (!missed.isEmpty()) {
                run(setUp, requireNonNull(inUse.get(setUp)), missed, world);
            }
            initializeBesideParkedValues(setUp, parking);
        });
        DeferredSetUp ofStatics = new DeferredSetUp(world.log());
        DeferredSetUp ofObjects = new DeferredSetUp(world.log());
        deferred.forEach((setUp, type) ->
                (setUp.isStatic() ? ofStatics : ofObjects).add(setUp, type, sliceOf(setUp, type), patch));
    }

    /** Only an added field notices its first use. An enum's constants get their fields with the class's statics. */
    private boolean canBeDeferred(FieldSetUp setUp, Class<?> type) {
        Set<String> added = patch.diff().fields().stream()
                .filter(FieldChange.Added.class::isInstance)
                .map(change -> change.field().className() + "." + change.field().name())
                .collect(Collectors.toSet());
        return setUp.method() != null
                && !Enum.class.isAssignableFrom(type)
                && Stream.concat(setUp.fields().stream(), setUp.lateFields().stream())
                        .allMatch(field -> added.contains(field.className() + "." + field.name()));
    }

    private static Method sliceOf(FieldSetUp setUp, Class<?> type) {
        return requireNonNull(ScriptLoader.of(type))
                .generatedMethod(type, requireNonNull(setUp.method()), setUp.isStatic());
    }

    static void call(Method slice, Object holder) {
        // In a companion class, the method takes its object as a parameter.
        Reflect.call(slice, holder, slice.getParameterCount() == 0 ? new Object[0] : new Object[] {holder});
    }

    /**
     * An object that has got a parked value back skips the set-up code, but its other new fields still need their
     * initializers.
     */
    private void initializeBesideParkedValues(FieldSetUp setUp, Parking.Draft parking) {
        Class<?> type = requireNonNull(inUse.get(setUp));
        for (SourceField late : setUp.lateFields()) {
            Field field = requireNonNull(Layout.of(type).declaredField(late.name()));
            pastHolders(setUp, type)
                    .filter(holder -> !parking.hasGivenBack(holder, late)
                            && setUp.fields().stream().anyMatch(other -> parking.hasGivenBack(holder, other)))
                    .forEach(holder -> OpenField.of(field).set(holder, InitialValue.orZero(field, holder)));
        }
    }

    private Stream<Object> pastHolders(FieldSetUp setUp, Class<?> type) {
        return (setUp.isStatic() ? Stream.of(Statics.HOLDER) : objects.stream().filter(type::isInstance))
                .filter(holder -> isPast(setUp.phase(), holder, world));
    }

    private static boolean isPast(SetUpCode.Phase phase, Object holder, LiveWorld world) {
        Slot slot = holder instanceof Component component ? Slot.of(component) : null;
        return switch (phase) {
            case CONSTRUCTED -> true;
            case CREATED -> slot == null || slot.created() && !slot.removed();
            case STARTED -> slot == null ? world.frame() > 0 : slot.started() && !slot.removed();
        };
    }

    private static void run(FieldSetUp setUp, Class<?> type, List<Object> holders, LiveWorld world) {
        Method slice = sliceOf(setUp, type);
        try {
            for (Object holder : holders) {
                world.cursor().index++;
                call(slice, holder);
            }
        } catch (RuntimeException failure) {
            throw new SaveWaits(
                    setUp.place(),
                    setUp.cause() + ", and that fails when it runs alone ("
                            + Failure.of(failure).cause() + ")");
        }
    }
}
