package dev.molt.internal.core.chance;

import dev.molt.internal.core.property.Layout;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;

/** The field in which a script's object stores its hash code, so that a swap can copy that to its replacement. */
public final class HashField {
    /** The field's name. Its value is zero until something asks for the hash code. */
    public static final String NAME = "molt$hash";

    private static final ClassValue<Optional<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            return among(Layout.of(type).instanceFields());
        }
    };

    private HashField() {}

    static Optional<Field> of(Class<?> type) {
        return FIELDS.get(type);
    }

    public static Optional<Field> among(List<Field> fields) {
        return fields.stream().filter(field -> field.getName().equals(NAME)).findFirst();
    }
}
