package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks up what an object held in a snapshot. */
public final class SnapshotReader {
    /**
     * What one object held: a value for each field, with primitives as their bits, and a copy of its items if it has
     * any.
     */
    public record Held(
            List<OpenField> fields,
            List<@Nullable Object> values,
            @Nullable Object items) {}

    private final Map<Object, SnapshotRow> rows = new IdentityHashMap<>();

    public SnapshotReader(Snapshot snapshot) {
        snapshot.forEachRow(row -> rows.put(row.object(), row));
    }

    /** What the object held, or null if it is not in the snapshot. */
    public @Nullable Held of(Object object) {
        SnapshotRow row = rows.get(object);
        return row == null ? null : row.held();
    }
}
