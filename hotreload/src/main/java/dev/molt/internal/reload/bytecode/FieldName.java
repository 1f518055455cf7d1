package dev.molt.internal.reload.bytecode;

import java.lang.reflect.Field;
import org.objectweb.asm.Type;

/** A field, by the internal name of the class that declares it. */
public record FieldName(String owner, String name) {
    public static FieldName of(Field field) {
        return new FieldName(Type.getInternalName(field.getDeclaringClass()), field.getName());
    }

    /**
     * Returns a made-up field name that stands for the enum's constants, so that they can be treated like an array in a
     * static field.
     */
    public static FieldName constantsOf(String enumName) {
        return new FieldName(enumName, "values()");
    }
}
