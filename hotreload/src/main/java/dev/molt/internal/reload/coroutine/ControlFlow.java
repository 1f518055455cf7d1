package dev.molt.internal.reload.coroutine;

import dev.molt.internal.reload.bytecode.InitializerFinder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Which instruction of a method can follow which. Instructions are given by their index. */
final class ControlFlow {
    private final MethodNode method;
    private final AbstractInsnNode[] code;

    ControlFlow(MethodNode method) {
        this.method = method;
        code = method.instructions.toArray();
    }

    /** Where the instruction can jump to. */
    List<Integer> jumpsFrom(int index) {
        return InitializerFinder.targetsOf(code[index]).stream()
                .map(method.instructions::indexOf)
                .toList();
    }

    /** What can run next, unless the instruction throws. */
    List<Integer> next(int index) {
        int opcode = code[index].getOpcode();
        List<Integer> next = new ArrayList<>(jumpsFrom(index));
        boolean leaves = opcode >= Opcodes.GOTO && opcode <= Opcodes.RETURN || opcode == Opcodes.ATHROW;
        if (!leaves && index + 1 < code.length) {
            next.add(index + 1);
        }
        return next;
    }

    /** Whether some path from that instruction reads the variable before it assigns it. */
    boolean isRead(int slot, int from) {
        return reach(from, index -> !isStore(index, slot)).stream()
                .anyMatch(index -> code[index] instanceof IincInsnNode step && step.var == slot
                        || code[index] instanceof VarInsnNode load && load.var == slot && !isStore(index, slot));
    }

    /**
     * Returns those of {@code stores} that may be the last to run before the instruction at {@code index}. A store
     * qualifies if some path leads from it to that instruction without passing another store in the list.
     */
    List<Integer> lastBefore(int index, List<Integer> stores) {
        return stores.stream()
                .filter(store ->
                        reach(store + 1, each -> !stores.contains(each)).get(index))
                .toList();
    }

    boolean isStore(int index, int slot) {
        return code[index] instanceof VarInsnNode store && store.var == slot && store.getOpcode() >= Opcodes.ISTORE;
    }

    private BitSet reach(int from, IntPredicate passes) {
        BitSet reached = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(from));
        while (!open.isEmpty()) {
            int index = open.pop();
            if (!reached.get(index)) {
                reached.set(index);
                if (passes.test(index)) {
                    open.addAll(next(index));
                    open.addAll(handlersOf(index));
                }
            }
        }
        return reached;
    }

    private List<Integer> handlersOf(int index) {
        InsnList list = method.instructions;
        return method.tryCatchBlocks.stream()
                .filter(block -> list.indexOf(block.start) <= index && index < list.indexOf(block.end))
                .map(block -> list.indexOf(block.handler))
                .toList();
    }
}
