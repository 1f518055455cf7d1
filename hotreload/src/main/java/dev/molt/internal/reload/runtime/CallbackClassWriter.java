package dev.molt.internal.reload.runtime;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes the classes of forwarders, and of the stand-ins for removed anonymous classes ({@link RemovedCallback}). */
final class CallbackClassWriter {
    private static final String FORWARDER = Type.getInternalName(Forwarder.class);
    private static final String OBJECT = "java/lang/Object";

    private CallbackClassWriter() {}

    static byte[] forwarder(String name, List<Class<?>> interfaces) {
        ClassWriter writer = begin(name, FORWARDER, interfaces);
        GeneratorAdapter constructor = method(writer, "<init>", "()V");
        constructor.loadThis();
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, FORWARDER, "<init>", "()V", false);
        constructor.returnValue();
        constructor.endMethod();
        Set<String> written = new HashSet<>();
        for (Class<?> type : interfaces) {
            for (Method method : type.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers())
                        && !isObjectMethod(method)
                        && written.add(signature(method))) {
                    writeForwarding(
                            method(writer, method.getName(), Type.getMethodDescriptor(method)), name, type, method);
                }
            }
        }
        return writer.toByteArray();
    }

    /** Writes the stand-in for a removed anonymous class. It needs no constructor, as a swap allocates without one. */
    static byte[] removedCallbackClass(String name, Class<?> type, Set<String> methodNames, String origin) {
        ClassWriter writer = type.isInterface()
                ? begin(name, OBJECT, List.of(type, RemovedCallback.class))
                : begin(name, Type.getInternalName(type), List.of(RemovedCallback.class));
        List<Method> methods = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            methods.addAll(List.of(each.getDeclaredMethods()));
        }
        methods.addAll(List.of(type.getMethods()));
        Set<String> seen = new HashSet<>();
        for (Method method : methods) {
            boolean overridable = (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0
                    && !isObjectMethod(method);
            if (seen.add(signature(method))
                    && overridable
                    && (Modifier.isAbstract(method.getModifiers()) || methodNames.contains(method.getName()))) {
                GeneratorAdapter code = method(writer, method.getName(), Type.getMethodDescriptor(method));
                if (method.getReturnType() == void.class) {
                    code.returnValue();
                } else {
                    code.push(origin);
                    code.visitMethodInsn(
                            Opcodes.INVOKESTATIC,
                            Type.getInternalName(RemovedCallback.class),
                            "refusal",
                            "(Ljava/lang/String;)Ljava/lang/RuntimeException;",
                            true);
                    code.throwException();
                }
                code.endMethod();
            }
        }
        return writer.toByteArray();
    }

    private static void writeForwarding(GeneratorAdapter code, String className, Class<?> type, Method method) {
        Label off = new Label();
        code.loadThis();
        code.visitFieldInsn(Opcodes.GETFIELD, FORWARDER, "target", "L" + OBJECT + ";");
        code.dup();
        code.ifNull(off);
        code.loadArgs();
        code.invokeInterface(Type.getType(type), org.objectweb.asm.commons.Method.getMethod(method));
        code.returnValue();
        code.visitLabel(off);
        code.visitFrame(Opcodes.F_NEW, 1, new Object[] {className}, 1, new Object[] {OBJECT});
        if (method.getReturnType() == void.class) {
            code.returnValue();
        } else {
            code.loadThis();
            code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, FORWARDER, "gone", "()Ljava/lang/RuntimeException;", false);
            code.throwException();
        }
        code.endMethod();
    }

    private static ClassWriter begin(String name, String superName, List<Class<?>> interfaces) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(
                Opcodes.V17,
                Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                superName,
                interfaces.stream().map(Type::getInternalName).toArray(String[]::new));
        return writer;
    }

    private static GeneratorAdapter method(ClassWriter writer, String name, String descriptor) {
        return new GeneratorAdapter(
                writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null),
                Opcodes.ACC_PUBLIC,
                name,
                descriptor);
    }

    private static boolean isObjectMethod(Method method) {
        return Set.of("equals(Ljava/lang/Object;)Z", "hashCode()I", "toString()Ljava/lang/String;")
                .contains(signature(method));
    }

    private static String signature(Method method) {
        return method.getName() + Type.getMethodDescriptor(method);
    }
}
