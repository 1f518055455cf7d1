package dev.molt.internal.graph.access;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some objects of one class, of which one field at a time is read or written as a <em>column</em>: an array with a value
 * for each object. The objects' class is checked once, where an {@link OpenField} checks it at each access.
 *
 * <p>A row may have no object. Its value in each column is then null or zero.
 */
public final class ObjectBatch {
    private final Class<?> type;
    private final @Nullable Object[] objects;

    /** Copies that range of the array. It throws if an object in it is not of that class. */
    public ObjectBatch(Class<?> type, @Nullable Object[] objects, int from, int to) {
        this.type = type;
        this.objects = Arrays.copyOfRange(objects, from, to);
        for (Object object : this.objects) {
            if (object != null && !type.isInstance(object)) {
                throw new IllegalArgumentException(object.getClass() + " is not " + type);
            }
        }
    }

    public int size() {
        return objects.length;
    }

    public @Nullable Object get(int row) {
        return objects[row];
    }

    /** Reads a reference field. If the column {@code earlier} has the same values, it is returned in place of a copy. */
    public @Nullable Object[] references(OpenField field, @Nullable Object @Nullable [] earlier) {
        field.requireKind(field.isReference());
        @Nullable Object[] bases = basesOf(field, false);
        long offset = field.offset();
        int row = 0;
        if (earlier != null && earlier.length == bases.length) {
            while (row < bases.length && earlier[row] == reference(bases[row], offset)) {
                row++;
            }
            if (row == bases.length) {
                return earlier;
            }
        }
        @Nullable Object[] column = new Object[bases.length];
        for (row = 0; row < bases.length; row++) {
            column[row] = reference(bases[row], offset);
        }
        return column;
    }

    /** As {@link #references}, for the raw bits of a primitive field. */
    public long[] bits(OpenField field, long @Nullable [] earlier) {
        field.requireKind(!field.isReference());
        @Nullable Object[] bases = basesOf(field, false);
        long offset = field.offset();
        int size = field.size();
        int row = 0;
        if (earlier != null && earlier.length == bases.length) {
            while (row < bases.length && earlier[row] == bits(bases[row], offset, size)) {
                row++;
            }
            if (row == bases.length) {
                return earlier;
            }
        }
        long[] column = new long[bases.length];
        for (row = 0; row < bases.length; row++) {
            column[row] = bits(bases[row], offset, size);
        }
        return column;
    }

    /** Writes the references that differ from the present ones, as each write is work for the garbage collector. */
    public void setReferences(OpenField field, @Nullable Object[] column) {
        field.requireKind(field.isReference());
        @Nullable Object[] bases = basesOf(field, true);
        for (int row = 0; row < bases.length; row++) {
            Object base = bases[row];
            if (base != null && Memory.reference(base, field.offset()) != column[row]) {
                Memory.setReference(base, field.offset(), field.type().cast(column[row]));
            }
        }
    }

    public void setBits(OpenField field, long[] column) {
        field.requireKind(!field.isReference());
        @Nullable Object[] bases = basesOf(field, true);
        for (int row = 0; row < bases.length; row++) {
            Object base = bases[row];
            if (base != null) {
                Memory.setBits(base, field.offset(), field.size(), column[row]);
            }
        }
    }

    /** For each row, the object in which the field's value lies. That is another one for a static or an added field. */
    private @Nullable Object[] basesOf(OpenField field, boolean toWrite) {
        if (field.liesInObjectsOf(type)) {
            return objects;
        }
        @Nullable Object[] bases = new Object[objects.length];
        for (int row = 0; row < objects.length; row++) {
            bases[row] = objects[row] == null ? null : field.base(objects[row], toWrite);
        }
        return bases;
    }

    private static @Nullable Object reference(@Nullable Object base, long offset) {
        return base == null ? null : Memory.reference(base, offset);
    }

    private static long bits(@Nullable Object base, long offset, int size) {
        return base == null ? 0 : Memory.bits(base, offset, size);
    }
}
