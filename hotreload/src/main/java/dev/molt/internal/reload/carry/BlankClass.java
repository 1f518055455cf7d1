package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs in place of the static initializer of a class that a swap loads, so that no script code runs. It sets only the
 * fields that the compiler generated, and gives an enum constants whose fields are all zero. {@link Carry} later copies
 * the old values into those constants and the statics.
 */
final class BlankClass {
    private static final OpenField NAME = OpenField.of(Enum.class, "name");
    private static final OpenField ORDINAL = OpenField.of(Enum.class, "ordinal");

    private BlankClass() {}

    static void initialize(Class<?> type) {
        List<Object> constants = type.isEnum() ? makeConstants(type) : List.of();
        for (OpenField field : OpenField.staticsOf(type)) {
            if (field.name().equals(StaticBlocks.ASSERTION_FLAG)) {
                field.set(null, !type.desiredAssertionStatus());
            } else if (field.field().isSynthetic() && field.type() == type.arrayType()) {
                field.set(null, constants.toArray((Object[]) Array.newInstance(type, 0)));
            }
        }
    }

    private static List<Object> makeConstants(Class<?> type) {
        ScriptLoader loader = requireNonNull(ScriptLoader.of(type));
        String className = ScriptLoader.internalName(type);
        byte[] compiled = requireNonNull(requireNonNull(loader.versionWith(className))
                .unit()
                .file()
                .classes()
                .get(className));
        List<Object> constants = new ArrayList<>();
        StaticBlocks.classesOfConstants(ClassFiles.read(compiled)).forEach((name, ownClass) -> {
            Enum<?> constant = (Enum<?>) LoadedClasses.allocate(loader.load(ownClass));
            NAME.set(constant, name);
            ORDINAL.set(constant, constants.size());
            loader.constantMade(constant);
            OpenField.of(type, name).set(null, constant);
            constants.add(constant);
        });
        return constants;
    }
}
