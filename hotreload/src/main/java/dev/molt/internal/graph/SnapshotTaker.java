package dev.molt.internal.graph;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.OpenField;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes snapshots by one set of {@link Snapshot.Rules}. To copy the same objects again and again, use a {@link
 * SnapshotSeries}, which is much faster.
 */
public final class SnapshotTaker {
    final Snapshot.Rules rules;

    private final ClassValue<Optional<ClassFormat>> formats = new ClassValue<>() {
        @Override
        protected Optional<ClassFormat> computeValue(Class<?> type) {
            return Optional.ofNullable(fieldsOf(type)).map(fields -> new ClassFormat(type, fields));
        }
    };

    public SnapshotTaker(Snapshot.Rules rules) {
        this.rules = rules;
    }

    /**
     * Takes a snapshot of those static fields, and of everything that they and the roots lead to. It throws {@link
     * Snapshot.TooLarge} above {@code mostBytes}.
     */
    public Snapshot take(List<Object> roots, List<OpenField> statics, long mostBytes) {
        return new SnapshotWalk(this, new ObjectTable(), mostBytes).take(roots, statics);
    }

    /** Returns what snapshots copy from the objects of that class, or null if they skip those objects. */
    @Nullable
    ClassFormat formatOf(Class<?> type) {
        return formats.get(type).orElse(null);
    }

    private @Nullable List<OpenField> fieldsOf(Class<?> type) {
        if (type.isArray()) {
            return List.of();
        }
        List<OpenField> fields = ObjectKind.of(type) == ObjectKind.FIELDS ? rules.fieldsOf(type) : null;
        Contents contents = Contents.of(type);
        if (fields == null || contents == Contents.NONE || contents == Contents.DIRECT_BUFFER) {
            return fields;
        }
        return fields.stream()
                .filter(field -> !Layout.isJdk(field.field().getDeclaringClass()))
                .toList();
    }
}
