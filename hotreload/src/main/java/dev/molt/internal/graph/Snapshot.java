package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What some objects held at one moment. {@link #restore} writes that back into the same objects, so identities, hash orders and
 * callbacks need no care.
 */
public final class Snapshot {
    /** Which objects a snapshot takes, and how. */
    public interface Rules {
        /** The fields to keep of the objects of a class; null to leave those objects alone. Arrays are always kept. */
        @Nullable
        List<OpenField> fieldsOf(Class<?> type);

        /** Whether this one object is left alone, although its class is not. */
        boolean skips(Object object);
    }

    /** The graph has more than a snapshot may take. */
    public static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLarge() {
            super(null, null, false, false);
        }
    }

    /** The holder of all static fields. */
    public static final Object STATICS = new Object();

    final List<Object> objects;
    final List<ClassFormat> shapes;

    /** For each object in turn, its references. An array or a concurrent container has one: a copy of its contents. */
    final List<@Nullable Object> references;

    /** For each object in turn, its primitives. */
    long[] primitives;

    /** The copies of long arrays of primitives, by array, which the next snapshot may share. */
    Map<Object, Object> longArrays = Map.of();

    int primitiveCount;
    long bytes;

    /** The counts are estimates. Sizing the lists in advance avoids garbage in the middle of a frame. */
    Snapshot(int objectCount, int referenceCount, int primitiveCount) {
        objects = new ArrayList<>(objectCount);
        shapes = new ArrayList<>(objectCount);
        references = new ArrayList<>(referenceCount);
        primitives = new long[primitiveCount];
    }

    /** About how much memory it takes. */
    public long bytes() {
        return bytes;
    }

    /** The objects that it has taken. */
    public List<Object> objects() {
        return Collections.unmodifiableList(objects);
    }

    /** What has changed since, as a flat list: for each change the object, and what it holds now. Empty if nothing has. */
    public List<@Nullable Object> changes() {
        List<@Nullable Object> changes = new ArrayList<>();
        SnapshotReader reader = new SnapshotReader(this);
        for (int i = 0; i < objects.size(); i++) {
            Object object = objects.get(i);
            SnapshotReader.Held held = requireNonNull(reader.of(object));
            for (int f = 0; f < held.fields().size(); f++) {
                OpenField field = held.fields().get(f);
                Object was = held.values().get(f);
                if (field.isReference()
                        ? field.get(object) != was
                        : !Long.valueOf(field.bits(object)).equals(was)) {
                    Collections.addAll(changes, object, field.name(), field.get(object));
                }
            }
            Contents contents = shapes.get(i).contents();
            if (held.items() != null && !contents.isUnchanged(object, held.items())) {
                Collections.addAll(changes, object, contents.copy(object));
            }
        }
        return changes;
    }

    public void restore() {
        List<Runnable> refills = new ArrayList<>();
        int reference = 0;
        int primitive = 0;
        for (int i = 0; i < objects.size(); i++) {
            Object object = objects.get(i);
            ClassFormat shape = shapes.get(i);
            for (OpenField field : shape.references()) {
                Object value = references.get(reference++);
                if (field.get(object) != value) {
                    field.set(object, value);
                }
            }
            for (OpenField field : shape.primitives()) {
                field.setBits(object, primitives[primitive++]);
            }
            if (shape.contents() != Contents.NONE) {
                Object copy = requireNonNull(references.get(reference++));
                if (shape.contents() == Contents.ARRAY) {
                    shape.contents().restore(object, copy);
                } else {
                    // Refilling a container calls hashCode or compareTo on its keys, so the keys must be restored
                    // first.
                    refills.add(() -> shape.contents().restore(object, copy));
                }
            }
        }
        refills.forEach(Runnable::run);
    }

    /** Which fields and contents a snapshot copies from the objects of one class. */
    record ClassFormat(OpenField[] references, OpenField[] primitives, Contents contents, Adapter adapter) {
        static ClassFormat of(List<OpenField> fields, Contents contents, Adapter adapter) {
            return new ClassFormat(
                    fields.stream().filter(OpenField::isReference).toArray(OpenField[]::new),
                    fields.stream().filter(field -> !field.isReference()).toArray(OpenField[]::new),
                    contents,
                    adapter);
        }
    }
}
