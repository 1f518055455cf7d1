package dev.molt.internal.reload.coroutine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Handles a wait among a constructor's arguments, as in {@code new Shot(aim())}. The JVM allocates the object before it
 * evaluates those, and lets no code store an object that is not constructed. So a null stands in for the object, which
 * is allocated just before its constructor is called.
 */
final class LateAllocation {
    private LateAllocation() {}

    /**
     * Delays each allocation in the method that would be unconstructed during a wait. Returns whether there was one.
     */
    static boolean applyTo(MethodNode method, VerifierTypes types) {
        AbstractInsnNode[] code = method.instructions.toArray();
        Set<AbstractInsnNode> late = new HashSet<>();
        for (int i = 0; i < code.length; i++) {
            if (types.runs(i) && CoroutineMarks.mayWait(code[i])) {
                Stream.concat(types.locals(i).stream(), types.stack(i).stream())
                        .flatMap(type -> Stream.ofNullable(types.allocationOf(type)))
                        .forEach(late::add);
            }
        }
        if (late.isEmpty()) {
            return false;
        }
        UnaryOperator<Object> standIn =
                type -> type instanceof LabelNode label && late.contains(VerifierTypes.firstRealFrom(label))
                        ? Opcodes.NULL
                        : type;
        int firstFree = method.maxLocals;
        for (int i = 0; i < code.length; i++) {
            if (code[i] instanceof FrameNode frame) {
                frame.local.replaceAll(standIn);
                frame.stack.replaceAll(standIn);
            } else if (types.runs(i) && code[i] instanceof MethodInsnNode call && call.name.equals("<init>")) {
                List<Object> stack = types.stack(i);
                int receiver = stack.size() - (Type.getArgumentsAndReturnSizes(call.desc) >> 2);
                AbstractInsnNode allocation = types.allocationOf(stack.get(receiver));
                if (late.contains(allocation)) {
                    boolean isUsed = receiver > 0 && types.allocationOf(stack.get(receiver - 1)) == allocation;
                    allocateBefore(method, call, isUsed, firstFree);
                }
            }
        }
        late.forEach(allocation -> method.instructions.set(allocation, new InsnNode(Opcodes.ACONST_NULL)));
        return true;
    }

    private static void allocateBefore(MethodNode method, MethodInsnNode call, boolean isUsed, int firstFree) {
        InsnList code = new InsnList();
        code.add(new InsnNode(isUsed ? Opcodes.POP2 : Opcodes.POP));
        code.add(new TypeInsnNode(Opcodes.NEW, call.owner));
        if (isUsed) {
            code.add(new InsnNode(Opcodes.DUP));
        }
        int slot = firstFree;
        for (Type argument : Type.getArgumentTypes(call.desc)) {
            code.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), slot));
            code.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), slot));
            slot += argument.getSize();
        }
        method.maxLocals = Math.max(method.maxLocals, slot);
        method.instructions.insertBefore(call, code);
    }
}
