package dev.molt.internal.reload.bytecode;

import java.lang.reflect.Field;
import org.objectweb.asm.Type;

/** A field, by the internal name of the class that declares it. */
public record FieldName(String owner, String name) {
    public static FieldName of(Field field) {
        return new FieldName(Type.getInternalName(field.getDeclaringClass()), field.getName());
    }

    /** Stands for an enum's constants, as if they were a table in a static field. */
    public static FieldName constantsOf(String enumName) {
        return new FieldName(enumName, "values()");
    }
}
