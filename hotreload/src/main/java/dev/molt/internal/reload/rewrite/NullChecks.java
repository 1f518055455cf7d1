package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.runtime.NullPointers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Keeps Java's helpful {@code NullPointerException} messages, such as
 * {@code Cannot read field "hp" because "this.boss" is null}, in code that is linked through {@code invokedynamic}. The
 * JVM cannot describe that instruction. So the message is worked out here, and an explicit check before the use throws
 * it.
 */
public final class NullChecks {
    private static final String RUNTIME = Type.getInternalName(NullPointers.class);

    /** The JIT compiles no method over the first of these sizes in bytes, and the JVM loads none over the second. */
    private static final List<Integer> SIZE_LIMITS = List.of(8_000, 65_535);

    /** An {@code invokedynamic} is this many bytes longer than the instruction that it replaces. */
    private static final int GROWTH_OF_A_LINK = 2;

    private NullChecks() {}

    /**
     * Inserts a null check before each instruction whose {@code NullPointerException} message would name a member that
     * {@code willBeLinked} accepts, meaning one whose uses will become {@code invokedynamic}. A method gets no checks
     * if they would take it over one of the {@link #SIZE_LIMITS}, as its speed matters more than the message.
     */
    public static void add(MethodNode method, Predicate<Handle> willBeLinked) {
        addAt(method, instruction -> {
            Handle member = MemberAccess.memberUsedBy(instruction);
            return member != null && willBeLinked.test(member);
        });
    }

    /**
     * Inserts null checks that keep the JVM's helpful exception messages, as {@link #add} does. Here
     * {@code willBeLinked} tests instructions instead of members, and accepts those that will become
     * {@code invokedynamic}.
     */
    static void addAt(MethodNode method, Predicate<AbstractInsnNode> willBeLinked) {
        Set<AbstractInsnNode> linked = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (willBeLinked.test(instruction)) {
                linked.add(instruction);
            }
        }
        if (linked.isEmpty()) {
            return;
        }
        Map<AbstractInsnNode, InsnList> checks;
        try {
            checks = checksFor(method, linked);
        } catch (AnalyzerException unsound) {
            // Add no checks to invalid code. The JVM's verifier will report it, with its location.
            return;
        }
        int before = sizeOf(method.instructions) + GROWTH_OF_A_LINK * linked.size();
        int after =
                before + checks.values().stream().mapToInt(NullChecks::sizeOf).sum();
        if (SIZE_LIMITS.stream().noneMatch(limit -> before <= limit && after > limit)) {
            checks.forEach(method.instructions::insertBefore);
            // Make room for the checks' variables and operands now, as later analyses of this method use these limits.
            method.maxLocals += method.maxStack;
            method.maxStack += 2;
        }
    }

    private static Map<AbstractInsnNode, InsnList> checksFor(MethodNode method, Set<AbstractInsnNode> linked)
            throws AnalyzerException {
        ValueNames names = new ValueNames(method);
        Map<AbstractInsnNode, InsnList> checks = new LinkedHashMap<>();
        // A variable that was already dereferenced cannot be null, and needs no check. That holds until it is assigned
        // again, or another branch joins this one.
        Set<Integer> usedVariables = new HashSet<>();
        Set<AbstractInsnNode> currentLoads = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode) {
                usedVariables.clear();
                currentLoads.clear();
            } else if (instruction instanceof VarInsnNode store && store.getOpcode() == Opcodes.ASTORE) {
                usedVariables.remove(store.var);
                currentLoads.clear();
            } else if (instruction.getOpcode() == Opcodes.ALOAD) {
                currentLoads.add(instruction);
            }
            Dereference use = Dereference.of(instruction);
            if (use == null) {
                continue;
            }
            AbstractInsnNode producer =
                    names.producer(instruction, use.operands().size());
            if (names.isThis(producer)
                    || producer != null && producer.getOpcode() == Opcodes.NEW
                    || producer instanceof VarInsnNode load
                            && currentLoads.contains(load)
                            && !usedVariables.add(load.var)) {
                continue;
            }
            List<AbstractInsnNode> named = new ArrayList<>(List.of(instruction));
            String message = use.failure() + names.because(producer, named);
            if (named.stream().anyMatch(linked::contains)) {
                checks.put(instruction, check(use.operands(), method.maxLocals, message));
            }
        }
        return checks;
    }

    /**
     * Returns code that throws a {@code NullPointerException} with the message if an object on the stack is null.
     * {@code operands} are the values above that object, such as a call's arguments, which the code saves in unused
     * local variables and then loads again. It has no branch, so it needs no stack map frame.
     */
    private static InsnList check(List<Type> operands, int firstFreeSlot, String message) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new LdcInsnNode(message));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, RUNTIME, "check", "(Ljava/lang/Object;Ljava/lang/String;)V"));
        int slot = firstFreeSlot;
        for (Type operand : operands) {
            code.insert(new VarInsnNode(operand.getOpcode(Opcodes.ISTORE), slot));
            code.add(new VarInsnNode(operand.getOpcode(Opcodes.ILOAD), slot));
            slot += operand.getSize();
        }
        return code;
    }

    private static int sizeOf(InsnList code) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        code.accept(size);
        return size.getMaxSize();
    }
}
