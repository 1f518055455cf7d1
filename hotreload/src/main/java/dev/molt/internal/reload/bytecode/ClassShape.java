package dev.molt.internal.reload.bytecode;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** What of a class cannot change in a patch: all but its code, its constants' values, and the methods that only its own file calls. */
public final class ClassShape {
    /** Java serialization finds these by reflection, although they are private. */
    private static final Set<String> SERIALIZATION_HOOKS = Set.of(
            "writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve", "$deserializeLambda$");

    private ClassShape() {}

    /** The first way in which a file's classes differ in shape, as a phrase such as "the field 'hp' was added". */
    public static Optional<String> difference(Map<String, ClassNode> before, Map<String, ClassNode> after) {
        Map<String, String> olds = describe(before);
        Map<String, String> news = describe(after);
        for (Map.Entry<String, String> part : news.entrySet()) {
            String old = olds.remove(part.getKey());
            if (!part.getValue().equals(old)) {
                return Optional.of(label(part.getKey()) + (old == null ? " was added" : " was changed"));
            }
        }
        return olds.keySet().stream().findFirst().map(key -> label(key) + " was removed");
    }

    /** Whether the method could stand in another class without anybody noticing. */
    public static boolean isMovable(MethodNode method) {
        boolean onlyItsFileCalls = (method.access & Opcodes.ACC_PRIVATE) != 0 || isGeneratedStatic(method.access);
        return onlyItsFileCalls
                && !method.name.startsWith("<")
                && (method.access & (Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE)) == 0
                && method.visibleAnnotations == null
                && !SERIALIZATION_HOOKS.contains(method.name);
    }

    /** Such as the table of a {@code switch} on an enum. */
    public static boolean isGeneratedStatic(int access) {
        return (access & Opcodes.ACC_SYNTHETIC) != 0 && (access & Opcodes.ACC_STATIC) != 0;
    }

    /** From each part to its details. A key is the part's label for people, a line end, and what tells it from its namesakes. */
    private static Map<String, String> describe(Map<String, ClassNode> types) {
        Map<String, String> parts = new LinkedHashMap<>();
        for (ClassNode type : types.values()) {
            String name = type.name.substring(type.name.lastIndexOf('/') + 1);
            parts.put("the class " + name + "\n" + type.name, header(type));
            List<FieldNode> fields = type.fields.stream()
                    .filter(field -> !isGeneratedStatic(field.access))
                    .toList();
            for (FieldNode field : fields) {
                parts.put(
                        "the field '" + field.name + "'\n" + type.name,
                        spell(
                                field.access,
                                field.desc,
                                field.signature,
                                field.value != null,
                                field.visibleAnnotations));
            }
            for (MethodNode method : type.methods) {
                if (!isMovable(method) && !method.name.equals("<clinit>")) {
                    String label = method.name.equals("<init>")
                            ? "a constructor of " + name
                            : "the method '" + method.name + "'";
                    parts.put(
                            label + "\n" + type.name + method.desc,
                            spell(
                                    method.access,
                                    method.signature,
                                    method.visibleAnnotations,
                                    method.visibleParameterAnnotations,
                                    method.annotationDefault));
                }
            }
            parts.put(
                    "the order of the fields\n" + type.name,
                    spell(fields.stream().map(field -> field.name).toList()));
        }
        return parts;
    }

    private static String header(ClassNode type) {
        List<Integer> nestedAccess = type.innerClasses.stream()
                .filter(inner -> inner.name.equals(type.name))
                .map(inner -> inner.access)
                .toList();
        return spell(
                type.access,
                nestedAccess,
                type.superName,
                type.interfaces,
                type.signature,
                type.permittedSubclasses,
                type.visibleAnnotations);
    }

    private static String label(String key) {
        return key.substring(0, key.indexOf('\n'));
    }

    private static String spell(@Nullable Object... values) {
        StringJoiner text = new StringJoiner(" ", "(", ")");
        for (Object value : values) {
            if (value instanceof AnnotationNode annotation) {
                text.add(spell(annotation.desc, annotation.values));
            } else if (value instanceof List<?> list) {
                text.add(spell(list.toArray()));
            } else {
                text.add(value instanceof Object[] array ? spell(array) : String.valueOf(value));
            }
        }
        return text.toString();
    }
}
