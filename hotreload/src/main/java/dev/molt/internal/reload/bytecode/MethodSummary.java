package dev.molt.internal.reload.bytecode;

import dev.molt.internal.core.project.Hashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What one method does, in brief.
 *
 * @param code a hash of its {@link CodeText}
 * @param calls the methods that it calls, or makes a lambda of
 * @param comparators the lambdas and method references from which it builds a comparator that may be kept
 */
public record MethodSummary(String code, List<Call> calls, List<Call> comparators) {
    /** A method by class, and by name and descriptor. A virtual call may run an override instead. */
    public record Call(String owner, String member, boolean isVirtual) {}

    private static final String COMPARATOR = "java/util/Comparator";
    private static final Set<String> SORTS_AT_ONCE = Set.of("sort", "sorted", "min", "max", "binarySearch");

    /** The methods of a class, by name and descriptor. */
    public static Map<String, MethodSummary> allOf(byte[] classFile) {
        Map<String, MethodSummary> methods = new HashMap<>();
        ClassFiles.read(classFile).methods.forEach(method -> methods.put(method.name + method.desc, of(method)));
        return methods;
    }

    private static MethodSummary of(MethodNode method) {
        MethodSummary summary = new MethodSummary(Hashes.of(CodeText.of(method)), new ArrayList<>(), new ArrayList<>());
        for (AbstractInsnNode instruction : method.instructions) {
            Handle target = ClassFiles.lambdaTarget(instruction);
            if (instruction instanceof MethodInsnNode call) {
                boolean isVirtual =
                        call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
                summary.calls.add(new Call(call.owner, call.name + call.desc, isVirtual));
            } else if (target != null) {
                boolean isVirtual =
                        target.getTag() == Opcodes.H_INVOKEVIRTUAL || target.getTag() == Opcodes.H_INVOKEINTERFACE;
                Call call = new Call(target.getOwner(), target.getName() + target.getDesc(), isVirtual);
                summary.calls.add(call);
                if (buildsKeptComparator((InvokeDynamicInsnNode) instruction)) {
                    summary.comparators.add(call);
                }
            }
        }
        return summary;
    }

    /** Follows the lambda through a chain such as {@code comparing(...).reversed()} to whatever takes the result. */
    private static boolean buildsKeptComparator(InvokeDynamicInsnNode lambda) {
        boolean isComparator = lambda.desc.endsWith(")L" + COMPARATOR + ";");
        for (AbstractInsnNode next = lambda.getNext(); next != null; next = next.getNext()) {
            if (next instanceof MethodInsnNode call) {
                if (!call.owner.equals(COMPARATOR)) {
                    return isComparator && !SORTS_AT_ONCE.contains(call.name);
                }
                isComparator = true;
            } else if (next.getOpcode() == Opcodes.ASTORE
                    || next.getOpcode() == Opcodes.PUTFIELD
                    || next.getOpcode() == Opcodes.PUTSTATIC) {
                break;
            }
        }
        return isComparator;
    }
}
