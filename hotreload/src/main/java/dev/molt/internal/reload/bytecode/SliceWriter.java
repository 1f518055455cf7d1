package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Copies the statements of a {@link Slice} into a method of their own.
 *
 * @param isExit tests whether a statement only leaves the method. Such a statement is copied as a plain {@code return}
 * @param substitutes the code that takes the place of single instructions
 * @param hasParameters whether the new method takes the parameters of the original
 */
record SliceWriter(
        MethodNode method,
        Statements statements,
        Set<Statements.Statement> kept,
        Predicate<Statements.Statement> isExit,
        Map<AbstractInsnNode, List<AbstractInsnNode>> substitutes,
        boolean hasParameters) {
    MethodNode write(String name) {
        Flow flow = statements.flow;
        MethodNode slice = new MethodNode(
                Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | method.access & Opcodes.ACC_STATIC,
                name,
                hasParameters ? method.desc : "()V",
                null,
                null);
        slice.maxLocals = method.maxLocals;
        Map<LabelNode, LabelNode> labels = new HashMap<>();
        Arrays.stream(flow.code)
                .filter(LabelNode.class::isInstance)
                .forEach(label -> labels.put((LabelNode) label, new LabelNode()));
        Set<Integer> targets = kept.stream()
                .flatMap(statement -> statements.targetsOf(statement).boxed())
                .collect(Collectors.toCollection(HashSet::new));
        for (TryCatchBlockNode block : statements.handlers) {
            targets.add(flow.indexOf(Statements.nextReal(block.handler)));
            slice.tryCatchBlocks.add(new TryCatchBlockNode(
                    labels.get(block.start), labels.get(block.end), labels.get(block.handler), block.type));
        }
        FrameNode due = null;
        boolean isReached = true;
        for (int i = 0; i < flow.code.length; i++) {
            AbstractInsnNode instruction = flow.code[i];
            Statements.Statement statement = statements.of(instruction);
            if (instruction instanceof FrameNode frame) {
                // Two stack map frames cannot stand at one offset, so where the code between them is left out, only
                // the later is kept.
                due = targets.contains(flow.indexOf(Statements.nextReal(frame)))
                        ? keptPartOf((FrameNode) frame.clone(labels), i)
                        : due;
            } else if (instruction.getOpcode() < 0) {
                slice.instructions.add(instruction.clone(labels));
            } else if (statement != null
                    && kept.contains(statement)
                    && (!isExit.test(statement) || instruction == statement.last())) {
                Optional.ofNullable(due).ifPresent(slice.instructions::add);
                due = null;
                copy(instruction, isExit.test(statement), slice, labels);
                isReached = Statements.fallsThrough(instruction);
            }
        }
        if (due != null || isReached) {
            Optional.ofNullable(due).ifPresent(slice.instructions::add);
            slice.visitInsn(Opcodes.RETURN);
        }
        // Remove trailing labels and line numbers, as the JVM rejects a line number that has no code after it.
        while (slice.instructions.getLast().getOpcode() < 0) {
            slice.instructions.remove(slice.instructions.getLast());
        }
        return slice;
    }

    private void copy(AbstractInsnNode instruction, boolean exits, MethodNode slice, Map<LabelNode, LabelNode> labels) {
        if (exits) {
            slice.visitInsn(Opcodes.RETURN);
        } else {
            substitutes
                    .getOrDefault(instruction, List.of(instruction))
                    .forEach(each -> slice.instructions.add(each.clone(labels)));
        }
    }

    /**
     * Marks the local variables that the slice does not set as unusable in the stack map frame, and returns that frame.
     */
    private FrameNode keptPartOf(FrameNode frame, int index) {
        Flow flow = statements.flow;
        List<Object> locals = new ArrayList<>();
        int slot = 0;
        for (Object local : frame.local) {
            int size = Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
            Set<AbstractInsnNode> stores = flow.storesOf(index, slot);
            boolean isSet = flow.holdsThis(slot)
                    || hasParameters && flow.isParameter(slot) && stores.isEmpty()
                    || !flow.isParameter(slot)
                            && !stores.isEmpty()
                            && stores.stream().allMatch(store -> kept.contains(statements.of(store)));
            locals.addAll(isSet ? List.of(local) : Collections.nCopies(size, Opcodes.TOP));
            slot += size;
        }
        frame.local = locals;
        return frame;
    }
}
