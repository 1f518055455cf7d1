package dev.molt.internal.reload.rewrite;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What an instruction does with an object that must not be null.
 *
 * @param failure the first half of the JVM's message, such as {@code Cannot read field "hp"}
 * @param operands the values that lie above the object on the stack, with the topmost last
 */
record Dereference(String failure, List<Type> operands) {
    /** The element types as the JVM's messages name them, in the order of the array load and store opcodes. */
    private static final List<String> ARRAY_KINDS =
            List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

    private static final String ELEMENT_TYPES = "(IJFDLjava/lang/Object;III)V";

    /** Describes the instruction, or returns null if it cannot throw a {@code NullPointerException}. */
    static @Nullable Dereference of(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call
                && opcode != Opcodes.INVOKESTATIC
                && !call.name.equals("<init>")) {
            return new Dereference("Cannot invoke \"" + nameOf(call) + "\"", List.of(Type.getArgumentTypes(call.desc)));
        } else if (instruction instanceof FieldInsnNode field && opcode == Opcodes.GETFIELD) {
            return new Dereference("Cannot read field \"" + field.name + "\"", List.of());
        } else if (instruction instanceof FieldInsnNode field && opcode == Opcodes.PUTFIELD) {
            return new Dereference("Cannot assign field \"" + field.name + "\"", List.of(Type.getType(field.desc)));
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return new Dereference(
                    "Cannot load from " + ARRAY_KINDS.get(opcode - Opcodes.IALOAD) + " array", List.of(Type.INT_TYPE));
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            int kind = opcode - Opcodes.IASTORE;
            return new Dereference(
                    "Cannot store to " + ARRAY_KINDS.get(kind) + " array",
                    List.of(Type.INT_TYPE, Type.getArgumentTypes(ELEMENT_TYPES)[kind]));
        }
        return switch (opcode) {
            case Opcodes.ARRAYLENGTH -> new Dereference("Cannot read the array length", List.of());
            case Opcodes.ATHROW -> new Dereference("Cannot throw exception", List.of());
            case Opcodes.MONITORENTER -> new Dereference("Cannot enter synchronized block", List.of());
            default -> null;
        };
    }

    /**
     * Formats the called method as the JVM's messages do, such as {@code game.Door.open(String)}. Like the JVM, it
     * drops {@code java.lang.} from each parameter type whose name begins with Object or String, such as
     * {@code StringBuilder}.
     */
    static String nameOf(MethodInsnNode call) {
        return nameOf(call.owner) + "." + call.name
                + Arrays.stream(Type.getArgumentTypes(call.desc))
                        .map(type -> type.getClassName().replaceFirst("^java\\.lang\\.(?=Object|String)", ""))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    /** A class as the JVM's messages write it. */
    static String nameOf(String internalName) {
        return switch (internalName) {
            case "java/lang/Object" -> "Object";
            case "java/lang/String" -> "String";
            default -> internalName.replace('/', '.');
        };
    }
}
