package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells where code reads or changes what is inside the object that a field holds, such as a list's items or a vector's
 * numbers.
 */
public final class ContentAccess {
    private static final String MUTATORS =
            "(add|put|offer|push|compute|merge|remove|retain|replace|clear|poll|pop|set|sort|shuffle|fill"
                    + "|append|increment|decrement|getAnd|sub(?!List|Map|Set)|mul|div|fma|lerp|normalize|negate|zero|rotate).*";

    private ContentAccess() {}

    /**
     * Whether the method changes the content of a field that {@code isField} accepts. It recognises assignments to the
     * items of an array or the fields of an object, and calls such as {@code add} or {@code set} on a {@code java.util}
     * class, a {@code StringBuilder} or a JOML class.
     */
    public static boolean changes(ClassNode type, MethodNode method, Predicate<FieldInsnNode> isField) {
        Flow flow = new Flow(type, method);
        return Arrays.stream(flow.code)
                .flatMap(instruction -> flow.valuesOf(objectChangedBy(instruction, flow)))
                .anyMatch(object -> object instanceof FieldInsnNode read && isField.test(read));
    }

    /**
     * Returns the statement's instruction that reads inside the field's object, such as the call in
     * {@code items.size()}. Returns null if the statement only passes the reference on.
     */
    static @Nullable AbstractInsnNode readerOf(FieldInsnNode read, Statements.Statement statement, Flow flow) {
        return statement.code().stream()
                .filter(each -> looksInto(each, read, flow))
                .findFirst()
                .orElse(null);
    }

    /** Whether the instruction begins a walk over a collection's items. */
    static boolean iterates(AbstractInsnNode reader) {
        return reader instanceof MethodInsnNode call
                && call.name.matches("iterator|forEach|stream|keySet|values|entrySet");
    }

    /**
     * Whether the statement's use of the object that {@code object} loads is independent of anything that the game may
     * have changed. Three uses qualify: storing the object in a field, reading fields that only set-up code assigns,
     * and asking a library for an asset by name, as in {@code game.skin.getFont("big")}.
     */
    static boolean readsOnlyFixedParts(
            AbstractInsnNode object, Statements.Statement statement, Flow flow, SliceEdit edit) {
        AbstractInsnNode next = Statements.nextReal(object.getNext());
        if (next.getOpcode() == Opcodes.GETFIELD && next instanceof FieldInsnNode part) {
            return edit.scriptNamed(part.owner) != null
                    && !edit.isNewField(part)
                    && !edit.mayHaveChanged(part)
                    && (ConstructorCalls.isValue(Type.getType(part.desc))
                            || readsOnlyFixedParts(part, statement, flow, edit));
        }
        return next.getOpcode() == Opcodes.PUTFIELD && next == statement.last()
                || next instanceof LdcInsnNode
                        && Statements.nextReal(next.getNext()) instanceof MethodInsnNode call
                        && flow.argumentsOf(call).indexOf(object) == 0
                        && edit.scriptNamed(call.owner) == null
                        && (call.name + call.desc).matches("get\\w+\\(Ljava/lang/String;\\)L(?!java/|dev/molt/).*");
    }

    private static boolean looksInto(AbstractInsnNode instruction, FieldInsnNode read, Flow flow) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call && isOfJdkOrJoml(call)) {
            // Assume that a method does not look inside an argument whose parameter type is Object. List.add, for
            // example, only stores it.
            Type[] parameters = Type.getArgumentTypes(call.desc);
            int position = flow.argumentsOf(call).indexOf(read);
            int parameter = position - (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
            return position >= 0 && (parameter < 0 || !parameters[parameter].equals(Type.getType(Object.class)));
        }
        return opcode == Opcodes.GETFIELD && flow.operand(instruction, 1) == read
                || opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD && flow.operand(instruction, 2) == read;
    }

    private static @Nullable AbstractInsnNode objectChangedBy(AbstractInsnNode instruction, Flow flow) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return isOfJdkOrJoml(call)
                            && call.name.matches(MUTATORS)
                            && !flow.argumentsOf(call).isEmpty()
                    ? flow.argumentsOf(call).get(0)
                    : null;
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            // For counts[i]++, the compiler duplicates the array and the index with DUP2, so look through that.
            AbstractInsnNode array = flow.operand(instruction, 3);
            return array != null && array.getOpcode() == Opcodes.DUP2 ? flow.operand(array, 2) : array;
        }
        return opcode == Opcodes.PUTFIELD ? flow.operand(instruction, 2) : null;
    }

    private static boolean isOfJdkOrJoml(MethodInsnNode call) {
        return call.owner.matches("java/util/.*|java/lang/StringBuilder|org/joml/.*");
    }
}
