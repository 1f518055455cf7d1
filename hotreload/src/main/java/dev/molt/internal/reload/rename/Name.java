package dev.molt.internal.reload.rename;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;

/**
 * A class, or one of its fields. Enum constants and record components are fields too.
 *
 * @param type the class's internal name
 * @param field empty for the class itself
 */
public record Name(String type, String field) {
    public static Name ofClass(String type) {
        return new Name(type, "");
    }

    boolean isClass() {
        return field.isEmpty();
    }

    /** The name as it is written in {@code @FormerName}: a field's own name, or a class's full name with dots. */
    public String qualified() {
        return isClass() ? ClassSuccessors.dotted(type) : field;
    }

    /** The simple name of the class or field, without package or outer class. */
    String word() {
        return Script.simpleName(qualified());
    }

    boolean existsIn(Program program) {
        Unit unit = program.owner(type);
        return unit != null
                && (isClass()
                        || ClassFiles.field(
                                        ClassFiles.read(requireNonNull(
                                                unit.file().classes().get(type))),
                                        field)
                                != null);
    }

    @Override
    public String toString() {
        return ClassSuccessors.dotted(type) + (isClass() ? "" : "." + field);
    }
}
