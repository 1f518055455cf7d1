package dev.molt.internal.reload.update;

import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.ArrayIndexes;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.diff.ProgramClasses;
import dev.molt.internal.reload.load.Generation;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Makes a save wait if an edited table would invalidate an index that a field stores. For example, the code reads
 * {@code WAVES[wave]}, {@code wave} is 4, and the edit shortens the table to three entries. The same goes for the index
 * of an item that the game has added, if the edit moves that item.
 */
final class StoredIndexes {
    private final UpdateWriter changes;
    private final LiveWorld world;
    private final Generation generation;

    private StoredIndexes(UpdateWriter changes, LiveWorld world, Generation generation) {
        this.changes = changes;
        this.world = world;
        this.generation = generation;
    }

    /**
     * Throws {@link SaveWaits} if a stored index has become invalid. Call it once the new code is in place and the
     * tables are up to date.
     */
    static void requireValid(UpdateWriter changes, LiveWorld world, Generation generation) {
        Map<Field, List<UpdateWriter.Table>> concerned = changes.tables().stream()
                .filter(table -> sizeOf(table) >= 0
                        && sizeOf(table) != table.size()
                        && Math.min(sizeOf(table), changes.firstAddedRow(table)) < table.size())
                .collect(Collectors.groupingBy(UpdateWriter.Table::field, LinkedHashMap::new, Collectors.toList()));
        concerned.forEach(new StoredIndexes(changes, world, generation)::check);
    }

    private void check(Field tableField, List<UpdateWriter.Table> tables) {
        for (ArrayIndexes.Stored stored : ArrayIndexes.storedInto(
                FieldName.of(tableField),
                tableField.getType().descriptorString(),
                new ProgramClasses(generation.program()))) {
            LiveField index = LiveField.of(stored.field(), generation);
            if (index != null) {
                check(stored, index, tables);
            }
        }
    }

    private void check(ArrayIndexes.Stored stored, LiveField index, List<UpdateWriter.Table> tables) {
        Class<?> owner = index.field().getDeclaringClass();
        List<Object> holders = index.holders(world);
        for (UpdateWriter.Table table : tables) {
            // If the object that holds the array or collection also has the index field, assume that it uses only its
            // own index. Otherwise check the index in every object that has the field.
            for (Object holder : owner.isInstance(table.holder()) ? List.of(table.holder()) : holders) {
                int position = index.get(holder) instanceof Number number ? number.intValue() + stored.offset() : -1;
                boolean isMoved = position >= changes.firstAddedRow(table);
                if (position < table.size() && (isMoved || position >= sizeOf(table) && !stored.isChecked())) {
                    throw new SaveWaits(
                            index.field(),
                            "'" + stored.field().name() + "' holds a position in '"
                                    + table.field().getName()
                                    + (isMoved ? "' whose item would move" : "' that the shorter table does not have"));
                }
            }
        }
    }

    private static int sizeOf(UpdateWriter.Table table) {
        return Rows.countOf(OpenField.of(table.field()).get(table.holder()));
    }
}
