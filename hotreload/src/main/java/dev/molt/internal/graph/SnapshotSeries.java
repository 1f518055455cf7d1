package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.lang.ref.SoftReference;
import java.util.List;

/**
 * Takes snapshots of mostly the same objects, one after another. Each is complete by itself, but shares what has not
 * changed with the one before. The series keeps the objects of its latest snapshot alive, unless memory runs short. It
 * is not thread-safe.
 */
public final class SnapshotSeries {
    private final SnapshotTaker taker;
    private SoftReference<ObjectTable> latest = new SoftReference<>(null);

    public SnapshotSeries(SnapshotTaker taker) {
        this.taker = taker;
    }

    /** See {@link SnapshotTaker#take}. */
    public Snapshot take(List<Object> roots, List<OpenField> statics, long mostBytes) {
        ObjectTable table = latest.get();
        // The walk may throw and leave the object table half updated. So drop the reference to the table now, and store
        // it again only after a success.
        latest.clear();
        if (table == null) {
            // The table caches an object's references only from the second walk that reaches it. So do an extra walk
            // for the first snapshot, which is mostly taken while a scene loads, so that the next does not hold up a
            // frame.
            table = new ObjectTable();
            new SnapshotWalk(taker, table, mostBytes).take(roots, statics);
        }
        Snapshot snapshot = new SnapshotWalk(taker, table, mostBytes).take(roots, statics);
        latest = new SoftReference<>(table);
        return snapshot;
    }
}
