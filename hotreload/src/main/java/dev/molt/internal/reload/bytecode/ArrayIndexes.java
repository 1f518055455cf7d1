package dev.molt.internal.reload.bytecode;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Finds out where the indexes come from that code uses on a <em>table</em>: an array or list in a field. */
public final class ArrayIndexes {
    /**
     * A field that is used as an index, as {@code level} is in {@code MAPS[level - 1]}.
     *
     * @param offset what the code adds to the field's value
     * @param isChecked whether the code only gets there after it has found the field to be below the table's size
     */
    public record Stored(FieldName field, int offset, boolean isChecked) {}

    private final FieldName table;
    private final ValueTracer tracer;

    private ArrayIndexes(FieldName table, ValueTracer.Classes classes) {
        this.table = table;
        tracer = new ValueTracer(classes);
    }

    /** The fields that the program uses as indexes into the table, whose field has that descriptor. */
    public static Set<Stored> storedInto(FieldName table, String descriptor, ValueTracer.Classes classes) {
        ArrayIndexes search = new ArrayIndexes(table, classes);
        Set<Stored> found = new LinkedHashSet<>();
        search.accesses(descriptor)
                .forEach(access ->
                        search.tracer.operand(access, 1).forEach(index -> search.addStored(access, index, found)));
        return found;
    }

    /**
     * Whether the program indexes the field's array with the result of arithmetic or of a call other than
     * {@code ordinal()}, as in {@code tiles[y * width + x]}.
     */
    public static boolean hasComputedIndex(FieldName array, String descriptor, ValueTracer.Classes classes) {
        ArrayIndexes search = new ArrayIndexes(array, classes);
        return search.tracer.usesOf(array, descriptor).stream()
                .map(use -> use.in().withUnknownParameters())
                .distinct()
                .flatMap(ValueTracer::stepsOf)
                .filter(step -> step.usesItem() && search.isOfTable(step))
                .flatMap(access -> search.tracer.operand(access, 1).stream())
                .anyMatch(index -> index.opcode() >= Opcodes.IADD && index.opcode() <= Opcodes.LXOR
                        || index.instruction() instanceof MethodInsnNode && index.ordinalOf() == null);
    }

    /**
     * Returns the instructions that read or write an item of the table. It searches the methods that use the table's
     * field, and also the callers of those that may be getters for it.
     */
    private Stream<Origin> accesses(String descriptor) {
        return tracer.usesOf(table, descriptor).stream()
                .map(Origin::in)
                .distinct()
                .flatMap(method -> Stream.concat(
                        Stream.of(method),
                        method.method().desc.endsWith(")" + descriptor)
                                ? tracer.callsOf(method).stream().map(Origin::in)
                                : Stream.empty()))
                .flatMap(ValueTracer::stepsOf)
                .filter(step -> (step.usesItem() || step.usesListItem()) && isOfTable(step));
    }

    private void addStored(Origin access, Origin index, Set<Stored> found) {
        boolean isSum = index.opcode() == Opcodes.IADD || index.opcode() == Opcodes.ISUB;
        List<Origin> addends = isSum ? tracer.operand(index, 1) : List.of();
        int offset = addends.size() == 1 && addends.get(0).constant() instanceof Integer constant
                ? index.opcode() == Opcodes.IADD ? constant : -constant
                : 0;
        for (Origin value : offset == 0 ? List.of(index) : tracer.operand(index, 0)) {
            FieldName field = tracer.fieldOf(value.instruction());
            if (field != null && !isClamped(value, field)) {
                found.add(new Stored(field, offset, isChecked(access, field)));
            }
        }
    }

    /**
     * Whether the value is a read of the index field in a conditional expression that has checked it against the
     * table's size, like the second {@code wave} in {@code wave < WAVES.length ? wave : 0}.
     */
    private boolean isClamped(Origin value, FieldName field) {
        return value.instruction() instanceof FieldInsnNode
                && Statements.nextReal(value.instruction().getNext()).getOpcode() == Opcodes.GOTO
                && isChecked(value, field);
    }

    private boolean isChecked(Origin access, FieldName index) {
        if (!isReachedUnchecked(access, index)) {
            return true;
        }
        List<Origin> calls = tracer.callsOf(access.in());
        return !calls.isEmpty() && calls.stream().allMatch(call -> isChecked(call, index));
    }

    /**
     * Whether execution can get from the start of the method to {@code target} without resetting the index field, and
     * without a comparison that finds the field to be below the table's size.
     */
    private boolean isReachedUnchecked(Origin target, FieldName index) {
        Flow flow = target.in().flow();
        BitSet seen = new BitSet();
        Deque<AbstractInsnNode> open = new ArrayDeque<>(List.of(flow.code[0]));
        while (!open.isEmpty()) {
            Origin step = target.in().at(flow.indexOf(open.remove()));
            if (!seen.get(step.index()) && !isReset(step, index)) {
                seen.set(step.index());
                AbstractInsnNode safe = branchInRange(step, index);
                successorsOf(step.instruction()).filter(next -> next != safe).forEach(open::add);
            }
        }
        return seen.get(target.index());
    }

    /**
     * Whether the instruction assigns the index field a value that does not build on its old one. That is true for
     * {@code level = 0}, and false for {@code level++}.
     */
    private boolean isReset(Origin step, FieldName index) {
        return ClassFiles.isFieldStore(step.instruction())
                && index.equals(tracer.fieldOf(step.instruction()))
                && tracer.operand(step, step.operandCount() - 1).stream()
                        .noneMatch(value -> isAbout(value, each -> index.equals(tracer.fieldOf(each.instruction()))));
    }

    /**
     * If the instruction compares the index field with the table's size, returns the instruction that runs next when
     * the index is the smaller of the two. Otherwise returns null.
     */
    private @Nullable AbstractInsnNode branchInRange(Origin step, FieldName index) {
        if (step.opcode() < Opcodes.IF_ICMPLT || step.opcode() > Opcodes.IF_ICMPLE) {
            return null;
        }
        boolean jumpsIfFirstIsLess = step.opcode() == Opcodes.IF_ICMPLT || step.opcode() == Opcodes.IF_ICMPLE;
        for (int side = 0; side < 2; side++) {
            if (tracer.operand(step, side).stream()
                            .anyMatch(value -> isAbout(value, each -> index.equals(tracer.fieldOf(each.instruction()))))
                    && tracer.operand(step, 1 - side).stream()
                            .anyMatch(value -> isAbout(value, each -> each.isSize() && isOfTable(each)))) {
                return jumpsIfFirstIsLess == (side == 0)
                        ? ((JumpInsnNode) step.instruction()).label
                        : step.instruction().getNext();
            }
        }
        return null;
    }

    /**
     * Whether {@code test} accepts the value itself, or the left operand if the value is a sum or a difference, such as
     * {@code level} in {@code level - 1}.
     */
    private boolean isAbout(Origin value, Predicate<Origin> test) {
        return test.test(value)
                || (value.opcode() == Opcodes.IADD || value.opcode() == Opcodes.ISUB)
                        && tracer.operand(value, 0).stream().anyMatch(test);
    }

    private boolean isOfTable(Origin step) {
        return tracer.operand(step, 0).stream().anyMatch(value -> table.equals(tracer.fieldOf(value.instruction())));
    }

    private static Stream<AbstractInsnNode> successorsOf(AbstractInsnNode instruction) {
        Stream<AbstractInsnNode> next =
                Stream.ofNullable(Statements.fallsThrough(instruction) ? instruction.getNext() : null);
        if (instruction instanceof TableSwitchInsnNode cases) {
            return Stream.concat(Stream.of(cases.dflt), cases.labels.stream());
        } else if (instruction instanceof LookupSwitchInsnNode cases) {
            return Stream.concat(Stream.of(cases.dflt), cases.labels.stream());
        }
        return instruction instanceof JumpInsnNode jump ? Stream.concat(next, Stream.of(jump.label)) : next;
    }
}
