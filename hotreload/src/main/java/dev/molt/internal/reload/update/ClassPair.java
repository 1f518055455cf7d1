package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Successors;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A class that is in use, and its version in the new code. After a patch the two are the same class. */
record ClassPair(
        Class<?> old,
        Class<?> type,
        Map<String, SourceField> oldFields,
        Map<String, SourceField> fields,
        Unit oldUnit,
        Unit unit) {

    /** Null if the class is not in use, or is gone. */
    static @Nullable ClassPair of(String oldName, ClassMapping mapping) {
        ScriptLoader loader = mapping.before().loaderOf(oldName);
        Class<?> old = loader == null ? null : loader.loaded(oldName);
        Class<?> type = old == null || !ScriptLoader.isInitialized(old) ? null : mapping.successor(old);
        Unit unit = type == null ? null : mapping.after().program().owner(ScriptLoader.internalName(type));
        if (old == null || type == null || unit == null) {
            return null;
        }
        Unit oldUnit = requireNonNull(mapping.before().program().owner(oldName));
        BuildType buildType = mapping.before().platform().buildType();
        return new ClassPair(
                old,
                type,
                oldUnit.fields(oldName, buildType),
                unit.fields(ScriptLoader.internalName(type), buildType),
                oldUnit,
                unit);
    }

    /** Those of the classes of the edited, moved and deleted files. */
    static List<ClassPair> edited(ClassMapping mapping) {
        Program after = mapping.after().program();
        return Stream.concat(
                        mapping.editedCode().stream(),
                        mapping.reloadedFiles().stream().filter(path -> after.unit(path) == null))
                .flatMap(path -> requireNonNull(mapping.before().program().unit(path)).classes().keySet().stream())
                .map(name -> of(name, mapping))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The field that takes over from the old one of that name; null if none does. */
    @Nullable
    SourceField successorOf(String oldField) {
        return Successors.of(
                oldField,
                fields.values(),
                SourceField::name,
                SourceField::formerNames,
                name -> !oldFields.containsKey(name));
    }

    /** The name that the old field has in the new code, which is its own if it is gone. */
    String nameAfter(String oldField) {
        SourceField field = successorOf(oldField);
        return field == null ? oldField : field.name();
    }

    /** Call it while the old code is in place. */
    Field oldField(String name) {
        return requireNonNull(Layout.of(old).declaredField(name));
    }

    /** Call it once the new code is in place. */
    Field field(String name) {
        return requireNonNull(Layout.of(type).declaredField(name));
    }

    /** The old version of a method, or of a part of the static initializer. */
    @Nullable
    MethodSummary oldCode(String member) {
        return oldUnit.methods(ScriptLoader.internalName(old)).get(member);
    }

    @Nullable
    MethodSummary code(String member) {
        return unit.methods(ScriptLoader.internalName(type)).get(member);
    }

    /** The names of an enum's constants, in order. */
    static List<String> constants(Map<String, SourceField> fields) {
        return fields.values().stream()
                .filter(field -> (field.access() & Opcodes.ACC_ENUM) != 0)
                .map(SourceField::name)
                .toList();
    }

    /** For each constant of the new version, the ordinal that it had. */
    int[] constantSources() {
        List<String> olds = constants(oldFields).stream()
                .map(name -> Optional.ofNullable(successorOf(name))
                        .map(SourceField::name)
                        .orElse(""))
                .toList();
        return constants(fields).stream().mapToInt(olds::indexOf).toArray();
    }

    boolean hasOtherConstants() {
        return !Arrays.equals(
                constantSources(),
                IntStream.range(0, constants(oldFields).size()).toArray());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClassPair pair && pair.old == old;
    }

    @Override
    public int hashCode() {
        return old.hashCode();
    }
}
