package dev.molt.internal.reload.bytecode;

import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The script's method, with code, that a call names. An override may run in its place. */
record Callee(ClassNode type, MethodNode method) {
    /** Null if no script has that code. {@code scripts} gives a script's class by name, and null for any other class. */
    static @Nullable Callee of(MethodInsnNode call, Function<String, @Nullable ClassNode> scripts) {
        for (ClassNode type = scripts.apply(call.owner); type != null; type = scripts.apply(type.superName)) {
            MethodNode method = ClassFiles.method(type, call.name, call.desc);
            if (method != null) {
                return method.instructions.size() == 0 ? null : new Callee(type, method);
            }
        }
        return null;
    }

    /** The position of an instance method's parameter in that variable, counted from 0 and without the receiver; else -1. */
    int parameterAt(int slot) {
        return IntStream.range(0, Type.getArgumentCount(method.desc))
                .filter(position -> slotOf(position + 1) == slot)
                .findFirst()
                .orElse(-1);
    }

    /** The variable that gets the argument at that position, which counts the receiver too. */
    int slotOf(int position) {
        int receivers = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        return position < receivers
                ? 0
                : receivers
                        + Stream.of(Type.getArgumentTypes(method.desc))
                                .limit(position - receivers)
                                .mapToInt(Type::getSize)
                                .sum();
    }
}
