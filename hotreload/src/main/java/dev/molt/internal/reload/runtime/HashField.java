package dev.molt.internal.reload.runtime;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;

/** The field in which a script's object stores its hash code, so that a swap can copy that to its replacement. */
public final class HashField {
    /** The field's name. Its value is zero until something asks for the hash code. */
    public static final String NAME = "molt$hash";

    private HashField() {}

    public static Optional<Field> among(List<Field> fields) {
        return fields.stream().filter(field -> field.getName().equals(NAME)).findFirst();
    }
}
