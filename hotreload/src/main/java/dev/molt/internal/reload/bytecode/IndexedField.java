package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * A field that depends on the order or number of an enum's constants or a static table's rows, as {@code counts} does
 * in {@code counts[ore.ordinal()]} and {@code counts = new int[WAVES.length]}.
 *
 * @param makers the expressions that may supply the field's array length or {@code int} value. The set is empty unless
 *     some of them are unrelated to the table, as when the code has both {@code new Bag(ITEMS.length)} and
 *     {@code new Bag(4)}
 */
public record IndexedField(FieldName field, FieldName table, Kind kind, Set<Maker> makers) {
    public enum Kind {
        /** An array with one element for each enum constant or table row. */
        ARRAY,
        /** A list or an array of arrays that is indexed by an enum's ordinals, or sized by a static table's length. */
        OTHER_CONTAINER,
        /** An integer that holds an ordinal, or an array of such. */
        ORDINAL,
        /** An integer with a bit for each constant, as in {@code keys |= 1 << key.ordinal()}. */
        BITS,
        /** An integer that holds the number of rows, in a class that also has an {@link #ARRAY} for the same table. */
        COUNT
    }

    /**
     * One expression that may supply a field's array length or {@code int} value, such as the argument in
     * {@code new Bag(ITEMS.length)} or in {@code new Bag(4)}.
     *
     * @param constant the expression's value, if it is a constant
     * @param keptIn the field in which the constructed object is stored, such as {@code bag} in
     *     {@code bag = new Bag(4)}, or null if there is none
     */
    public record Maker(
            Source source,
            @Nullable Integer constant,
            @Nullable FieldName keptIn) {
        public enum Source {
            /** Exactly the table's size, such as {@code ITEMS.length}. */
            SIZE,
            /**
             * An enum constant's ordinal, or a number computed from the table's size, such as {@code ITEMS.length + 1}.
             */
            TABLE,
            OTHER
        }

        public boolean mayGive(int number, int tableSize) {
            return source == Source.SIZE ? number == tableSize : constant == null || constant == number;
        }
    }

    /**
     * Finds the fields that are sized or indexed by the enums or static arrays in {@code tables}.
     * It searches the code of {@code users}, and the methods to which
     * that code passes a table's size or an ordinal. {@code tables} may also name an {@code int} field that holds an
     * id. A read of that field is then treated like a call of {@code ordinal()}.
     */
    public static List<IndexedField> allIn(List<ClassNode> users, Set<FieldName> tables, ValueTracer.Classes classes) {
        return new IndexedFieldFinder(tables, new ValueTracer(classes)).findIn(users);
    }
}
