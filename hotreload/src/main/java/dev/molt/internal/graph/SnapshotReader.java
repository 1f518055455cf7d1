package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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

    private record FieldOffsets(Snapshot.ClassFormat shape, int reference, int primitive) {}

    private final Snapshot snapshot;
    private final Map<Object, FieldOffsets> places = new IdentityHashMap<>();

    public SnapshotReader(Snapshot snapshot) {
        this.snapshot = snapshot;
        int reference = 0;
        int primitive = 0;
        for (int i = 0; i < snapshot.objects.size(); i++) {
            Snapshot.ClassFormat shape = snapshot.shapes.get(i);
            places.put(snapshot.objects.get(i), new FieldOffsets(shape, reference, primitive));
            reference += shape.references().length + (shape.contents() == Contents.NONE ? 0 : 1);
            primitive += shape.primitives().length;
        }
    }

    /** What the object held, or null if it is not in the snapshot. */
    public @Nullable Held of(Object object) {
        FieldOffsets place = places.get(object);
        if (place == null) {
            return null;
        }
        List<OpenField> fields = new ArrayList<>(Arrays.asList(place.shape.primitives()));
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            values.add(snapshot.primitives[place.primitive + i]);
        }
        int end = place.reference + place.shape.references().length;
        Collections.addAll(fields, place.shape.references());
        values.addAll(snapshot.references.subList(place.reference, end));
        return new Held(fields, values, place.shape.contents() == Contents.NONE ? null : snapshot.references.get(end));
    }
}
