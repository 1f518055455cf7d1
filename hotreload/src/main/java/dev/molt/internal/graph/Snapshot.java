package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the fields and contents of some objects at one time. {@link #restore} writes the values back into the same
 * objects, so references to them, their hash codes and the lambdas that captured them all stay valid.
 */
public final class Snapshot {
    /** Which objects a snapshot takes, and how. */
    public interface Rules {
        /** The fields to copy from objects of that class, or null to skip them. Arrays are always copied. */
        @Nullable
        List<OpenField> fieldsOf(Class<?> type);

        /** Whether to skip this one object, although others of its class are copied. */
        boolean skips(Object object);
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

    final List<Object> objects;
    final List<ClassFormat> shapes;

    /** For each object in turn, its references. An array or a concurrent container has one: a copy of its contents. */
    final List<@Nullable Object> references;

    /** The raw bits of the primitive fields of all objects, in the order of {@link #objects}. */
    long[] primitives;

    /** The copies of long arrays of primitives, by array, which the next snapshot may share. */
    Map<Object, Object> longArrays = Map.of();

    int primitiveCount;
    long bytes;

    /**
     * Creates an empty snapshot with room for about that many entries, so that its lists seldom have to grow in the
     * middle of a frame.
     */
    Snapshot(int objectCount, int referenceCount, int primitiveCount) {
        objects = new ArrayList<>(objectCount);
        shapes = new ArrayList<>(objectCount);
        references = new ArrayList<>(referenceCount);
        primitives = new long[primitiveCount];
    }

    /** An estimate of the memory that the snapshot uses. */
    public long bytes() {
        return bytes;
    }

    /** The objects whose state the snapshot has copied. */
    public List<Object> objects() {
        return Collections.unmodifiableList(objects);
    }

    /**
     * Lists what has changed since the snapshot was taken. A changed field adds three items: the object, the field's
     * name and its current value. A changed array or concurrent container adds two: itself and a copy of its contents.
     */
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
