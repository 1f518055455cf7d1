package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.FilledMap;
import dev.molt.internal.reload.bytecode.IndexedField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.diff.ProgramClasses;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.plan.Unit;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * Applies edited initializers to the live values, in the same way for a patch and a swap. It works in two phases.
 * Before the new code is installed, {@link #runOldCode} records what the old initializers give. Afterwards, the other
 * methods run the new initializers and merge the differences.
 */
public final class ValueUpdates {
    private final LiveWorld world;
    private final ClassMapping mapping;
    private final UpdateWriter changes;
    private final HandedOutIds ids;
    private final StaticUpdates statics;
    private final InstanceFieldUpdates instances;
    private final IndexedArrays arrays;
    private final MapEntryUpdates maps;
    private final ResizedArrays resized;
    private final StaticFlips flips;
    private final List<Object> carried = new ArrayList<>();

    /** Finds the initializers and tables that the edit affects. Call it before the new code is installed. */
    public ValueUpdates(LiveWorld world, ClassMapping mapping, Journal journal) {
        this.world = world;
        this.mapping = mapping;
        List<ClassPair> edited = ClassPair.edited(mapping);
        List<StaticEdit> staticEdits = StaticEdit.allOf(edited, mapping);
        Map<FieldName, EditedTable> tables = EditedTable.allOf(edited, staticEdits);
        tables.values().forEach(table -> carried.add(table.oldRows()));
        ProgramClasses classes = new ProgramClasses(mapping.before().program());
        List<ClassNode> users = EditedTable.usersOf(
                        tables.values(), mapping.before().program())
                .stream()
                .map(name -> requireNonNull(classes.named(name)))
                .toList();
        arrays = new IndexedArrays(IndexedField.allIn(users, tables.keySet(), classes), tables, mapping);
        maps = new MapEntryUpdates(FilledMap.allIn(users, tables.keySet(), classes), tables, mapping);
        changes = new UpdateWriter(journal, mapping, arrays::concerns);
        ids = new HandedOutIds(mapping.after());
        statics = new StaticUpdates(staticEdits, mapping, changes, ids, this::progress);
        instances = new InstanceFieldUpdates(edited, staticEdits, mapping);
        resized = new ResizedArrays(edited, hasEditedConstant(mapping));
        flips = new StaticFlips(edited, mapping);
    }

    /**
     * Throws {@code SaveWaits} if a static initializer that must run again calls LWJGL. Only the thread that owns the
     * program's window may do that.
     */
    public void requireNoDrawing() {
        statics.requireNoDrawing();
    }

    public void runOldCode(Parking.Draft parking) {
        Set<Class<?>> classes = Stream.of(
                        instances.classes(), arrays.classes(), maps.classes(), resized.classes(), flips.classes())
                .flatMap(each -> each)
                .collect(Collectors.toSet());
        List<Object> objects = classes.isEmpty() ? List.of() : LiveObjects.of(classes, world, mapping.before());
        arrays.readOldValues(objects, carried::add);
        maps.noteHolders(objects, carried::add);
        resized.noteHolders(objects, carried::add);
        flips.readOldValues(objects, carried::add, parking);
        statics.runOldCode(carried::add);
        instances.runOldCode(objects, carried::add, this::progress);
    }

    /**
     * Returns the collections that {@link #runOldCode} has filled. A swap must replace the old objects in them before
     * the second phase.
     */
    public List<Object> carried() {
        return carried;
    }

    /**
     * Updates the static fields. {@code fresh} are the static fields and enum constants that have no value from the old
     * code.
     */
    public void updateStatics(Collection<Field> fresh) {
        statics.apply(fresh);
    }

    /** Updates the instance fields, and whatever depends on an edited table. Call it after {@link #updateStatics}. */
    public void updateObjects() {
        instances.apply(changes, this::progress);
        arrays.apply(changes);
        maps.apply(changes);
        resized.apply(changes);
        TableAliases.update(changes, world, mapping.after());
        ids.requireNoneStored(changes, world);
        StoredIndexes.requireValid(changes, world, mapping.after());
    }

    /**
     * Restores the values of fields that gained or lost {@code static}. Call it after the new fields are initialized.
     */
    public void keepFlippedFields() {
        flips.apply(changes);
    }

    /**
     * Whether the live object was merged with a copy that an initializer constructed in the new code. If so, its new
     * fields already have their values, and no set-up code needs to run for them.
     */
    public boolean isUpToDate(Object object) {
        return changes.isUpToDate(object);
    }

    /** The names of the fields that got other values. */
    public Set<String> changedFields() {
        return changes.fieldNames();
    }

    /** Returns an interface's field that needs a new value, which only loading a new class can give it, or null. */
    public @Nullable Field fixedField() {
        return changes.fixedField();
    }

    /**
     * Copies the fields that only a constructor can set from {@code twin}, a newly constructed instance, to the live
     * component. References to the twin inside those values are redirected to the component.
     */
    public static void takeFromConstructor(Object component, Object twin, List<Field> fields) {
        fields.forEach(field -> OpenField.of(field).copy(twin, OpenField.of(field), component));
        Map<Object, Object> live = new IdentityHashMap<>(Map.of(twin, component));
        Twins.replace(
                live,
                fields.stream().map(field -> OpenField.of(field).get(component)).toList(),
                Component.class::isInstance);
    }

    /**
     * Whether the edit changes an {@code int} constant. Classes that were never initialized count too, because the
     * compiler inlines a constant into the code that uses it.
     */
    private static boolean hasEditedConstant(ClassMapping mapping) {
        return mapping.editedCode().stream()
                .anyMatch(
                        path -> !intConstants(mapping.after(), path).containsAll(intConstants(mapping.before(), path)));
    }

    private static Set<String> intConstants(Generation generation, String path) {
        Unit unit = generation.program().unit(path);
        return unit == null
                ? Set.of()
                : unit.classes().keySet().stream()
                        .flatMap(name -> unit.fields(name, generation.platform().buildType()).values().stream())
                        .filter(field -> field.constant() instanceof Integer)
                        .map(field -> field.className() + "." + field.name() + "=" + field.constant())
                        .collect(Collectors.toSet());
    }

    /** Tells the watchdog that the work is advancing, so that the time limit applies to each initializer separately. */
    private void progress() {
        world.cursor().index++;
    }
}
