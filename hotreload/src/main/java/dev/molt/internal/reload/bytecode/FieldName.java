package dev.molt.internal.reload.bytecode;

/** A field, by the internal name of the class that declares it. */
public record FieldName(String owner, String name) {
    /** Stands for an enum's constants, as if they were a table in a static field. */
    public static FieldName constantsOf(String enumName) {
        return new FieldName(enumName, "values()");
    }
}
