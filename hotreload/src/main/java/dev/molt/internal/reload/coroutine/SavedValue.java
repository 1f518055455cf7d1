package dev.molt.internal.reload.coroutine;

import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A local variable, or a value on the operand stack, that a coroutine saves while it waits.
 *
 * @param slot the index of its local variable. An operand is given an extra one, after those that the method uses
 * @param name a variable's name, or the text of the code that computed an operand; otherwise empty
 * @param verifierType its type as ASM writes it in a stack map frame, such as {@code Opcodes.INTEGER}
 * @param type the declared type, or else the one that the verifier infers
 * @param signature the generic type, or empty
 * @param index its position among the primitives, or among the references, that the {@code CoroutineFrame} saves
 */
public record SavedValue(
        Role role, int slot, String name, Object verifierType, Type type, String signature, int index) {
    /** The role that the value plays in the source code. */
    public enum Role {
        VARIABLE,
        /** A variable that the compiler has made up, such as the iterator of a {@code for} loop. */
        TEMPORARY,
        /** A part of the expression around the wait, such as the {@code 1} in {@code 1 + charge()}. */
        OPERAND,
        RECEIVER,
        ARGUMENT
    }

    public boolean isPrimitive() {
        return type.getSort() < Type.ARRAY;
    }

    /** Whether it is an {@code int}, {@code long}, {@code float} or {@code double}. */
    public boolean isNumber() {
        return isPrimitive() && type.getSort() >= Type.INT;
    }

    /** Whether the verifier knows that the value is null. Such a value is not saved, so its {@code index} is unused. */
    public boolean isAlwaysNull() {
        return Opcodes.NULL.equals(verifierType);
    }

    public boolean isOnTheStack() {
        return role != Role.VARIABLE && role != Role.TEMPORARY;
    }

    static Type typeOf(Object verifierType) {
        if (verifierType instanceof String name) {
            return Type.getObjectType(name);
        }
        return Map.<Object, Type>of(
                        Opcodes.INTEGER, Type.INT_TYPE,
                        Opcodes.LONG, Type.LONG_TYPE,
                        Opcodes.FLOAT, Type.FLOAT_TYPE,
                        Opcodes.DOUBLE, Type.DOUBLE_TYPE)
                .getOrDefault(verifierType, Type.getType(Object.class));
    }
}
