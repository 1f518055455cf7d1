package dev.molt.internal.reload.bytecode;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Converts between class files and ASM's trees, and finds members in those. */
public final class ClassFiles {
    private ClassFiles() {}

    public static ClassNode read(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        return type;
    }

    /** Reads a class's declarations, and skips its methods' code. */
    public static ClassNode readDeclarations(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
        return type;
    }

    /** The class file of one of Molt's own classes. */
    public static byte[] bytesOf(Class<?> type) {
        try {
            return IOUtils.resourceToByteArray(Type.getInternalName(type) + ".class", type.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads several classes. Both maps are keyed by internal name. */
    public static Map<String, ClassNode> read(Map<String, byte[]> classes) {
        Map<String, ClassNode> types = new TreeMap<>();
        classes.forEach((name, bytes) -> types.put(name, read(bytes)));
        return types;
    }

    /** Writes the class. Stack map frames are not recomputed, so code that edits a method must keep them valid. */
    public static byte[] write(ClassNode type) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    public static @Nullable MethodNode method(ClassNode type, String name, String descriptor) {
        for (MethodNode method : type.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return method;
            }
        }
        return null;
    }

    /** Returns the class's static initializer, after adding an empty one if it has none. */
    public static MethodNode ensureStaticInitializer(ClassNode type) {
        MethodNode initializer = method(type, "<clinit>", "()V");
        if (initializer == null) {
            initializer = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
            initializer.visitInsn(Opcodes.RETURN);
            type.methods.add(initializer);
        }
        return initializer;
    }

    /** The access flags of the class's fields and methods, by name and descriptor. */
    public static Map<String, Integer> members(ClassNode type) {
        Map<String, Integer> members = new HashMap<>();
        type.fields.forEach(field -> members.put(field.name + field.desc, field.access));
        type.methods.forEach(method -> members.put(method.name + method.desc, method.access));
        return members;
    }

    /** Reads classes with their stack map frames expanded, so that their code can be moved and joined. */
    public static Map<String, ClassNode> readExpanded(Map<String, byte[]> classes) {
        Map<String, ClassNode> types = new TreeMap<>();
        classes.forEach((name, bytes) -> new ClassReader(bytes)
                .accept(types.computeIfAbsent(name, unused -> new ClassNode()), ClassReader.EXPAND_FRAMES));
        return types;
    }

    public static @Nullable FieldNode field(ClassNode type, String name) {
        return type.fields.stream()
                .filter(field -> field.name.equals(name))
                .findFirst()
                .orElse(null);
    }

    /** Whether the compiler made that method from a lambda's body. */
    public static boolean isLambdaBody(String methodName) {
        return methodName.startsWith("lambda$");
    }

    /** The method that a lambda or method reference runs; null for any other instruction. */
    public static @Nullable Handle lambdaTarget(AbstractInsnNode instruction) {
        return instruction instanceof InvokeDynamicInsnNode dynamic
                        && dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                ? (Handle) dynamic.bsmArgs[1]
                : null;
    }

    /** Whether the instruction writes a field, static or not. */
    public static boolean isFieldStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.PUTFIELD || instruction.getOpcode() == Opcodes.PUTSTATIC;
    }
}
