package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Annotations;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.rewrite.StateRewriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Finds the edits of a class that the JVM allows no redefinition to make, such as a new superclass. */
final class Headers {
    /** Java serialization looks these methods up in the loaded class, and would miss one that a patch has added. */
    private static final Set<String> SERIALIZATION_HOOKS = Set.of(
            "writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve", "$deserializeLambda$");

    private Headers() {}

    /**
     * Describes the first difference between the two versions that a patch cannot apply, as in "the supertypes of Door
     * were changed". Returns null if there is none.
     */
    static @Nullable String difference(ClassNode before, ClassNode after, Map<String, String> fieldPairs) {
        Map<String, Function<ClassNode, @Nullable Object>> parts = new LinkedHashMap<>();
        parts.put(
                "supertypes",
                type -> Annotations.toText(type.superName, type.interfaces, type.signature, type.permittedSubclasses));
        parts.put(
                "constants",
                type -> type.fields.stream()
                        .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
                        .map(field -> field.name)
                        .toList());
        parts.put(
                "components",
                type -> type.recordComponents == null
                        ? null
                        : type.recordComponents.stream()
                                .map(part -> Annotations.toText(
                                        part.name, part.descriptor, part.signature, part.visibleAnnotations))
                                .toList());
        parts.put(
                "elements",
                type -> (type.access & Opcodes.ACC_ANNOTATION) == 0
                        ? null
                        : Annotations.toText(
                                type.visibleAnnotations,
                                type.methods.stream()
                                        .map(method ->
                                                Annotations.toText(method.name, method.desc, method.annotationDefault))
                                        .toList()));
        parts.put("serialization members", Headers::serialization);
        parts.put(
                "native methods",
                type -> type.methods.stream()
                        .filter(method -> (method.access & Opcodes.ACC_NATIVE) != 0)
                        .map(method -> method.name + method.desc)
                        .collect(Collectors.toSet()));
        String name = InternalNames.withoutPackage(after.name);
        for (Map.Entry<String, Function<ClassNode, @Nullable Object>> part : parts.entrySet()) {
            if (!Objects.equals(part.getValue().apply(before), part.getValue().apply(after))) {
                return "the " + part.getKey() + " of " + name + " were changed";
            }
        }
        return allowsAsMuch(before, after)
                ? fieldDifference(before, after, fieldPairs)
                : "the modifiers of " + name + " were changed";
    }

    /**
     * Whether the loaded class permits all that the new one does. For example, a class that was loaded as public may
     * become package-private, but not the other way round.
     */
    private static boolean allowsAsMuch(ClassNode loaded, ClassNode wanted) {
        int spare = loaded.access & Opcodes.ACC_PUBLIC | ~loaded.access & Opcodes.ACC_FINAL;
        return ((loaded.access ^ wanted.access) & ~spare & ~Opcodes.ACC_DEPRECATED) == 0
                && (loaded.outerClass != null || isInner(loaded) == isInner(wanted));
    }

    private static boolean isInner(ClassNode type) {
        return type.innerClasses.stream()
                .anyMatch(inner -> inner.name.equals(type.name) && (inner.access & Opcodes.ACC_STATIC) == 0);
    }

    private static @Nullable String fieldDifference(ClassNode before, ClassNode after, Map<String, String> pairs) {
        for (Map.Entry<String, String> pair : pairs.entrySet()) {
            FieldNode old = requireNonNull(ClassFiles.field(before, pair.getKey()));
            FieldNode now = requireNonNull(ClassFiles.field(after, pair.getValue()));
            if (!old.desc.equals(now.desc) || !Objects.equals(old.signature, now.signature)) {
                return "the type of the field '" + now.name + "' was changed";
            } else if ((after.access & Opcodes.ACC_INTERFACE) != 0 && !old.name.equals(now.name) && now.value == null) {
                return "the interface's field '" + old.name + "' was renamed";
            }
        }
        return null;
    }

    private static Set<String> serialization(ClassNode type) {
        return Stream.concat(
                        type.methods.stream()
                                .filter(method -> SERIALIZATION_HOOKS.contains(method.name))
                                .map(method -> method.access + method.name + method.desc),
                        type.fields.stream()
                                .filter(field -> StateRewriter.SERIAL_FIELDS.contains(field.name))
                                .map(field -> field.name + field.value))
                .collect(Collectors.toSet());
    }
}
