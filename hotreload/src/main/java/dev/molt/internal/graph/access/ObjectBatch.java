package dev.molt.internal.graph.access;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some objects of one class, of which one field at a time is read or written as a <em>column</em>: an array with a
 * value for each object. The objects' class is checked once, where an {@link OpenField} checks it at each access.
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

    /**
     * Reads a reference field. If the column {@code earlier} has the same values, it is returned in place of a copy.
     */
    public @Nullable Object[] references(OpenField field, @Nullable Object @Nullable [] earlier) {
        field.requireKind(field.isReference());
        @Nullable Object[] bases = basesOf(field, false);
        if (earlier != null && firstDifference(bases, field.offset(), earlier) < 0) {
            return earlier;
        }
        @Nullable Object[] column = new Object[bases.length];
        for (int row = 0; row < bases.length; row++) {
            column[row] = reference(bases[row], field.offset());
        }
        return column;
    }

    /** As {@link #references}, for the raw bits of a primitive field. */
    public long[] bits(OpenField field, long @Nullable [] earlier) {
        field.requireKind(!field.isReference());
        @Nullable Object[] bases = basesOf(field, false);
        if (earlier != null && firstDifference(bases, field.offset(), field.size(), earlier) < 0) {
            return earlier;
        }
        long[] column = new long[bases.length];
        for (int row = 0; row < bases.length; row++) {
            column[row] = bits(bases[row], field.offset(), field.size());
        }
        return column;
    }

    /** Writes a reference field, unless it has those values already. */
    public void setReferences(OpenField field, @Nullable Object[] column) {
        field.requireKind(field.isReference());
        @Nullable Object[] bases = basesOf(field, true);
        for (int row = firstDifference(bases, field.offset(), column); row >= 0 && row < bases.length; row++) {
            Object base = bases[row];
            // Skip the values that are unchanged, as each write of a reference is work for the garbage collector.
            if (base != null && Memory.reference(base, field.offset()) != column[row]) {
                Memory.setReference(base, field.offset(), field.type().cast(column[row]));
            }
        }
    }

    public void setBits(OpenField field, long[] column) {
        field.requireKind(!field.isReference());
        @Nullable Object[] bases = basesOf(field, true);
        for (int row = firstDifference(bases, field.offset(), field.size(), column);
                row >= 0 && row < bases.length;
                row++) {
            Object base = bases[row];
            if (base != null) {
                Memory.setBits(base, field.offset(), field.size(), column[row]);
            }
        }
    }

    /**
     * Returns the first index at which the reference at {@code offset} in {@code bases[i]} is not {@code column[i]}, or
     * -1 if all match. It returns 0 if the two arrays differ in length.
     */
    private static int firstDifference(@Nullable Object[] bases, long offset, @Nullable Object[] column) {
        if (column.length != bases.length) {
            return 0;
        }
        for (int row = 0; row < bases.length; row++) {
            if (column[row] != reference(bases[row], offset)) {
                return row;
            }
        }
        return -1;
    }

    private static int firstDifference(@Nullable Object[] bases, long offset, int size, long[] column) {
        if (column.length != bases.length) {
            return 0;
        }
        for (int row = 0; row < bases.length; row++) {
            if (column[row] != bits(bases[row], offset, size)) {
                return row;
            }
        }
        return -1;
    }

    /**
     * Returns, for each row, the object in whose memory the field's value lies. That is the row's own object for an
     * ordinary field, the class for a static one, and a {@link Cell} for one that a patch has added.
     */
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
