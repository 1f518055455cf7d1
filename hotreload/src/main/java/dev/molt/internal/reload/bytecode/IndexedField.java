package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * A field that depends on the order or number of an enum's constants or a static table's rows, as {@code counts} does
 * in {@code counts[ore.ordinal()]} and {@code counts = new int[WAVES.length]}.
 *
 * @param makers the possible sources of the field's array length or number, if some of them have nothing to do with the
 *     table, as when the code has both {@code new Bag(ITEMS.length)} and {@code new Bag(4)}. Otherwise empty
 */
public record IndexedField(FieldName field, FieldName table, Kind kind, Set<Maker> makers) {
    public enum Kind {
        /** An array with a slot for each row. */
        ARRAY,
        /** A list, or an array of arrays, that is indexed by the rows. */
        OTHER_CONTAINER,
        /** An integer that holds an ordinal, or an array of such. */
        ORDINAL,
        /** An integer with a bit for each constant, as in {@code keys |= 1 << key.ordinal()}. */
        BITS,
        /** An integer that holds the number of rows, in a class that also has an {@link #ARRAY} for the same table. */
        COUNT
    }

    /**
     * One argument that a field's size or number may come from, such as that of {@code new Bag(ITEMS.length)} or {@code new Bag(4)}.
     *
     * @param constant the argument, if it is a constant
     * @param keptIn the field that takes the object which is made with the argument, if one does
     */
    public record Maker(
            Source source,
            @Nullable Integer constant,
            @Nullable FieldName keptIn) {
        public enum Source {
            /** Just the table's size. */
            SIZE,
            /** An ordinal, or a number that is worked out from the table's size. */
            TABLE,
            OTHER
        }

        public boolean mayGive(int number, int tableSize) {
            return source == Source.SIZE ? number == tableSize : constant == null || constant == number;
        }
    }

    /**
     * Finds the fields that depend on those tables. It searches the code of {@code users}, and the methods to which
     * that code passes a table's size or an ordinal. {@code tables} may also name an {@code int} field that holds an
     * id. A read of that field is then treated like a call of {@code ordinal()}.
     */
    public static List<IndexedField> allIn(List<ClassNode> users, Set<FieldName> tables, ValueTracer.Classes classes) {
        return new IndexedFieldFinder(tables, new ValueTracer(classes)).findIn(users);
    }
}
