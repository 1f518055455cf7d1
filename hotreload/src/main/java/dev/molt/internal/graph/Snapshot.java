package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the fields and contents of some objects at one time. {@link #restore} writes the values back into the same
 * objects, so references to them, their hash codes and the lambdas that captured them all stay valid.
 */
public final class Snapshot {
    /** Decides which objects a snapshot copies, and which of their fields. */
    public interface Rules {
        /** The fields to copy from objects of that class, or null to skip them. Arrays are always copied. */
        @Nullable
        List<OpenField> fieldsOf(Class<?> type);

        /**
         * Whether to skip this one object, although others of its class are copied. A {@link SnapshotSeries} may not
         * ask again, so the answer for an object must not change.
         */
        boolean skips(Object object);

        /**
         * Whether another thread may have changed this future, latch or similar object. If so, restoring a snapshot
         * keeps what that thread has done; see {@link Synchronizers}.
         */
        default boolean isAdvancedByOtherThreads(Object synchronizer) {
            return false;
        }
    }

    /** Thrown when a snapshot would exceed its memory limit. */
    public static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLarge() {
            super(null, null, false, false);
        }
    }

    /** The dummy object under which a snapshot stores the static fields. */
    public static final Object STATICS = new Object();

    /** The pages in the order of their ids in the {@link ObjectTable}. An unused one is null. */
    final @Nullable SnapshotPage[] pages;

    private final Rules rules;

    /** The snapshot that {@link #bytesBeyond} was last asked about, and its answer. */
    private WeakReference<Snapshot> measuredAgainst = new WeakReference<>(null);

    private long measuredBytes;

    private final long bytesAlone;

    Snapshot(Rules rules, @Nullable SnapshotPage[] pages) {
        this.rules = rules;
        this.pages = pages;
        bytesAlone = Arrays.stream(pages)
                .mapToLong(page -> page == null ? 0 : page.bytesAlone())
                .sum();
    }

    /**
     * An estimate of the memory that the snapshots use together. What one shares with its predecessor in the list is
     * counted once.
     */
    public static long bytesOf(List<Snapshot> snapshots) {
        long bytes = 0;
        Snapshot earlier = null;
        for (Snapshot snapshot : snapshots) {
            bytes += earlier == null ? snapshot.bytesAlone() : snapshot.bytesBeyond(earlier);
            earlier = snapshot;
        }
        return bytes;
    }

    /** The objects whose state the snapshot has copied. */
    public List<Object> objects() {
        return objectsOf(type -> true);
    }

    /**
     * Returns those of the {@link #objects} whose class passes the test. The test runs once for each page, and not for
     * each object.
     */
    public List<Object> objectsOf(Predicate<Class<?>> isWanted) {
        List<Object> objects = new ArrayList<>();
        forEachRow(isWanted, row -> objects.add(row.object()));
        return objects;
    }

    /**
     * Lists what has changed since the snapshot was taken. A changed field adds three items: the object, the field's
     * name and its current value. A changed array or concurrent container adds two: itself and a copy of its contents.
     */
    public List<@Nullable Object> changes() {
        List<@Nullable Object> changes = new ArrayList<>();
        forEachRow(row -> {
            Object object = row.object();
            SnapshotReader.Held held = row.held();
            for (int f = 0; f < held.fields().size(); f++) {
                OpenField field = held.fields().get(f);
                Object was = held.values().get(f);
                if (field.isReference()
                        ? field.get(object) != was
                        : !Long.valueOf(field.bits(object)).equals(was)) {
                    Collections.addAll(changes, object, field.name(), field.get(object));
                }
            }
            Contents contents = row.page().format.contents;
            if (held.items() != null && !contents.isUnchanged(object, held.items())) {
                Collections.addAll(changes, object, contents.copy(object));
            }
        });
        return changes;
    }

    /**
     * Whether both snapshots hold the same state, in the fields that {@code isCompared} accepts. An object that only
     * one snapshot has, such as a bullet that each of two runs has spawned, matches an object of the other with the
     * same state. This is fast for two snapshots of a {@link SnapshotSeries}, as it skips the pages that they share.
     */
    public boolean matches(Snapshot other, Predicate<OpenField> isCompared) {
        return new SnapshotMatch(isCompared).test(this, other);
    }

    public void restore() {
        // Refilling a container calls hashCode or compareTo on its keys, so the keys must be restored first.
        List<Runnable> refills = new ArrayList<>();
        for (SnapshotPage page : pages) {
            if (page != null) {
                page.restore(rules, refills::add);
            }
        }
        refills.forEach(Runnable::run);
    }

    @Nullable
    SnapshotPage pageAt(int index) {
        return index < pages.length ? pages[index] : null;
    }

    void forEachRow(Consumer<SnapshotRow> action) {
        forEachRow(type -> true, action);
    }

    private void forEachRow(Predicate<Class<?>> isWanted, Consumer<SnapshotRow> action) {
        for (SnapshotPage page : pages) {
            if (page == null || !isWanted.test(page.format.type)) {
                continue;
            }
            for (int row = 0; row < page.objects.size(); row++) {
                if (page.objects.get(row) != null) {
                    action.accept(new SnapshotRow(page, row));
                }
            }
        }
    }

    /** An estimate of the memory that the snapshot would use if it shared nothing. */
    long bytesAlone() {
        return bytesAlone;
    }

    private long bytesBeyond(Snapshot earlier) {
        if (measuredAgainst.get() != earlier) {
            measuredAgainst = new WeakReference<>(earlier);
            measuredBytes = SnapshotSize.ofArray(pages);
            for (int i = 0; i < pages.length; i++) {
                SnapshotPage page = pages[i];
                measuredBytes += page == null ? 0 : page.bytesBeyond(earlier.pageAt(i));
            }
        }
        return measuredBytes;
    }
}
