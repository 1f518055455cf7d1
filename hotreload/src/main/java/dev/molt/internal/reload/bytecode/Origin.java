package dev.molt.internal.reload.bytecode;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** An instruction that produces or uses a value, in one {@link Invocation} of its method. */
record Origin(Invocation in, int index) {
    AbstractInsnNode instruction() {
        return in.flow().code[index];
    }

    int opcode() {
        return instruction().getOpcode();
    }

    /** The height of the operand stack before the instruction. */
    int height() {
        return in.flow().height(index);
    }

    /**
     * Returns how many values the instruction takes from the stack. Except for calls, stores and the jumps that compare
     * two {@code int}s, the count is only right for an instruction that pushes exactly one result.
     */
    int operandCount() {
        int opcode = opcode();
        if (instruction() instanceof MethodInsnNode || in.flow().taken(index) > 0) {
            return in.flow().taken(index);
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            return 3;
        } else if (opcode == Opcodes.DUP2 || opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            return 2;
        }
        return height() - in.flow().height(index + 1) + 1;
    }

    /** Whether it calls a method whose name matches the regular expression. */
    boolean calls(String name) {
        return instruction() instanceof MethodInsnNode call && call.name.matches(name);
    }

    boolean readsItem() {
        return opcode() >= Opcodes.IALOAD && opcode() <= Opcodes.SALOAD;
    }

    /**
     * Whether the instruction's first two operands are an array and an index. That holds for a read or write of an
     * array element. Any DUP2 that copies two values counts too, as {@code counts[i]++} compiles to one.
     */
    boolean usesItem() {
        return readsItem()
                || opcode() >= Opcodes.IASTORE && opcode() <= Opcodes.SASTORE
                || opcode() == Opcodes.DUP2 && height() >= 2 && in.flow().height(index + 1) == height() + 2;
    }

    /** Whether its first two operands are a list and an index. */
    boolean usesListItem() {
        return instruction() instanceof MethodInsnNode call
                && call.desc.startsWith("(I")
                && opcode() != Opcodes.INVOKESTATIC
                && calls("get|set");
    }

    boolean isSize() {
        return opcode() == Opcodes.ARRAYLENGTH || opcode() != Opcodes.INVOKESTATIC && calls("size");
    }

    boolean isNewArray() {
        return opcode() == Opcodes.NEWARRAY || opcode() == Opcodes.ANEWARRAY || opcode() == Opcodes.MULTIANEWARRAY;
    }

    /**
     * If the instruction calls an enum's {@code ordinal()}, returns the made-up field name that stands for that enum's
     * constants (see {@link FieldName#constantsOf}). Otherwise returns null.
     */
    @Nullable
    FieldName ordinalOf() {
        return instruction() instanceof MethodInsnNode call && call.name.equals("ordinal") && call.desc.equals("()I")
                ? FieldName.constantsOf(call.owner)
                : null;
    }

    /** The number or text that it pushes; null if it is no constant. */
    @Nullable
    Object constant() {
        int opcode = opcode();
        if (instruction() instanceof IntInsnNode push) {
            return opcode == Opcodes.NEWARRAY ? null : push.operand;
        } else if (instruction() instanceof LdcInsnNode load) {
            return load.cst instanceof Number || load.cst instanceof String ? load.cst : null;
        } else if (!(instruction() instanceof InsnNode) || opcode < Opcodes.ICONST_M1 || opcode > Opcodes.DCONST_1) {
            return null;
        } else if (opcode <= Opcodes.ICONST_5) {
            return opcode - Opcodes.ICONST_0;
        } else if (opcode <= Opcodes.LCONST_1) {
            return (long) (opcode - Opcodes.LCONST_0);
        } else if (opcode <= Opcodes.FCONST_2) {
            return (float) (opcode - Opcodes.FCONST_0);
        }
        return (double) (opcode - Opcodes.DCONST_0);
    }
}
