package dev.molt.internal.reload.coroutine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * An expression of a coroutine that a reload can evaluate by itself: a variable's initializer, a wait's argument, a
 * number that is passed to a coroutine, or a simple operand. The rewriter copies it into a static method. That method's
 * parameter is an array with the values of the local variables, indexed by slot.
 *
 * @param methodName the name of that static method
 * @param end the index after the expression's last instruction
 * @param slotsRead the slots of the local variables that the expression reads
 */
public record LoneExpression(String methodName, int start, int end, Set<Integer> slotsRead) {
    /**
     * Returns the expression whose result the store instruction at that index assigns to a variable. Returns empty if
     * the expression cannot be evaluated by itself.
     */
    public static Optional<LoneExpression> storedAt(CoroutineCode code, int store) {
        long ordinal = code.instructions(0, store).stream()
                .filter(LoneExpression::isStore)
                .count();
        return takenBy(code, store, "store" + ordinal);
    }

    public static Optional<LoneExpression> argumentOf(CoroutineCode code, ResumePoint wait) {
        return takenBy(code, wait.index(), "wait" + wait.number());
    }

    /**
     * Returns the expression that computed a value which is on the operand stack at that resume point, such as the
     * {@code 1} in {@code 1 + charge()}. Returns empty unless it is a single constant, variable or static field, as
     * evaluating anything else again might repeat a side effect.
     */
    public static Optional<LoneExpression> of(CoroutineCode code, ResumePoint point, SavedValue operand) {
        int height = operand.slot() - code.frameSlot - 2;
        int start = code.operandStart(point.index(), height);
        int end = code.operandStart(point.index(), height + VerifierTypes.sizeOf(operand.verifierType()));
        int opcode = code.code[start].getOpcode();
        return end == start + 1 && (opcode <= Opcodes.ALOAD || opcode == Opcodes.GETSTATIC)
                ? Optional.of(between(code, start, end, "operand" + point.number() + "$" + height))
                : Optional.empty();
    }

    /**
     * Returns the expression that computes a numeric argument of a coroutine call, such as {@code delay * 2} in
     * {@code say("Hi", delay * 2)}. Returns empty unless it {@link #isArithmetic is plain arithmetic}.
     */
    public static Optional<LoneExpression> passedAt(CoroutineCode code, ResumePoint call, SavedValue argument) {
        int height = argument.slot() - code.frameSlot - 2;
        int start = code.operandStart(call.index(), height);
        int end = code.operandStart(call.index(), height + VerifierTypes.sizeOf(argument.verifierType()));
        return Optional.of(between(code, start, end, "argument" + call.number() + "$" + height))
                .filter(expression -> argument.isNumber() && start < end && expression.isArithmetic(code));
    }

    /**
     * Whether the expression only calculates with constants, variables and fields, so that evaluating it again has no
     * side effect.
     */
    public boolean isArithmetic(CoroutineCode code) {
        // Reject code that contains a stack map frame, which marks where branches meet. Such code is not a whole
        // expression, but only the last branch of one such as "a ? b : c".
        return Arrays.stream(code.code, start, end).noneMatch(FrameNode.class::isInstance)
                && code.instructions(start, end).stream()
                        .map(AbstractInsnNode::getOpcode)
                        .allMatch(opcode -> opcode <= Opcodes.ALOAD
                                || opcode >= Opcodes.IADD && opcode <= Opcodes.I2S && opcode != Opcodes.IINC
                                || opcode == Opcodes.GETSTATIC
                                || opcode == Opcodes.GETFIELD);
    }

    /**
     * Generates a static method for each expression in the coroutine that can be evaluated by itself. Call it before
     * the coroutine's own code is rewritten.
     */
    static List<MethodNode> copiesOf(CoroutineCode code) {
        List<MethodNode> copies = new ArrayList<>();
        Consumer<Optional<LoneExpression>> copy = found -> found.ifPresent(each -> copies.add(each.copy(code)));
        for (int i = 0; i < code.code.length; i++) {
            if (code.types.runs(i)
                    && code.code[i] instanceof VarInsnNode store
                    && isStore(store)
                    && code.types.variable(store.var, i) == null) {
                copy.accept(storedAt(code, i));
            }
        }
        for (ResumePoint point : code.points()) {
            if (point.isWait()) {
                copy.accept(argumentOf(code, point));
            }
            point.withRole(SavedValue.Role.OPERAND).forEach(operand -> copy.accept(of(code, point, operand)));
            point.withRole(SavedValue.Role.ARGUMENT).forEach(argument -> copy.accept(passedAt(code, point, argument)));
        }
        return copies;
    }

    private static Optional<LoneExpression> takenBy(CoroutineCode code, int consumer, String name) {
        int start = code.statementStart(consumer);
        InsnList all = code.method.instructions;
        boolean standsAlone = VerifierTypes.compact(code.types.stack(consumer)).size() == 1
                && code.instructions(start, consumer).stream()
                        .noneMatch(
                                each -> isStore(each) || each instanceof IincInsnNode || CoroutineMarks.mayWait(each))
                && IntStream.range(start, consumer)
                        .allMatch(i -> code.flow.jumpsFrom(i).stream().allMatch(to -> to > i && to < consumer))
                && code.method.tryCatchBlocks.stream()
                        .noneMatch(block -> start < all.indexOf(block.handler) && all.indexOf(block.handler) < consumer)
                && code.types.runs(start);
        return standsAlone ? Optional.of(between(code, start, consumer, name)) : Optional.empty();
    }

    private static LoneExpression between(CoroutineCode code, int start, int end, String name) {
        Set<Integer> slots = new TreeSet<>();
        for (AbstractInsnNode instruction : code.instructions(start, end)) {
            if (instruction instanceof VarInsnNode load) {
                slots.add(load.var);
            }
        }
        return new LoneExpression(
                "molt$coroutine$" + code.type.methods.indexOf(code.method) + "$" + name, start, end, slots);
    }

    private static boolean isStore(AbstractInsnNode instruction) {
        return instruction instanceof VarInsnNode && instruction.getOpcode() >= Opcodes.ISTORE;
    }

    private MethodNode copy(CoroutineCode code) {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodNode copy = new MethodNode(access, methodName, "([Ljava/lang/Object;)Ljava/lang/Object;", null, null);
        GeneratorAdapter out = new GeneratorAdapter(copy, access, copy.name, copy.desc);
        List<Object> locals = new ArrayList<>(Collections.nCopies(code.frameSlot, Opcodes.TOP));
        out.loadArg(0);
        for (int slot : slotsRead) {
            locals.set(slot, code.types.locals(start).get(slot));
            Type type = SavedValue.typeOf(locals.get(slot));
            out.dup();
            out.push(slot);
            copy.visitInsn(Opcodes.AALOAD);
            out.unbox(type);
            copy.visitVarInsn(type.getOpcode(Opcodes.ISTORE), slot);
        }
        out.pop();
        copyCode(code, copy, VerifierTypes.compact(locals));
        List<Object> stack = VerifierTypes.compact(code.types.stack(end));
        out.valueOf(SavedValue.typeOf(stack.get(stack.size() - 1)));
        out.returnValue();
        copy.maxLocals = code.frameSlot + 1;
        copy.maxStack = code.method.maxStack + 4;
        return copy;
    }

    private void copyCode(CoroutineCode code, MethodNode copy, List<Object> locals) {
        Map<LabelNode, LabelNode> labels = new HashMap<>();
        LabelNode first = new LabelNode();
        for (int i = 0; i < end; i++) {
            // Map every label before the expression to the start of the copy. A stack map frame identifies an
            // unconstructed object by the label before its "new", and that label lies outside the expression if "new"
            // is its first instruction.
            if (code.code[i] instanceof LabelNode label) {
                labels.put(label, i < start ? first : new LabelNode());
            }
        }
        copy.instructions.add(first);
        copy.instructions.add(new LineNumberNode(CoroutineCode.lineOf(code.code[start]), first));
        for (int i = start; i < end; i++) {
            AbstractInsnNode instruction = code.code[i].clone(labels);
            if (instruction instanceof FrameNode frame) {
                frame.local = new ArrayList<>(locals);
            }
            copy.instructions.add(instruction);
        }
    }
}
