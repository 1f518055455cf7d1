package dev.molt.internal.reload.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Splits a method's bytecode into statements: runs of instructions that begin with an empty operand stack. The
 * condition of an {@code if} or a loop, with its jump, is a statement of its own.
 */
final class Statements {
    /** One statement: the instructions from index {@code start} up to, but not including, {@code end}. */
    record Statement(int start, int end, List<AbstractInsnNode> code) {
        AbstractInsnNode last() {
            return code.get(code.size() - 1);
        }
    }

    final Flow flow;

    /** The try blocks whose catch blocks are split into statements too. All other catch blocks are ignored. */
    final List<TryCatchBlockNode> handlers;

    /** The method's statements in order. Those of a catch block are included only if it is among {@link #handlers}. */
    final List<Statement> all = new ArrayList<>();

    private final Map<AbstractInsnNode, Statement> byInstruction = new HashMap<>();

    Statements(ClassNode type, MethodNode method) {
        this(type, method, List.of());
    }

    Statements(ClassNode type, MethodNode method, List<TryCatchBlockNode> handlers) {
        this.handlers = handlers;
        flow = new Flow(type, method);
        List<Integer> catches = handlers.stream()
                .map(block -> flow.indexOf(nextReal(block.handler)))
                .toList();
        BitSet reached = reachedFrom(catches);
        int[] starts = IntStream.range(0, flow.code.length)
                .filter(i -> flow.code[i].getOpcode() >= 0 && flow.height(i) == 0 || catches.contains(i))
                .toArray();
        for (int i = 0; i < starts.length; i++) {
            int end = i + 1 < starts.length ? starts[i + 1] : flow.code.length;
            List<AbstractInsnNode> code = IntStream.range(starts[i], end)
                    .filter(reached::get)
                    .mapToObj(at -> flow.code[at])
                    .filter(each -> each.getOpcode() >= 0)
                    .toList();
            if (reached.get(starts[i])) {
                Statement statement = new Statement(starts[i], end, code);
                all.add(statement);
                code.forEach(instruction -> byInstruction.put(instruction, statement));
            }
        }
    }

    /**
     * Returns the statement that contains the instruction. Returns null for a label or line number, for dead code, and
     * inside a catch block that is not among {@link #handlers}.
     */
    @Nullable
    Statement of(AbstractInsnNode instruction) {
        return byInstruction.get(instruction);
    }

    /** The indexes of the instructions that the statement may jump to. */
    IntStream targetsOf(Statement statement) {
        return statement.code.stream()
                .flatMap(each -> InitializerFinder.targetsOf(each).stream())
                .mapToInt(label -> flow.indexOf(nextReal(label)));
    }

    /** Whether {@code jumping} jumps over or into {@code other}, which is then in a branch or a loop. */
    boolean spans(Statement jumping, Statement other) {
        return targetsOf(jumping)
                .anyMatch(target ->
                        other.start >= Math.min(jumping.end, target) && other.start < Math.max(jumping.start, target));
    }

    /** Whether the statement runs exactly once in each call of the method that does not throw. */
    boolean alwaysRuns(Statement statement) {
        return all.stream()
                .noneMatch(other -> spans(other, statement)
                        || other.start < statement.start
                                && other.last().getOpcode() >= Opcodes.IRETURN
                                && other.last().getOpcode() <= Opcodes.RETURN);
    }

    static AbstractInsnNode nextReal(AbstractInsnNode from) {
        AbstractInsnNode next = from;
        while (next.getOpcode() < 0 && next.getNext() != null) {
            next = next.getNext();
        }
        return next;
    }

    static boolean fallsThrough(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode != Opcodes.GOTO
                && opcode != Opcodes.ATHROW
                && (opcode < Opcodes.TABLESWITCH || opcode > Opcodes.RETURN);
    }

    private BitSet reachedFrom(List<Integer> catches) {
        BitSet reached = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(catches);
        open.push(0);
        while (!open.isEmpty()) {
            for (int i = open.pop();
                    i < flow.code.length && !reached.get(i);
                    i = fallsThrough(flow.code[i]) ? i + 1 : flow.code.length) {
                reached.set(i);
                InitializerFinder.targetsOf(flow.code[i]).forEach(label -> open.push(flow.indexOf(label)));
            }
        }
        return reached;
    }
}
