package dev.molt.internal.reload.rewrite;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Makes a {@code switch} on an enum as cheap as javac's. JDT compiles it to {@code switch (table()[value.ordinal()])},
 * where the table holds each constant's position in the enum's source, counted from 1. The method {@code table} also
 * has the code that fills the table. That makes it too large for the JIT's first tier to inline, so both tiers compile
 * it by itself, and a game with many such switches takes much longer to reach its full speed.
 */
final class EnumSwitches {
    private static final String TABLE = "$SWITCH_TABLE$";

    private EnumSwitches() {}

    /**
     * Rewrites the class's switches on enums. Call it after the other rewrites. {@code fileClasses} are the internal
     * names of the classes in the same file.
     */
    static void speedUp(ClassNode type, Set<String> fileClasses) {
        List<MethodNode> tables = type.methods.stream()
                .filter(each -> each.name.startsWith(TABLE))
                .toList();
        if (!tables.isEmpty()) {
            type.methods.forEach(method -> useOrdinals(type, method, fileClasses));
            tables.stream()
                    .filter(table -> isCalled(table, type))
                    .forEach(table -> type.methods.add(splitOffFilling(type, table)));
        }
    }

    /**
     * Replaces JDT's {@code table()[value.ordinal()]} in a switch with {@code value.ordinal() + 1} if the enum is in
     * the same file, as javac 21 does. An enum from another file still needs the table, as its constants may have been
     * reordered since this file was compiled.
     */
    private static void useOrdinals(ClassNode type, MethodNode method, Set<String> fileClasses) {
        AbstractInsnNode[] code = method.instructions.toArray();
        if (Stream.of(code).noneMatch(EnumSwitches::getsTable)) {
            return;
        }
        Frame<SourceValue>[] frames;
        try {
            frames = new Analyzer<>(new SourceInterpreter()).analyzeAndComputeMaxs(type.name, method);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(e);
        }
        for (int i = 1; i < code.length; i++) {
            if (code[i].getOpcode() != Opcodes.IALOAD || frames[i] == null) {
                continue;
            }
            Set<AbstractInsnNode> array = frames[i].getStack(frames[i].getStackSize() - 2).insns;
            Set<AbstractInsnNode> index = frames[i].getStack(frames[i].getStackSize() - 1).insns;
            if (array.size() == 1
                    && getsTable(array.iterator().next())
                    && index.iterator().next() instanceof MethodInsnNode ordinal
                    && fileClasses.contains(ordinal.owner)) {
                // Push null in place of the switch table, and pop it below. Pushing nothing would change the stack's
                // height, and so invalidate any stack map frames before the look-up.
                method.instructions.set(array.iterator().next(), new InsnNode(Opcodes.ACONST_NULL));
                for (int opcode : new int[] {Opcodes.SWAP, Opcodes.POP, Opcodes.ICONST_1, Opcodes.IADD}) {
                    method.instructions.insertBefore(code[i], new InsnNode(opcode));
                }
                method.instructions.remove(code[i]);
            }
        }
    }

    /**
     * Makes the method that returns JDT's table for an enum switch small enough to inline. Its code moves into a new
     * method, which is returned, and which is called only if the table has not been built yet.
     */
    private static MethodNode splitOffFilling(ClassNode type, MethodNode table) {
        MethodNode fill = new MethodNode(table.access, table.name + "$$fill", table.desc, null, null);
        table.accept(fill);
        FieldInsnNode read = Stream.of(table.instructions.toArray())
                .filter(each -> each.getOpcode() == Opcodes.GETSTATIC)
                .map(FieldInsnNode.class::cast)
                .findFirst()
                .orElseThrow();
        table.instructions = new InsnList();
        table.tryCatchBlocks.clear();
        table.localVariables = null;
        Label filled = new Label();
        read.accept(table);
        table.visitInsn(Opcodes.DUP);
        table.visitJumpInsn(Opcodes.IFNONNULL, filled);
        table.visitInsn(Opcodes.POP);
        table.visitMethodInsn(
                Opcodes.INVOKESTATIC, type.name, fill.name, fill.desc, (type.access & Opcodes.ACC_INTERFACE) != 0);
        table.visitLabel(filled);
        table.visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"[I"});
        table.visitInsn(Opcodes.ARETURN);
        return fill;
    }

    private static boolean isCalled(MethodNode table, ClassNode type) {
        return type.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .anyMatch(each -> each instanceof MethodInsnNode call && call.name.equals(table.name));
    }

    private static boolean getsTable(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.name.startsWith(TABLE);
    }
}
