package dev.molt.internal.reload.rewrite;

import java.util.List;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes code that gets at a value below the top of the operand stack, such as a call's receiver. */
final class Operands {
    private Operands() {}

    /**
     * Returns code that moves the operands {@code above} into local variables, runs {@code meanwhile}, and loads them
     * again. The method's {@code maxLocals} is raised to cover those variables.
     *
     * @param above the types of the topmost operands. The last is on top, and the first goes into {@code firstFreeLocal}
     * @param afterLoad gives the code to run right after an operand of that type is back on the stack
     */
    static InsnList setAside(
            MethodNode method,
            int firstFreeLocal,
            List<Type> above,
            InsnList meanwhile,
            Function<Type, InsnList> afterLoad) {
        InsnList code = new InsnList();
        code.add(meanwhile);
        int local = firstFreeLocal;
        for (Type operand : above) {
            code.insert(new VarInsnNode(operand.getOpcode(Opcodes.ISTORE), local));
            code.add(new VarInsnNode(operand.getOpcode(Opcodes.ILOAD), local));
            code.add(afterLoad.apply(operand));
            local += operand.getSize();
        }
        method.maxLocals = Math.max(method.maxLocals, local);
        return code;
    }
}
