package dev.molt.internal.reload.runtime;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;

/** The field that rewriting adds for an object's hash code, so that the code can be carried to the object's replacements. */
public final class HashField {
    /** The field is zero until something asks for the hash code. */
    public static final String NAME = "molt$hash";

    private HashField() {}

    public static Optional<Field> among(List<Field> fields) {
        return fields.stream().filter(field -> field.getName().equals(NAME)).findFirst();
    }
}
