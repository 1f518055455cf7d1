package dev.molt.internal.reload.bytecode;

import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.JumpInsnNode;

/**
 * Tells whether code uses a field to hand out consecutive numbers, as {@code id = next++} and {@code id = ALL.size()}
 * do.
 */
public final class Counters {
    private Counters() {}

    /**
     * Whether a method that {@code isChosen} accepts adds 1 to the field's value, or reads the size of its collection
     * or array other than for a comparison. {@code descriptor} is the field's type descriptor.
     */
    public static boolean isCounter(
            FieldName field, String descriptor, Predicate<MethodSummary.Call> isChosen, ValueTracer.Classes classes) {
        ValueTracer tracer = new ValueTracer(classes);
        return tracer.usesOf(field, descriptor).stream()
                .map(Origin::in)
                .distinct()
                .filter(method -> isChosen.test(method.call()))
                .flatMap(ValueTracer::stepsOf)
                .filter(step -> addsOne(step, tracer) || step.isSize() && !isCompared(step))
                .flatMap(step -> tracer.operand(step, 0).stream())
                .anyMatch(value -> field.equals(tracer.fieldOf(value.instruction())));
    }

    private static boolean addsOne(Origin step, ValueTracer tracer) {
        return (step.opcode() == Opcodes.IADD || step.opcode() == Opcodes.LADD)
                && tracer.operand(step, 1).stream()
                        .allMatch(value -> value.constant() instanceof Number number && number.longValue() == 1);
    }

    /** Whether the size goes straight into a comparison, as in {@code i < ALL.size()}, and so is not used as an id. */
    private static boolean isCompared(Origin size) {
        return Statements.nextReal(size.instruction().getNext()) instanceof JumpInsnNode;
    }
}
