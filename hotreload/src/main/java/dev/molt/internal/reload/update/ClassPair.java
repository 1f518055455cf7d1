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

/**
 * A script class that the game has initialized, and its version in the new code. After a patch, both are the same
 * {@code Class} object.
 */
record ClassPair(
        Class<?> old,
        Class<?> type,
        Map<String, SourceField> oldFields,
        Map<String, SourceField> fields,
        Unit oldUnit,
        Unit unit) {

    /**
     * Returns the pair for the class with that old name, or null if it was never initialized or the edit removes it.
     */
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

    /** Returns the pairs for all initialized classes in the edited, moved and deleted files. */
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

    /** Returns the new version of the old field, following a rename, or null if the field was removed. */
    @Nullable
    SourceField successorOf(String oldField) {
        return Successors.of(
                oldField,
                fields.values(),
                SourceField::name,
                SourceField::formerNames,
                name -> !oldFields.containsKey(name));
    }

    /** Returns the old field's name in the new code. A removed field keeps its old name. */
    String nameAfter(String oldField) {
        SourceField field = successorOf(oldField);
        return field == null ? oldField : field.name();
    }

    /**
     * Returns the old class's field. Call it before the new code is installed, as a patch changes the class in place.
     */
    Field oldField(String name) {
        return requireNonNull(Layout.of(old).declaredField(name));
    }

    /** Returns the new class's field. Call it after the new code is installed. */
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

    /** Returns the old ordinal of each of the new enum's constants, or -1 for a constant that is new. */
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
