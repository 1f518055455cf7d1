package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Adapter} over a chosen list of reference fields, which may be static. */
public final class FieldsAdapter implements Adapter {
    private final OpenField[] fields;

    /** Primitive fields are left out. */
    public FieldsAdapter(List<OpenField> fields) {
        this.fields = fields.stream().filter(OpenField::isReference).toArray(OpenField[]::new);
    }

    public OpenField fieldAt(int index) {
        return fields[index];
    }

    @Override
    public int size(Object object) {
        return fields.length;
    }

    @Override
    public @Nullable Object get(Object object, int index) {
        return fields[index].get(object);
    }

    @Override
    public Class<?> typeAt(Object object, int index) {
        return fields[index].type();
    }

    @Override
    public boolean replace(Object object, int index, @Nullable Object expected, @Nullable Object value) {
        return fields[index].replace(object, expected, value);
    }
}
