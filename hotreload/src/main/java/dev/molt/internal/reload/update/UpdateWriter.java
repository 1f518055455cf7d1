package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.ResetOnReload;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.ArrayIndexes;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.diff.ProgramClasses;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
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

/** Writes the results of edited initializers into live objects during one commit. Each write is journaled for undo. */
final class UpdateWriter {
    /** An array or a collection that a field held before the commit wrote anything, and its size at that time. */
    record Table(Field field, Object holder, Object rows, int size) {}

    /**
     * A new array or collection that replaces one which could not be updated in place, and the field that held the old
     * one.
     */
    record Replacement(Field field, Object table) {}

    private final Journal journal;
    private final ClassMapping mapping;
    private final Predicate<Field> isIndexedByTable;
    private final Set<Object> upToDate = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> fieldNames = new HashSet<>();
    private final Map<Field, Boolean> computedIndexes = new HashMap<>();
    private final List<Table> tables = new ArrayList<>();
    private final Map<Object, Integer> firstAddedRows = new IdentityHashMap<>();
    private final Map<Object, Replacement> replacements = new IdentityHashMap<>();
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
        // Note the size of the array or collection that the field holds before the write. Skip a field that a patch has
        // added, because reading it would run its initializer.
        if (!OpenField.of(field).isInCells()) {
            noteTable(field, holder, OpenField.of(field).get(holder));
        }
        journal.set(field, holder, value);
        if (!field.isAnnotationPresent(ResetOnReload.class)) {
            fieldNames.add(field.getName());
        }
    }

    /** Replaces the content of an array or a collection with those items. An array keeps its length. */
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

    /** Records that the edit has been merged into this live object, so that later steps do not update it again. */
    void noteUpToDate(Object live) {
        upToDate.add(live);
    }

    /**
     * Records the size of the field's value if that is a non-empty array or collection, so that {@link StoredIndexes}
     * can tell later whether the edit has shrunk it.
     */
    void noteTable(Field field, Object holder, @Nullable Object value) {
        if (value != null && Rows.countOf(value) > 0) {
            tables.add(new Table(field, holder, value, Rows.countOf(value)));
        }
    }

    List<Table> tables() {
        return tables;
    }

    /** Notes that the collection's items from that index on are ones that the game has added. */
    void noteAddedRows(Object collection, int index) {
        firstAddedRows.put(collection, index);
    }

    /**
     * Returns the index of the first item that the game has appended to the table, after those from its initializer. If
     * the game has appended none, returns the table's size before the commit.
     */
    int firstAddedRow(Table table) {
        return firstAddedRows.getOrDefault(table.rows, table.size);
    }

    /**
     * Records that {@code table} replaces {@code old}. {@link TableAliases} later updates all other references to the
     * old table.
     */
    void noteReplaced(Field field, Object old, Object table) {
        replacements.putIfAbsent(old, new Replacement(field, table));
    }

    /** Returns the replacements, keyed by the identity of the old tables. */
    Map<Object, Replacement> replacements() {
        return replacements;
    }

    boolean isUpToDate(Object live) {
        return upToDate.contains(live);
    }

    /**
     * Whether the field depends on the positions in an edited enum, array or list, as an array indexed by
     * {@code ordinal()} does. If so, {@link IndexedArrays} updates it.
     */
    boolean isIndexedByTable(Field field) {
        return isIndexedByTable.test(field);
    }

    /**
     * Whether the code computes its indexes into the field's array, as in {@code cells[y * WIDTH + x]}. After a resize,
     * the same index may then mean another element.
     */
    boolean hasComputedIndex(Field field) {
        return computedIndexes.computeIfAbsent(
                field,
                unused -> ArrayIndexes.hasComputedIndex(
                        FieldName.of(field),
                        field.getType().descriptorString(),
                        new ProgramClasses(mapping.after().program())));
    }

    /** The names of the fields that were written. */
    Set<String> fieldNames() {
        return fieldNames;
    }

    /**
     * Returns an interface's field that needed a new value, or null. Such a field cannot be written, because the JIT
     * inlines its value.
     */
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
