package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Slice;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.FieldSetUp;
import dev.molt.internal.reload.patch.Patch;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    private final Generation generation;
    private final CommitTime time;

    /**
     * The set-up statements that this commit does not run, each with the class that needs them. They run for each
     * object when it first uses one of the new fields, so the commit need not find the objects to run them.
     */
    private final Map<FieldSetUp, Class<?>> deferred = new LinkedHashMap<>();

    /**
     * Finds the live objects whose classes have new fields to set up. Call this after the new code is installed, and
     * before any of it has run.
     */
    NewFieldSetUp(Patch patch, LiveWorld world, ClassMapping mapping, CommitTime time) {
        this.world = world;
        this.patch = patch;
        this.time = time;
        generation = mapping.after();
        for (FieldSetUp setUp : patch.setUps()) {
            Class<?> type = requireNonNull(mapping.after().load(setUp.holderClass()));
            if (ScriptLoader.isInitialized(type)) {
                (time == CommitTime.ANY_TIME && canBeDeferred(setUp, type) ? deferred : inUse).put(setUp, type);
            }
        }
        Set<Class<?>> searched = Stream.concat(
                        inUse.entrySet().stream(),
                        deferred.entrySet().stream()
                                .filter(each ->
                                        !each.getKey().assumedUnchanged().isEmpty()))
                .filter(each -> !each.getKey().isStatic())
                .map(Map.Entry::getValue)
                .collect(Collectors.toSet());
        objects = searched.isEmpty() ? List.of() : LiveObjects.of(searched, world, mapping.after());
    }

    /**
     * Throws {@link SaveWaits} if it is already certain that a new field cannot be given its value. Checking early
     * keeps an initializer from reading the unset field and throwing. {@link #run} decides the other cases, in which
     * the field may still get its value from a parked one or from an edited initializer.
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
     * Runs the set-up statements that assign the new fields on the live objects. Call it after all other values are
     * updated. {@code isConstructed} tests whether an object already has the values that the new constructor gives, and
     * so can skip the constructor's statements.
     */
    void run(Parking.Draft parking, Predicate<Object> isConstructed) {
        Map<FieldSetUp, List<Object>> holders = new LinkedHashMap<>();
        inUse.forEach((setUp, type) -> holders.put(
                setUp,
                pastHolders(setUp, type)
                        .filter(holder -> !(setUp.isConstructor() && isConstructed.test(holder))
                                && setUp.fields().stream().noneMatch(field -> parking.hasGivenBack(holder, field)))
                        .toList()));
        Map<FieldSetUp, List<Map<Integer, @Nullable Object>>> arguments = new HashMap<>();
        holders.forEach((setUp, missed) -> {
            if (setUp.method() == null && !missed.isEmpty()) {
                throw new SaveWaits(setUp.place(), setUp.cause());
            }
            requireUnchanged(setUp, missed.stream());
            arguments.put(setUp, argumentsOf(setUp, missed));
        });
        deferred.forEach((setUp, type) -> requireUnchanged(setUp, pastHolders(setUp, type)));
        holders.forEach((setUp, missed) -> {
            if (!missed.isEmpty()) {
                run(setUp, missed, requireNonNull(arguments.get(setUp)));
            }
            initializeBesideParkedValues(setUp, parking);
        });
        DeferredSetUp ofStatics = new DeferredSetUp(world.log());
        DeferredSetUp ofObjects = new DeferredSetUp(world.log());
        deferred.forEach((setUp, type) ->
                (setUp.isStatic() ? ofStatics : ofObjects).add(setUp, type, sliceOf(setUp, type), patch));
    }

    private void requireUnchanged(FieldSetUp setUp, Stream<Object> holders) {
        List<Field> fields = setUp.assumedUnchanged().stream()
                .map(name -> requireNonNull(
                        Layout.of(requireNonNull(generation.load(name.owner()))).declaredField(name.name())))
                .toList();
        holders.forEach(holder -> fields.stream()
                .filter(field -> UnclearRenames.hasState(field, holder))
                .findFirst()
                .ifPresent(field -> {
                    throw new SaveWaits(
                            setUp.place(), setUp.cause() + " from '" + field.getName() + "', which has changed since");
                }));
    }

    private List<Map<Integer, @Nullable Object>> argumentsOf(FieldSetUp setUp, List<Object> holders) {
        // In a plain program, the save must wait if the statements need constructor arguments. They cannot be postponed
        // to the field's first use, and if they ran now, the program's threads could read the field before it is set.
        if (time == CommitTime.ANY_TIME && !setUp.arguments().isEmpty() && !holders.isEmpty()) {
            throw new SaveWaits(
                    setUp.place(),
                    setUp.cause() + " "
                            + Slice.withoutArgument(setUp.arguments().get(0).name()));
        }
        return holders.stream()
                .map(new LiveArguments(setUp, world, generation)::of)
                .toList();
    }

    /**
     * Whether the set-up statements can be postponed to the first use of their fields. They must need no constructor
     * arguments, and this patch must add all of the fields, as only an added field's first use can be detected. An enum
     * does not qualify, because its constants' fields are set together with its statics.
     */
    private boolean canBeDeferred(FieldSetUp setUp, Class<?> type) {
        Set<String> added = patch.diff().fields().stream()
                .filter(FieldChange.Added.class::isInstance)
                .map(change -> change.field().className() + "." + change.field().name())
                .collect(Collectors.toSet());
        return setUp.method() != null
                && setUp.arguments().isEmpty()
                && !Enum.class.isAssignableFrom(type)
                && Stream.concat(setUp.fields().stream(), setUp.lateFields().stream())
                        .allMatch(field -> added.contains(field.className() + "." + field.name()));
    }

    private static Method sliceOf(FieldSetUp setUp, Class<?> type) {
        return requireNonNull(ScriptLoader.of(type))
                .generatedMethod(type, requireNonNull(setUp.method()), setUp.isStatic());
    }

    /**
     * Calls the generated method with the set-up statements on that object. {@code arguments} maps the positions of
     * constructor parameters to their values. Any other parameter gets zero or null.
     */
    static void call(Method slice, Object holder, Map<Integer, @Nullable Object> arguments) {
        Class<?>[] types = slice.getParameterTypes();
        // If a patch added the method, it is a static method of a generated companion class, and takes the object as an
        // extra first parameter.
        int first = Modifier.isStatic(slice.getModifiers()) ? 1 : 0;
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            values[i] = i < first
                    ? holder
                    : arguments.getOrDefault(i - first, Array.get(Array.newInstance(types[i], 1), 0));
        }
        Reflect.call(slice, holder, values);
    }

    /**
     * Initializes the other new fields of each object in which one new field got a parked value back. Such an object
     * skips the set-up statements, so as to keep that value. The field initializers that would have run among those
     * statements are therefore run here.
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

    private void run(FieldSetUp setUp, List<Object> holders, List<Map<Integer, @Nullable Object>> arguments) {
        Method slice = sliceOf(setUp, requireNonNull(inUse.get(setUp)));
        try {
            for (int i = 0; i < holders.size(); i++) {
                world.cursor().index++;
                call(slice, holders.get(i), arguments.get(i));
            }
        } catch (RuntimeException failure) {
            throw new SaveWaits(
                    setUp.place(),
                    setUp.cause() + ", and that fails when it runs alone ("
                            + Failure.of(failure).cause() + ")");
        }
    }
}
