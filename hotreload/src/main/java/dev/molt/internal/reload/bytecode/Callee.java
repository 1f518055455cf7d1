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

/**
 * The script method that a call instruction refers to, with the class that declares it. It always has a body. At run
 * time, a virtual call may run an override instead.
 */
record Callee(ClassNode type, MethodNode method) {
    /**
     * Finds the method that the call names, in the named class or a superclass. Returns null if no script declares it,
     * or if it has no body. {@code scripts} gives a script's class by name, and null for any other class.
     */
    static @Nullable Callee of(MethodInsnNode call, Function<String, @Nullable ClassNode> scripts) {
        for (ClassNode type = scripts.apply(call.owner); type != null; type = scripts.apply(type.superName)) {
            MethodNode method = ClassFiles.method(type, call.name, call.desc);
            if (method != null) {
                return method.instructions.size() == 0 ? null : new Callee(type, method);
            }
        }
        return null;
    }

    /**
     * Returns the position of the parameter that this instance method has in that local variable slot, or -1 if there
     * is none. Positions begin at 0, and do not count {@code this}.
     */
    int parameterAt(int slot) {
        return IntStream.range(0, Type.getArgumentCount(method.desc))
                .filter(position -> slotOf(position + 1) == slot)
                .findFirst()
                .orElse(-1);
    }

    /**
     * Returns the local variable slot of the argument at that position. For an instance method, position 0 is the
     * receiver.
     */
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
