package dev.molt.internal.reload.rewrite;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the vectors that a method creates and keeps to itself, as in {@code new Vector2f(to).sub(from).length()}. No
 * collider can hold such a vector, so its writes need no report, and the JIT can still do without allocating it.
 */
final class TemporaryVectors {
    /**
     * A dummy instruction that counts as the producer of each parameter's value. The analysis identifies a value by the
     * instruction that produced it, and a parameter has none.
     */
    private final AbstractInsnNode parameter = new InsnNode(Opcodes.NOP);

    /**
     * The instructions that produce values which may escape from the method: those that it stores in a field or an
     * array, casts, or passes to a call other than one of {@code Vector2f}'s.
     */
    private final Set<AbstractInsnNode> escaped = new HashSet<>();

    private final MethodNode method;
    private final @Nullable Frame<SourceValue>[] frames;

    /**
     * Analyzes the method, and corrects its {@code maxLocals} and {@code maxStack}, which rewriting may have outdated.
     */
    TemporaryVectors(String owner, MethodNode method) {
        this.method = method;
        try {
            frames = new Analyzer<>(new Origins()).analyzeAndComputeMaxs(owner, method);
        } catch (AnalyzerException e) {
            throw new IllegalStateException("The code of " + owner + "." + method.name + " is unsound", e);
        }
    }

    /**
     * Whether a value on the operand stack, just before the instruction runs, is always a vector that this method
     * creates and keeps to itself. {@code valuesAbove} is the value's depth in the stack, with 0 for the top.
     */
    boolean isAt(AbstractInsnNode instruction, int valuesAbove) {
        Frame<SourceValue> frame = frames[method.instructions.indexOf(instruction)];
        return frame != null
                && frame.getStack(frame.getStackSize() - 1 - valuesAbove).insns.stream()
                        .allMatch(origin -> origin.getOpcode() == Opcodes.NEW
                                && ((TypeInsnNode) origin).desc.equals(VectorRewriter.VECTOR)
                                && !escaped.contains(origin));
    }

    /** Follows each value back to where it was made, through variables and through JOML's chained calls. */
    private final class Origins extends SourceInterpreter {
        Origins() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            return new SourceValue(type.getSize(), parameter);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            if (instruction.getOpcode() == Opcodes.PUTSTATIC || instruction.getOpcode() == Opcodes.CHECKCAST) {
                escaped.addAll(value.insns);
            }
            return super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue holder, SourceValue value) {
            if (instruction instanceof FieldInsnNode) {
                escaped.addAll(value.insns);
            }
            return super.binaryOperation(instruction, holder, value);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue array, SourceValue index, SourceValue value) {
            escaped.addAll(value.insns);
            return super.ternaryOperation(instruction, array, index, value);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> operands) {
            if (!(instruction instanceof MethodInsnNode call) || !call.owner.matches("org/joml/Vector2fc?")) {
                operands.forEach(operand -> escaped.addAll(operand.insns));
            } else if (call.desc.endsWith(")L" + VectorRewriter.VECTOR + ";")) {
                // A JOML method that returns a Vector2f returns the vector that it wrote to: its Vector2f argument if
                // it has one, as in a.add(b, dest), and otherwise the receiver.
                int destination = Arrays.asList(Type.getArgumentTypes(call.desc))
                        .indexOf(Type.getObjectType(VectorRewriter.VECTOR));
                return operands.get(destination + 1);
            }
            return super.naryOperation(instruction, operands);
        }
    }
}
