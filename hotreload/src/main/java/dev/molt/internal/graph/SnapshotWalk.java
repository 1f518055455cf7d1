package dev.molt.internal.graph;

import static dev.molt.internal.graph.ObjectTable.ABSENT;

import dev.molt.internal.graph.access.OpenField;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one snapshot: it brings an {@link ObjectTable} up to date with what the roots lead to, and has the table copy
 * those objects.
 *
 * <p>In a plain {@link Walk}, most of the time goes into looking up each object to see whether it has been visited.
 * This one first copies the objects that the table already has, which shows whose references have changed. It looks up
 * only those references, and follows all others by the ids in the {@link LinkCache}, without touching an object.
 */
final class SnapshotWalk {
    private static final Object[] NO_ITEMS = {};

    private final SnapshotTaker taker;
    private final ObjectTable table;
    private final BitSet reached = new BitSet();

    private final long mostBytes;

    /** The ids of the objects that have been reached, but not visited. */
    private int[] open = new int[64];

    private int openCount;
    private long bytesSeen;

    SnapshotWalk(SnapshotTaker taker, ObjectTable table, long mostBytes) {
        this.taker = taker;
        this.table = table;
        this.mostBytes = mostBytes;
    }

    Snapshot take(List<Object> roots, List<OpenField> statics) {
        reach(table.putStatics(statics));
        table.copyAll();
        roots.forEach(root -> reach(findOrAdd(root)));
        while (openCount > 0) {
            visit(open[--openCount]);
        }
        table.retain(reached);
        Snapshot snapshot = new Snapshot(taker.rules, table.completePages());
        requireRoomFor(snapshot.bytesAlone());
        return snapshot;
    }

    private void visit(int id) {
        for (int target : table.links.isValid(id) ? table.links.targetsOf(id) : findTargets(id)) {
            reach(target);
        }
    }

    /**
     * Returns the ids of the objects that this object's fields and items refer to, and stores them in the
     * {@link LinkCache}.
     */
    private int[] findTargets(int id) {
        ClassFormat format = table.formatOf(id);
        SnapshotRow row = table.rowOf(id);
        Object contents = row != null
                ? row.page().contentsAt(row.index())
                : format.contents == Contents.NONE ? null : format.contents.view(table.objectOf(id));
        // Give up as soon as possible, so that a huge game does not fill the heap with a snapshot that is then refused.
        bytesSeen += SnapshotSize.ofRow(format) + (contents == null ? 0 : SnapshotSize.ofArray(contents));
        requireRoomFor(bytesSeen);
        @Nullable Object[] items = contents instanceof Object[] references ? references : NO_ITEMS;
        int fields = format.references.length;
        int[] guesses = table.links.targetsOf(id);
        int[] targets =
                guesses.length == fields + items.length ? guesses : Arrays.copyOf(guesses, fields + items.length);
        for (int i = 0; i < targets.length; i++) {
            Object target;
            if (i >= fields) {
                target = items[i - fields];
            } else {
                target = row == null
                        ? format.references[i].get(table.objectOf(id))
                        : row.page().references[i][row.index()];
            }
            if (target == null) {
                targets[i] = ABSENT;
            } else if (!table.hasId(target, targets[i])) {
                targets[i] = findOrAdd(target);
            }
        }
        // Mark the cached ids as valid only if they were read from the object's copy. A new object has no copy yet, and
        // another thread may change it before that is made.
        table.links.put(id, targets, row != null);
        return targets;
    }

    /** Returns the object's id, or {@code ABSENT} if snapshots leave the object out. */
    private int findOrAdd(Object object) {
        ClassFormat format = taker.formatOf(object.getClass());
        if (format == null || taker.rules.skips(object)) {
            return ABSENT;
        }
        int id = table.idOf(object);
        return id != ABSENT ? id : table.add(object, format);
    }

    private void reach(int id) {
        if (id == ABSENT || reached.get(id)) {
            return;
        }
        reached.set(id);
        if (openCount == open.length) {
            open = Arrays.copyOf(open, 2 * openCount);
        }
        open[openCount++] = id;
    }

    private void requireRoomFor(long bytes) {
        if (bytes > mostBytes) {
            throw new Snapshot.TooLarge();
        }
    }
}
