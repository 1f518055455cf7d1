package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.ResetOnReload;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.IndexedField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Program;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The writes by which edited initializers reach live objects in one commit. Each can be taken back. */
final class UpdateWriter {
    private final Journal journal;
    private final ClassMapping mapping;
    private final Predicate<Field> isIndexedByTable;
    private final Set<Object> upToDate = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> fieldNames = new HashSet<>();
    private final Map<Field, Boolean> computedIndexes = new HashMap<>();
    private @Nullable Field fixedField;

    UpdateWriter(Journal journal, ClassMapping mapping, Predicate<Field> isIndexedByTable) {
        this.journal = journal;
        this.mapping = mapping;
        this.isIndexedByTable = isIndexedByTable;
    }

    void set(Field field, Object holder, @Nullable Object value) {
        Class<?> owner = field.getDeclaringClass();
        if (owner.isInterface()
                && !mapping.arriving().contains(ScriptLoader.of(owner))
                && !OpenField.of(field).isInCells()) {
            fixedField = field;
            return;
        }
        journal.set(field, holder, value);
        if (!field.isAnnotationPresent(ResetOnReload.class)) {
            fieldNames.add(field.getName());
        }
    }

    /** Gives an array or a collection those items. An array keeps its length. */
    void refill(Object container, List<@Nullable Object> items) {
        List<@Nullable Object> before = requireNonNull(Rows.of(container));
        journal.onUndo(() -> fill(container, before));
        fill(container, items);
    }

    void refill(Map<?, ?> map, Map<@Nullable Object, @Nullable Object> entries) {
        Map<@Nullable Object, @Nullable Object> before = new LinkedHashMap<>(map);
        journal.onUndo(() -> fill(map, before));
        fill(map, entries);
    }

    void onUndo(Runnable restore) {
        journal.onUndo(restore);
    }

    /** Notes a live object that is now as the new code would have made it, but for what the game has changed. */
    void noteUpToDate(Object live) {
        upToDate.add(live);
    }

    boolean isUpToDate(Object live) {
        return upToDate.contains(live);
    }

    /** Whether {@link IndexedArrays} sees to the field's array. */
    boolean isIndexedByTable(Field field) {
        return isIndexedByTable.test(field);
    }

    /** Whether a slot of the field's array may mean something else once the array has another size. */
    boolean hasComputedIndex(Field field) {
        return computedIndexes.computeIfAbsent(field, unused -> {
            Program program = mapping.after().program();
            String path = requireNonNull(program.owner(ScriptLoader.internalName(field.getDeclaringClass())))
                    .path();
            return program.withDependents(path)
                    .flatMap(unit -> unit.file().classes().values().stream())
                    .anyMatch(bytes -> IndexedField.hasComputedIndex(bytes, field.getName()));
        });
    }

    /** The names of the fields that were written. */
    Set<String> fieldNames() {
        return fieldNames;
    }

    /** A field that was to be written and could not: the JIT builds in the value of an interface's field. Null if there is none. */
    @Nullable
    Field fixedField() {
        return fixedField;
    }

    private static void fill(Object container, List<@Nullable Object> items) {
        if (container instanceof Collection<?>) {
            Containers.asCollection(container).clear();
            Containers.asCollection(container).addAll(items);
        } else {
            IntStream.range(0, items.size()).forEach(i -> Array.set(container, i, items.get(i)));
        }
    }

    private static void fill(Map<?, ?> map, Map<@Nullable Object, @Nullable Object> entries) {
        map.clear();
        Containers.asMap(map).putAll(entries);
    }
}
