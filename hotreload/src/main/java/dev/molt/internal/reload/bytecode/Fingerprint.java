package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Writes code as text for comparing two versions. Line numbers, packages, variable slots and generated numbers are left
 * out, so code that has only moved gives the same text.
 */
public final class Fingerprint {
    private static final Pattern PACKAGES = Pattern.compile("\\w+/");
    private static final Pattern GENERATED_NUMBER = Pattern.compile("\\$\\d+");

    /** What the opcodes from {@code ICONST_M1} to {@code DCONST_1} push. */
    private static final List<Integer> SHORT_CONSTANTS = List.of(-1, 0, 1, 2, 3, 4, 5, 0, 1, 0, 1, 2, 0, 1);

    private Fingerprint() {}

    /** The full fingerprint of the code, including its constants, but not the bodies of nested lambdas and classes. */
    public static String exact(Iterable<AbstractInsnNode> code, String owner) {
        StringBuilder text = new StringBuilder();
        for (AbstractInsnNode instruction : code) {
            if (instruction.getOpcode() >= 0) {
                text.append(instruction.getOpcode())
                        .append(' ')
                        .append(member(instruction, owner))
                        .append(operand(instruction))
                        .append(';');
            }
        }
        return text.toString();
    }

    /**
     * Returns a fingerprint that stays the same when a field becomes static, or a number gets another type. For
     * example, {@code this.hp -= 1} and {@code hp -= 1f} give the same text.
     */
    static String untyped(Iterable<AbstractInsnNode> code) {
        StringBuilder text = new StringBuilder();
        for (AbstractInsnNode instruction : code) {
            String step = untyped(instruction);
            text.append(step.isEmpty() ? "" : step + ";");
        }
        return text.toString();
    }

    private static String untyped(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode field) {
            return (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC ? "put ." : "get .") + field.name;
        } else if (instruction instanceof MethodInsnNode call) {
            boolean boxes = call.owner.startsWith("java/lang/") && call.name.matches("valueOf|\\w+Value");
            return boxes ? "" : call.name;
        } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG) {
            // Each operator has four opcodes in a row, one for each type.
            return "operator " + (opcode - Opcodes.IADD) / 4;
        } else if (instruction instanceof JumpInsnNode) {
            return "jump";
        }
        return constant(instruction);
    }

    /**
     * Returns the constant that the instruction pushes as text, with any number written as a {@code float}. The text is
     * empty if it pushes no constant.
     */
    private static String constant(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.DCONST_1) {
            return String.valueOf(
                    SHORT_CONSTANTS.get(opcode - Opcodes.ICONST_M1).floatValue());
        } else if (instruction instanceof IntInsnNode number && opcode != Opcodes.NEWARRAY) {
            return String.valueOf((float) number.operand);
        } else if (instruction instanceof LdcInsnNode constant) {
            return String.valueOf(constant.cst instanceof Number number ? number.floatValue() : constant.cst);
        }
        return "";
    }

    /** A rough fingerprint: only the members and classes that the code uses. Editing a number does not change it. */
    public static Set<String> outline(Iterable<AbstractInsnNode> code, String owner) {
        Set<String> members = new TreeSet<>();
        code.forEach(instruction -> members.add(member(instruction, owner)));
        return members;
    }

    static String typeName(String internalName, String owner) {
        int nested = owner.indexOf('$');
        String outermost = nested < 0 ? owner : owner.substring(0, nested);
        boolean own = internalName.equals(outermost) || internalName.startsWith(outermost + "$");
        // Remove the package. An array type is named by a descriptor such as "[Lgame/Door;", whose package is in the
        // middle of the text.
        String name = own
                ? internalName.substring(outermost.length())
                : internalName.startsWith("[")
                        ? PACKAGES.matcher(internalName).replaceAll("")
                        : InternalNames.withoutPackage(internalName);
        return name.indexOf('$') < 0 ? name : GENERATED_NUMBER.matcher(name).replaceAll("");
    }

    private static String member(AbstractInsnNode instruction, String owner) {
        if (instruction instanceof FieldInsnNode field) {
            return typeName(field.owner, owner) + "." + field.name;
        }
        if (instruction instanceof MethodInsnNode call) {
            return typeName(call.owner, owner) + "." + call.name;
        }
        return instruction instanceof TypeInsnNode type ? typeName(type.desc, owner) : "";
    }

    private static String operand(AbstractInsnNode instruction) {
        if (instruction instanceof LdcInsnNode constant) {
            return constant.cst.getClass().getSimpleName() + constant.cst;
        }
        if (instruction instanceof IntInsnNode number) {
            return String.valueOf(number.operand);
        }
        if (instruction instanceof IincInsnNode step) {
            return String.valueOf(step.incr);
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic && !SiteFinder.isLambda(dynamic)) {
            return Arrays.toString(dynamic.bsmArgs);
        }
        return "";
    }
}
