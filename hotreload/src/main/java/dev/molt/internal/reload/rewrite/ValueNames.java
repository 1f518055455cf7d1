package dev.molt.internal.reload.rewrite;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Names the values on a method's stack as the JVM does in a {@code NullPointerException}'s message, such as
 * {@code this.boss}. The method must not be changed while this object is in use.
 */
final class ValueNames {
    /** The JVM spells out this many steps of a chain such as {@code a.b.c}. */
    private static final int MOST_STEPS = 5;

    private final MethodNode method;
    private final @Nullable Frame<SourceValue>[] frames;

    /** Analyzes the method. As a side effect, this updates its {@code maxLocals} and {@code maxStack}. */
    ValueNames(MethodNode method) throws AnalyzerException {
        this.method = method;
        frames = new Analyzer<>(new Producers()).analyzeAndComputeMaxs("java/lang/Object", method);
    }

    /**
     * Finds the instruction that pushed an operand of {@code user}. {@code above} counts from the top of the stack,
     * which is 0. Returns null if that depends on the branch taken.
     */
    @Nullable
    AbstractInsnNode producer(AbstractInsnNode user, int above) {
        Frame<SourceValue> frame = frames[indexOf(user)];
        Set<AbstractInsnNode> all = frame == null ? Set.of() : frame.getStack(frame.getStackSize() - 1 - above).insns;
        return all.size() == 1 ? all.iterator().next() : null;
    }

    /**
     * Returns the second half of a {@code NullPointerException}'s message, such as {@code because "this.boss" is null},
     * for the value that {@code producer} pushed. It is empty if the value has no name. Each instruction that the text
     * mentions is added to {@code named}.
     */
    String because(@Nullable AbstractInsnNode producer, List<AbstractInsnNode> named) {
        String name = nameOf(producer, MOST_STEPS, named);
        return name == null
                ? ""
                : " because " + (producer instanceof MethodInsnNode ? "the return value of " : "") + '"' + name
                        + "\" is null";
    }

    private @Nullable String nameOf(@Nullable AbstractInsnNode producer, int steps, List<AbstractInsnNode> named) {
        if (producer == null || steps == 0) {
            return null;
        }
        named.add(producer);
        int opcode = producer.getOpcode();
        if (producer instanceof VarInsnNode load) {
            return variableName(load);
        } else if (producer instanceof MethodInsnNode call) {
            return Dereference.nameOf(call);
        } else if (producer instanceof FieldInsnNode field) {
            String holder = opcode == Opcodes.GETSTATIC
                    ? Dereference.nameOf(field.owner)
                    : nameOf(producer(field, 0), steps - 1, named);
            return holder == null ? field.name : holder + "." + field.name;
        } else if (opcode == Opcodes.AALOAD || opcode == Opcodes.IALOAD) {
            return Objects.requireNonNullElse(nameOf(producer(producer, 1), steps - 1, named), "...") + "["
                    + Objects.requireNonNullElse(nameOf(producer(producer, 0), steps, named), "...") + "]";
        } else if (producer instanceof IntInsnNode number && opcode != Opcodes.NEWARRAY) {
            return String.valueOf(number.operand);
        } else if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            return String.valueOf(opcode - Opcodes.ICONST_0);
        }
        return opcode == Opcodes.ACONST_NULL ? "null" : null;
    }

    boolean isThis(@Nullable AbstractInsnNode producer) {
        return producer instanceof VarInsnNode load
                && load.var == 0
                && variableName(load).equals("this");
    }

    private String variableName(VarInsnNode load) {
        for (LocalVariableNode local :
                Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
            if (local.index == load.var && indexOf(local.start) < indexOf(load) && indexOf(load) < indexOf(local.end)) {
                return local.name;
            }
        }
        return load.var == 0 && (method.access & Opcodes.ACC_STATIC) == 0 ? "this" : "<local" + load.var + ">";
    }

    private int indexOf(AbstractInsnNode instruction) {
        return method.instructions.indexOf(instruction);
    }

    /**
     * Tracks which instruction produced each stack value, ignoring casts and copies as the JVM does. It does not track
     * values through local variables, which makes the analysis much faster.
     */
    private static final class Producers extends SourceInterpreter {
        Producers() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            if (!(instruction instanceof VarInsnNode)) {
                return value;
            }
            return instruction.getOpcode() >= Opcodes.ISTORE
                    ? new SourceValue(value.getSize())
                    : super.copyOperation(instruction, value);
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            return instruction.getOpcode() == Opcodes.CHECKCAST ? value : super.unaryOperation(instruction, value);
        }
    }
}
