package dev.molt.internal.reload.rewrite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Makes a {@code ThreadLocalRandom} repeatable that a script passes on as a {@code Random}, as in
 * {@code Collections.shuffle(cards, ThreadLocalRandom.current())}. Its numbers depend on the thread's id, and the class
 * is final. So it is exchanged for a plain {@code Random} wherever the code asks for no more than that, and a cast
 * exchanges it back. {@link ChanceRewriter} redirects the calls on the {@code ThreadLocalRandom} itself.
 */
final class ThreadRandomRewriter {
    static final String THREAD_RANDOM = "java/util/concurrent/ThreadLocalRandom";
    private static final Set<String> WIDER_TYPES = Set.of("java/util/Random", "java/util/random/RandomGenerator");

    private ThreadRandomRewriter() {}

    static void rewrite(MethodNode method) {
        AbstractInsnNode[] code = method.instructions.toArray();
        boolean mayHoldOne = method.desc.contains(THREAD_RANDOM)
                || Arrays.stream(code).anyMatch(each -> typesIn(each).contains(THREAD_RANDOM));
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof TypeInsnNode use) {
                boolean isCast = use.getOpcode() == Opcodes.CHECKCAST;
                if (use.desc.equals(THREAD_RANDOM) && (isCast || use.getOpcode() == Opcodes.INSTANCEOF)) {
                    method.instructions.insertBefore(use, exchange("asThreadLocalRandom"));
                } else if (isCast && WIDER_TYPES.contains(use.desc)) {
                    // The compiler casts what comes out of a generic type, such as a Supplier<Random>.
                    method.instructions.insertBefore(use, exchange("asPlainRandom"));
                }
            } else if (mayHoldOne) {
                exchangeOperands(method, instruction);
            }
        }
    }

    /**
     * Exchanges those of the instruction's operands that have a wider type. To reach the first of them, the operands
     * above it are moved to new local variables and back.
     */
    private static void exchangeOperands(MethodNode method, AbstractInsnNode instruction) {
        List<Type> operands = operandsOf(method, instruction).stream()
                .dropWhile(type -> !isWider(type))
                .toList();
        if (!operands.isEmpty()) {
            method.instructions.insertBefore(
                    instruction,
                    Operands.setAside(
                            method,
                            method.maxLocals,
                            operands.subList(1, operands.size()),
                            exchangeIfWider(operands.get(0)),
                            ThreadRandomRewriter::exchangeIfWider));
        }
    }

    private static InsnList exchangeIfWider(Type operand) {
        InsnList code = new InsnList();
        if (isWider(operand)) {
            code.add(exchange("asPlainRandom"));
            code.add(new TypeInsnNode(Opcodes.CHECKCAST, operand.getInternalName()));
        }
        return code;
    }

    /** The declared types of the values that the instruction passes on, stores or returns. The last is on top. */
    private static List<Type> operandsOf(MethodNode method, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
            if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE) {
                operands.add(0, Type.getObjectType(call.owner));
            }
            return operands;
        } else if (instruction instanceof InvokeDynamicInsnNode site) {
            return List.of(Type.getArgumentTypes(site.desc));
        } else if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
            return List.of(Type.getType(((FieldInsnNode) instruction).desc));
        }
        return opcode == Opcodes.ARETURN ? List.of(Type.getReturnType(method.desc)) : List.of();
    }

    private static boolean isWider(Type type) {
        return type.getSort() == Type.OBJECT && WIDER_TYPES.contains(type.getInternalName());
    }

    private static String typesIn(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return call.desc;
        } else if (instruction instanceof FieldInsnNode field) {
            return field.desc;
        }
        return instruction instanceof TypeInsnNode use ? use.desc : "";
    }

    private static MethodInsnNode exchange(String name) {
        return ChanceRewriter.staticCall(ChanceRewriter.CHANCE, name, "(Ljava/lang/Object;)Ljava/lang/Object;");
    }
}
