package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The place of one object in a snapshot. */
record SnapshotRow(SnapshotPage page, int index) {
    Object object() {
        return requireNonNull(page.objects.get(index));
    }

    SnapshotReader.Held held() {
        List<OpenField> fields = new ArrayList<>(page.primitives.length + page.references.length);
        Collections.addAll(fields, page.format.primitives);
        Collections.addAll(fields, page.format.references);
        List<@Nullable Object> values = new ArrayList<>(fields.size());
        for (long[] column : page.primitives) {
            values.add(column[index]);
        }
        for (@Nullable Object[] column : page.references) {
            values.add(column[index]);
        }
        return new SnapshotReader.Held(fields, values, page.contentsAt(index));
    }
}
