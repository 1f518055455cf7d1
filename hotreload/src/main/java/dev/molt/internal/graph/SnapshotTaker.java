package dev.molt.internal.graph;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.OpenField;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes snapshots by one set of {@link Snapshot.Rules}. It is not thread-safe. */
public final class SnapshotTaker {
    /** From this length on, an array of primitives that has not changed shares its copy with the snapshot before. */
    private static final int LONG_ARRAY = 256;

    /**
     * The estimated cost of one object: half for its entries in the snapshot's lists, and half for the object itself,
     * which the snapshot may keep alive.
     */
    private static final int BYTES_OF_AN_OBJECT = 32;

    private static final Adapter NOTHING = new FieldsAdapter(List.of());

    private final Snapshot.Rules rules;
    private final ClassValue<Optional<Snapshot.ClassFormat>> shapes = new ClassValue<>() {
        @Override
        protected Optional<Snapshot.ClassFormat> computeValue(Class<?> type) {
            return Optional.ofNullable(shapeOf(type));
        }
    };

    private WeakReference<Map<Object, Object>> lastCopies = new WeakReference<>(null);
    private int lastCount;
    private int lastReferenceCount;
    private int lastPrimitiveCount;

    public SnapshotTaker(Snapshot.Rules rules) {
        this.rules = rules;
    }

    /**
     * Takes a snapshot of those static fields, and of everything that they and the roots lead to. It throws {@link
     * Snapshot.TooLarge} above {@code mostBytes}.
     */
    public Snapshot take(List<Object> roots, List<OpenField> statics, long mostBytes) {
        SnapshotWalk capture = new SnapshotWalk(mostBytes);
        Adapter adapter = new FieldsAdapter(statics);
        capture.keep(Snapshot.STATICS, Snapshot.ClassFormat.of(statics, Contents.NONE, adapter));
        roots.forEach(capture.walk::add);
        IntStream.range(0, adapter.size(Snapshot.STATICS))
                .forEach(i -> capture.walk.add(adapter.get(Snapshot.STATICS, i)));
        capture.walk.run();
        lastReferenceCount = capture.snapshot.references.size();
        lastPrimitiveCount = capture.snapshot.primitiveCount;
        capture.snapshot.longArrays = capture.copies;
        lastCopies = new WeakReference<>(capture.copies);
        lastCount = capture.snapshot.objects.size();
        return capture.snapshot;
    }

    private Snapshot.@Nullable ClassFormat shapeOf(Class<?> type) {
        Contents contents = Contents.of(type);
        if (type.isArray()) {
            return Snapshot.ClassFormat.of(
                    List.of(), contents, type.getComponentType().isPrimitive() ? NOTHING : ArrayAdapter.INSTANCE);
        }
        List<OpenField> fields = ObjectKind.of(type) == ObjectKind.FIELDS ? rules.fieldsOf(type) : null;
        if (fields == null) {
            return null;
        }
        if (contents != Contents.NONE && contents != Contents.DIRECT_BUFFER) {
            fields = fields.stream()
                    .filter(field -> !Layout.isJdk(field.field().getDeclaringClass()))
                    .toList();
        }
        return Snapshot.ClassFormat.of(fields, contents, new FieldsAdapter(fields));
    }

    /** Fills one snapshot while it walks the object graph. */
    private final class SnapshotWalk implements Walk.Visitor {
        final Snapshot snapshot = new Snapshot(lastCount, lastReferenceCount, lastPrimitiveCount);
        final Walk walk = new Walk(this);
        final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(lastCount));
        final Map<Object, Object> copies = new IdentityHashMap<>();
        private final Map<Object, Object> earlierCopies = Objects.requireNonNullElse(lastCopies.get(), Map.of());
        private final long mostBytes;

        SnapshotWalk(long mostBytes) {
            this.mostBytes = mostBytes;
        }

        @Override
        public @Nullable Adapter enter(Object object) {
            Snapshot.ClassFormat shape = shapes.get(object.getClass()).orElse(null);
            if (shape == null || !seen.add(object) || rules.skips(object)) {
                return null;
            }
            keep(object, shape);
            return shape.adapter();
        }

        void keep(Object object, Snapshot.ClassFormat shape) {
            snapshot.objects.add(object);
            snapshot.shapes.add(shape);
            for (OpenField field : shape.references()) {
                snapshot.references.add(field.get(object));
            }
            int needed = snapshot.primitiveCount + shape.primitives().length;
            if (needed > snapshot.primitives.length) {
                snapshot.primitives = Arrays.copyOf(snapshot.primitives, needed + needed / 2);
            }
            for (OpenField field : shape.primitives()) {
                snapshot.primitives[snapshot.primitiveCount++] = field.bits(object);
            }
            count(BYTES_OF_AN_OBJECT
                    + (long) Integer.BYTES * shape.references().length
                    + (long) Long.BYTES * shape.primitives().length);
            if (shape.contents() != Contents.NONE) {
                Object copy = copyOf(object, shape.contents());
                snapshot.references.add(copy);
                if (shape.contents() == Contents.DIRECT_BUFFER) {
                    count(Array.getLength(copy));
                } else if (shape.contents() != Contents.ARRAY) {
                    walk.add(copy);
                }
            }
        }

        private Object copyOf(Object object, Contents contents) {
            if (contents != Contents.ARRAY) {
                return contents.copy(object);
            }
            Class<?> item = object.getClass().getComponentType();
            int length = Array.getLength(object);
            boolean isLong = length >= LONG_ARRAY && item.isPrimitive();
            Object copy = isLong ? earlierCopies.get(object) : null;
            if (copy == null || !Objects.deepEquals(copy, object)) {
                count((long) length
                        * (item == long.class || item == double.class
                                ? Long.BYTES
                                : item == byte.class || item == boolean.class ? 1 : Integer.BYTES));
                copy = contents.copy(object);
            }
            if (isLong) {
                copies.put(object, copy);
            }
            return copy;
        }

        private void count(long bytes) {
            snapshot.bytes += bytes;
            if (snapshot.bytes > mostBytes) {
                throw new Snapshot.TooLarge();
            }
        }
    }
}
