package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a patch's {@link FieldChange}s to the live objects, in place. Most new fields need no work here, because an
 * object initializes such a field at its first use. The heap is searched for the objects only if that would be too
 * late, or if their old values are needed.
 */
final class FieldUpdates {

    private final LiveWorld world;
    private final Generation generation;
    private final Program after;
    private final List<FieldChange> changes;
    private final Journal journal;
    private final Parking.Draft parking;
    private final ReloadWarnings warnings;

    /**
     * The removed fields of each object. An object that loses none, but may get a parked value back, has an empty list.
     */
    private final Map<Object, List<Field>> losses = new IdentityHashMap<>();

    private final Patch patch;
    private final CommitTime time;
    private List<Object> objects = List.of();

    FieldUpdates(
            LiveWorld world,
            ClassMapping mapping,
            Patch patch,
            Journal journal,
            Parking.Draft parking,
            ReloadWarnings warnings,
            CommitTime time) {
        this.time = time;
        this.world = world;
        generation = mapping.before();
        after = mapping.after().program();
        this.journal = journal;
        this.parking = parking;
        this.warnings = warnings;
        this.patch = patch;
        changes = patch.diff().fields();
    }

    /** Finds the affected objects, and parks the values of removed fields. Call it while the old code is in place. */
    void readOldValues() {
        Set<Class<?>> searched = changes.stream()
                .filter(change -> !change.field().isStatic() && needsObjects(change))
                .<Class<?>>map(change -> classOf(change.field()))
                .filter(ScriptLoader::isInitialized)
                .collect(Collectors.toSet());
        objects = searched.isEmpty() ? List.of() : LiveObjects.of(searched, world, generation);
        for (FieldChange change : changes) {
            if (change instanceof FieldChange.Removed removed) {
                Field field = fieldOf(removed.field());
                List<Class<?>> heirs = removed.movedTo().stream()
                        .<Class<?>>map(generation::load)
                        .toList();
                holdersOf(removed.field())
                        .filter(holder ->
                                heirs.stream().noneMatch(heir -> holder == Statics.HOLDER || heir.isInstance(holder)))
                        .forEach(holder -> losses.computeIfAbsent(holder, unused -> new ArrayList<>())
                                .add(field));
            } else if (change instanceof FieldChange.Edited edited) {
                readOldValue(edited);
            } else if (change instanceof FieldChange.Added added
                    && !added.movedFrom().isEmpty()) {
                List<OpenField> sources = added.movedFrom().stream()
                        .map(old -> OpenField.of(fieldOf(old)))
                        .toList();
                // The field moves here from a superclass or subclass. If an earlier patch added it there, it is
                // initialized only at its first use. So read it on every object now, while its old initializer still
                // exists.
                added.movedFrom().forEach(old -> holdersOf(old).forEach(OpenField.of(fieldOf(old))::get));
                patch.cellsOf(added.field()).takeOver(sources);
            }
        }
        if (parking.mayHaveValues()) {
            objects.forEach(object -> losses.putIfAbsent(object, List.of()));
        }
        if (!losses.isEmpty()) {
            Stream.concat(objects.stream(), Stream.of(Statics.HOLDER))
                    .filter(losses::containsKey)
                    .forEach(holder -> parking.takeInPlace(holder, requireNonNull(losses.get(holder)), warnings));
        }
    }

    /**
     * Returns the static fields that the patch adds or resets, in classes that are already initialized. Compile-time
     * constants are left out. Call it once the new code is installed.
     */
    Stream<Field> freshStatics() {
        return changes.stream()
                .filter(change -> isFresh(change) && !isLeftToFirstUse(change))
                .map(FieldChange::field)
                .filter(field ->
                        field.isStatic() && field.constant() == null && ScriptLoader.isInitialized(classOf(field)))
                .map(this::fieldOf);
    }

    /**
     * Initializes the added fields, updates the edited ones, and restores parked values. Call it after the static
     * fields are updated. If the same commit also swaps, {@code successor} maps each old object to its replacement.
     */
    void apply(UnaryOperator<@Nullable Object> successor) {
        objects = objects.stream().map(successor).filter(Objects::nonNull).toList();
        for (FieldChange change : changes) {
            if (change instanceof FieldChange.Added added) {
                begin(added);
            } else if (change instanceof FieldChange.Edited edited) {
                update(edited);
            }
        }
        giveBack(losses.keySet());
    }

    /**
     * Returns the names of the class's fields that the patch adds or resets, and that so have no value from the old
     * code.
     */
    Set<String> freshFieldsOf(Class<?> type) {
        return changes.stream()
                .filter(FieldUpdates::isFresh)
                .filter(change -> classOf(change.field()).isAssignableFrom(type))
                .map(change -> change.field().name())
                .collect(Collectors.toSet());
    }

    private static boolean isFresh(FieldChange change) {
        return change instanceof FieldChange.Added added && added.movedFrom().isEmpty()
                || change instanceof FieldChange.Edited edited && edited.fate() == FieldFate.FRESH;
    }

    /**
     * Whether a new field's initializer is left to the field's first use, instead of running in the commit. That only
     * happens under {@link CommitTime#ANY_TIME}.
     *
     * <p>Even then, the commit initializes a static field in two cases. One is an initializer that only computes, and
     * so can run on any thread. It should not wait, as it may register something that the program needs. The other is a
     * field that the class's static blocks use.
     */
    private boolean isLeftToFirstUse(FieldChange change) {
        SourceField field = change.field();
        if (time != CommitTime.ANY_TIME || !(change instanceof FieldChange.Added) || !field.standsAlone()) {
            return false;
        } else if (!field.isStatic()) {
            return true;
        }
        MethodSummary blocks = requireNonNull(after.owner(field.className()))
                .methods(field.className())
                .get(MethodSummary.initializerOf(StaticBlocks.NAME));
        return !ReachedCode.during(after, field.className(), MethodSummary.initializerOf(field.name()))
                        .onlyComputes()
                && (blocks == null || !ReachedCode.during(after, blocks).usesField(field.member()));
    }

    private boolean needsObjects(FieldChange change) {
        if (change instanceof FieldChange.Added added) {
            return parking.mayHaveValues()
                    || added.field().standsAlone() && !canWait(added.field().initializer()) && !isLeftToFirstUse(added);
        } else if (change instanceof FieldChange.Edited edited && edited.fate() != FieldFate.FRESH) {
            return Component.class.isAssignableFrom(classOf(edited.field()))
                    || parking.mayHaveValues()
                    || OpenField.of(fieldOf(edited.before())).isInCells();
        }
        return true;
    }

    /**
     * Whether the initializer can be left until the field is first used. It cannot if it reads a static such as {@code
     * Game.current}, which may change meanwhile.
     */
    private boolean canWait(@Nullable Initializer initializer) {
        return initializer == null
                || initializer.isTimeless()
                        && initializer.staticsRead().stream()
                                .map(generation::load)
                                .allMatch(type -> type == null || type.isEnum());
    }

    private void readOldValue(FieldChange.Edited edited) {
        if (edited.fate() == FieldFate.FRESH) {
            return;
        }
        OpenField field = OpenField.of(fieldOf(edited.before()));
        if (field.isInCells()) {
            // An earlier patch added this field, so each object initializes it at first use. Read it on every object
            // now, so that all get their value from the old initializer before the edited one is installed.
            holdersOf(edited.field()).forEach(field::get);
        }
    }

    private void begin(FieldChange.Added added) {
        SourceField source = added.field();
        if (!ScriptLoader.isInitialized(classOf(source)) || isSetByClassSetUp(source)) {
            return;
        }
        Field field = fieldOf(source);
        if (!source.standsAlone() || patch.isLate(field) || isLeftToFirstUse(added)) {
            return;
        }
        if (!canWait(source.initializer())) {
            OpenField cells = OpenField.of(field);
            holdersOf(source).forEach(cells::get);
        } else {
            tryOut(source, field);
        }
    }

    private void update(FieldChange.Edited edited) {
        SourceField source = edited.field();
        boolean isConstant = source.isStatic() && source.constant() != null;
        if (!isConstant && isSetByClassSetUp(source)) {
            return;
        }
        Field field = fieldOf(source);
        if (isConstant) {
            // Write the constant's new value to its field. Compiled code has the value inlined, but reflection reads
            // the field, and redefining a class does not update it.
            journal.set(field, null, source.boxedConstant());
        } else if (edited.fate() == FieldFate.FRESH) {
            holdersOf(source).forEach(holder -> journal.set(field, holder, InitialValue.orZero(field, holder)));
        } else if (!Objects.equals(edited.before().initializer(), source.initializer())
                && time == CommitTime.BETWEEN_FRAMES
                && holdersOf(source).findAny().isPresent()) {
            tryOut(source, field);
        }
    }

    /** Whether {@link ValueUpdates} sets the field, as it does for statics and the fields of enum constants. */
    private boolean isSetByClassSetUp(SourceField field) {
        return field.isStatic() || Enum.class.isAssignableFrom(classOf(field)) && !field.resets();
    }

    /**
     * Evaluates an initializer once and drops the value, so that one which throws undoes the reload, as it does in a
     * swap.
     */
    private void tryOut(SourceField source, Field field) {
        Initializer initializer = source.initializer();
        // Evaluate only an initializer that uses nothing but constants, the JDK and JOML. One that calls script code
        // could have side effects, such as registering a live object as a listener a second time.
        if (initializer != null && initializer.kind() == Initializer.Kind.PLAIN) {
            Class<?> type = field.getDeclaringClass();
            holdersOf(source)
                    .findFirst()
                    .or(() -> Optional.of(type)
                            .filter(own -> !Modifier.isAbstract(own.getModifiers()))
                            .map(LoadedClasses::allocate))
                    .ifPresent(holder -> InitialValue.orZero(field, holder));
        }
    }

    private void giveBack(Set<Object> holders) {
        Map<Class<?>, List<List<Field>>> byClass = new HashMap<>();
        for (Object holder : Stream.concat(
                        holders.stream().filter(each -> each != Statics.HOLDER),
                        Stream.of(Statics.HOLDER).filter(any -> parking.mayHaveValues()))
                .toList()) {
            List<List<Field>> fields = byClass.computeIfAbsent(
                    holder.getClass(),
                    unused -> List.of(
                            fieldsOf(
                                    holder,
                                    change -> change instanceof FieldChange.Added added
                                            && added.movedFrom().stream()
                                                    .noneMatch(old -> old.isStatic()
                                                            || classOf(old).isInstance(holder))),
                            fieldsOf(
                                    holder,
                                    change -> change instanceof FieldChange.Edited edited
                                            && !edited.field().formerNames().isEmpty())));
            parking.giveBackInPlace(holder, fields.get(0), fields.get(1), journal, warnings);
        }
    }

    private List<Field> fieldsOf(Object holder, Predicate<FieldChange> chosen) {
        return changes.stream()
                .filter(chosen)
                .map(FieldChange::field)
                .filter(field -> field.isStatic()
                        ? holder == Statics.HOLDER && ScriptLoader.isInitialized(classOf(field))
                        : classOf(field).isInstance(holder))
                .map(this::fieldOf)
                .toList();
    }

    private Stream<Object> holdersOf(SourceField field) {
        Class<?> type = classOf(field);
        Stream<Object> holders = field.isStatic()
                ? Stream.of(Statics.HOLDER).filter(any -> ScriptLoader.isInitialized(type))
                : objects.stream().filter(type::isInstance);
        // Advance the watchdog's cursor, so that the time limit applies to each object separately.
        return holders.peek(any -> world.cursor().index++);
    }

    /** Looks the field up in the version of its class that is currently installed. */
    private Field fieldOf(SourceField field) {
        return requireNonNull(Layout.of(classOf(field)).declaredField(field.name()));
    }

    private Class<?> classOf(SourceField field) {
        return requireNonNull(generation.load(field.className()));
    }
}
