package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * A field that depends on the order or number of an enum's constants or a static table's rows, as {@code counts} does in
 * {@code counts[ore.ordinal()]} and {@code counts = new int[WAVES.length]}.
 *
 * @param makers where the field's size or number comes from, if only some objects have it from the table; else empty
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
        /** An integer that keeps the number of rows, beside an array of that size. */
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
     * Finds the fields that the code of {@code users} ties to those tables, also through the methods to which it hands a size or an
     * ordinal. An {@code int} field among the tables stands for an id, whose value counts as an ordinal.
     */
    public static List<IndexedField> allIn(List<ClassNode> users, Set<FieldName> tables, ValueTracer.Classes classes) {
        return new IndexedFieldFinder(tables, new ValueTracer(classes)).findIn(users);
    }
}
