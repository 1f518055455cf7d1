package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.ObjectBatch;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The copied state of up to {@link #ROWS} objects of one class, with a row for each object and a column for each field.
 * A page never changes, so it shares each column and each copy of contents that is still right with the page that it
 * succeeds. If actors only move, the next snapshot needs new columns for their positions alone.
 */
final class SnapshotPage {
    static final int ROWS = 128;

    private static final Object[] NO_CONTENTS = {};

    final ClassFormat format;
    final ObjectBatch objects;

    /** A column for each of the format's reference fields. */
    final @Nullable Object[][] references;

    /** A column of raw bits for each of the format's primitive fields. */
    final long[][] primitives;

    /**
     * For each object, an array with a copy of its {@link Contents}, such as an array's items. It is empty if objects
     * of this class have only fields.
     */
    final @Nullable Object[] contents;

    private SnapshotPage(ClassFormat format, ObjectBatch objects, @Nullable SnapshotPage earlier) {
        this.format = format;
        this.objects = objects;
        references = new Object[format.references.length][];
        for (int f = 0; f < references.length; f++) {
            references[f] = objects.references(format.references[f], earlier == null ? null : earlier.references[f]);
        }
        primitives = new long[format.primitives.length][];
        for (int f = 0; f < primitives.length; f++) {
            primitives[f] = objects.bits(format.primitives[f], earlier == null ? null : earlier.primitives[f]);
        }
        contents = format.contents == Contents.NONE
                ? NO_CONTENTS
                : copyContents(earlier == null ? NO_CONTENTS : earlier.contents);
    }

    /**
     * Copies the objects' present state. Returns {@code earlier}, a page of the same format, if nothing has changed.
     */
    static SnapshotPage copy(ClassFormat format, ObjectBatch objects, @Nullable SnapshotPage earlier) {
        SnapshotPage page = new SnapshotPage(format, objects, earlier);
        return earlier != null && objects == earlier.objects && page.hasSameStateAs(earlier) ? earlier : page;
    }

    /** Whether the two pages of one format have equal primitives, and refer to the very same objects and contents. */
    boolean hasSameStateAs(SnapshotPage other) {
        boolean same = Arrays.equals(contents, other.contents);
        for (int f = 0; same && f < primitives.length; f++) {
            same = Arrays.equals(primitives[f], other.primitives[f]);
        }
        for (int f = 0; same && f < references.length; f++) {
            same = Contents.haveSameItems(references[f], other.references[f]);
        }
        return same;
    }

    /** The object in that row, or null if the row is empty or lies beyond the page's end. */
    @Nullable
    Object objectAt(int row) {
        return row < objects.size() ? objects.get(row) : null;
    }

    /** The copy of that object's contents, or null if its class has none. */
    @Nullable
    Object contentsAt(int row) {
        return row < contents.length ? contents[row] : null;
    }

    /**
     * Calls {@code action} with the index of each row whose object has other references or {@link Contents} than in the
     * earlier page. A row may be reported more than once.
     */
    void forEachRelinkedRow(SnapshotPage earlier, IntConsumer action) {
        for (int f = 0; f < references.length; f++) {
            forEachDifference(references[f], earlier.references[f], action);
        }
        forEachDifference(contents, earlier.contents, action);
    }

    private static void forEachDifference(@Nullable Object[] column, @Nullable Object[] earlier, IntConsumer action) {
        for (int row = 0; column != earlier && row < column.length; row++) {
            if (row >= earlier.length || column[row] != earlier[row]) {
                action.accept(row);
            }
        }
    }

    /**
     * Writes the copied fields and array items back into the objects. For other {@link Contents}, such as a concurrent
     * map's entries, it passes an action to {@code later}, as the map's keys must be restored first.
     */
    void restore(Snapshot.Rules rules, Consumer<Runnable> later) {
        for (int f = 0; f < references.length; f++) {
            objects.setReferences(format.references[f], references[f]);
        }
        for (int f = 0; f < primitives.length; f++) {
            objects.setBits(format.primitives[f], primitives[f]);
        }
        for (int row = 0; row < contents.length; row++) {
            Object object = objects.get(row);
            if (object != null) {
                Object copy = requireNonNull(contents[row]);
                if (format.contents == Contents.ARRAY) {
                    Contents.ARRAY.restore(object, copy, rules);
                } else {
                    later.accept(() -> format.contents.restore(object, copy, rules));
                }
            }
        }
    }

    long bytesAlone() {
        return objects.size() * SnapshotSize.ofRow(format) + unshared(contents, NO_CONTENTS);
    }

    /** An estimate of the memory that this page uses and does not share with the other. */
    long bytesBeyond(@Nullable SnapshotPage other) {
        if (other == this) {
            return 0;
        }
        SnapshotPage earlier = other != null && other.format == format ? other : null;
        long bytes = SnapshotSize.OBJECT
                + unshared(references, earlier == null ? NO_CONTENTS : earlier.references)
                + unshared(primitives, earlier == null ? NO_CONTENTS : earlier.primitives)
                + unshared(contents, earlier == null ? NO_CONTENTS : earlier.contents);
        if (earlier == null || earlier.objects != objects) {
            bytes += SnapshotSize.ofReferences(objects.size());
            for (int row = 0; row < objects.size(); row++) {
                Object object = objects.get(row);
                boolean isNew = object != null && (earlier == null || earlier.objectAt(row) != object);
                bytes += isNew ? SnapshotSize.OBJECT : 0;
            }
        }
        return bytes;
    }

    private static long unshared(@Nullable Object[] arrays, @Nullable Object[] earlier) {
        long bytes = SnapshotSize.ofReferences(arrays.length);
        for (int i = 0; i < arrays.length; i++) {
            Object array = arrays[i];
            if (array != null && (i >= earlier.length || array != earlier[i])) {
                bytes += SnapshotSize.ofArray(array);
            }
        }
        return bytes;
    }

    private @Nullable Object[] copyContents(@Nullable Object[] earlier) {
        @Nullable Object[] copies = new Object[objects.size()];
        for (int row = 0; row < copies.length; row++) {
            Object object = objects.get(row);
            if (object != null) {
                Object present = format.contents.view(object);
                Object before = row < earlier.length ? earlier[row] : null;
                if (before != null && Contents.haveSameItems(before, present)) {
                    copies[row] = before;
                } else {
                    copies[row] = present == object ? Contents.ARRAY.copy(object) : present;
                }
            }
        }
        return copies;
    }
}
