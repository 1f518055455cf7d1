package dev.molt.internal.reload.bytecode;

import dev.molt.internal.core.project.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * What one method calls, reads and writes. A static field's initializer counts as a method too, named by
 * {@link #initializerOf}.
 *
 * @param code a hash of its {@link CodeText}
 * @param calls the methods that it calls, the lambdas that it runs at once, and the initializers of the statics that it
 *     reads
 * @param lambdas the other lambdas and method references that it makes
 * @param comparators the lambdas from which it builds a comparator that may be stored, and not just used for one sort
 * @param keyFunctions the lambdas of a type that {@code Comparator.comparing} or the like accepts
 * @param comparesByStoredFunction whether it calls {@code Comparator.comparing} or the like with a function that was
 *     made elsewhere
 * @param staticsUsed the classes whose static methods or fields it uses. Generated fields and reads of a {@code Color}
 *     do not count
 * @param staticsWritten the static fields that it assigns, each named by {@link #initializerOf}
 * @param usesThis for the initializer of an instance field, whether it uses its object
 */
public record MethodSummary(
        String code,
        List<Call> calls,
        List<Call> lambdas,
        List<Call> comparators,
        List<Call> keyFunctions,
        boolean comparesByStoredFunction,
        Set<String> staticsUsed,
        Set<Call> staticsWritten,
        Set<String> fieldsWritten,
        Set<String> fieldsRead,

        boolean usesThis) {
    /** A method by class, and by name and descriptor. A virtual call may run an override instead. */
    public record Call(String owner, String member, boolean isVirtual) {}

    public static final Set<String> KEY_FUNCTIONS = Set.of(
            "java/util/function/Function",
            "java/util/function/ToIntFunction",
            "java/util/function/ToLongFunction",
            "java/util/function/ToDoubleFunction");

    private static final String INITIALIZER_MARK = "=";
    private static final String COMPARATOR = "java/util/Comparator";
    private static final Set<String> SORTS_AT_ONCE = Set.of("sort", "sorted", "min", "max", "binarySearch");
    private static final Set<String> RUNS_AT_ONCE = Set.of("forEach", "setAll", "replaceAll", "computeIfAbsent");

    /**
     * Whether the summarized code has no instructions. For example, that is true of the summary of a class's static
     * blocks if the class has no such block.
     */
    public boolean isEmpty() {
        return code.equals(Hashes.of(""));
    }

    /** The made-up member name under which a static field's initializer is listed, such as {@code =limit}. */
    public static String initializerOf(String fieldName) {
        return INITIALIZER_MARK + fieldName;
    }

    /**
     * Reverses {@link #initializerOf}: returns the field's name {@code limit} for the made-up member name
     * {@code =limit}. Returns null if {@code member} names a real method.
     */
    public static @Nullable String fieldOf(String member) {
        return member.startsWith(INITIALIZER_MARK) ? member.substring(INITIALIZER_MARK.length()) : null;
    }

    /** The methods of a class by name and descriptor, and the initializers of its static fields. */
    public static Map<String, MethodSummary> allOf(byte[] classFile) {
        ClassNode type = ClassFiles.read(classFile);
        Map<String, MethodSummary> methods = new LinkedHashMap<>();
        type.methods.forEach(method -> methods.put(
                method.name + method.desc, of(CodeText.of(method), Arrays.asList(method.instructions.toArray()))));
        StaticBlocks.byField(type)
                .forEach((field, part) ->
                        methods.put(initializerOf(field), of(CodeText.of(part.own(), List.of()), part.withBlocks())));
        return methods;
    }

    /** Summarizes the initializer of an instance field, or returns null if it has none. */
    public static @Nullable MethodSummary ofInstanceField(byte[] classFile, String field) {
        InitializerFinder.Found found =
                InitializerFinder.of(ClassFiles.read(classFile), Map.of()).get(field);
        if (found == null) {
            return null;
        }
        List<AbstractInsnNode> code = StaticBlocks.between(found.first().getNext(), found.store());
        return of(
                "",
                code,
                code.stream()
                        .anyMatch(each -> each instanceof VarInsnNode local
                                && !found.temporaries().contains(local.var)));
    }

    private static MethodSummary of(String text, List<AbstractInsnNode> code) {
        return of(text, code, false);
    }

    private static MethodSummary of(String text, List<AbstractInsnNode> code, boolean usesThis) {
        MethodSummary summary = new MethodSummary(
                Hashes.of(text),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                code.stream().anyMatch(MethodSummary::takesStoredFunction),
                new HashSet<>(),
                new HashSet<>(),
                new HashSet<>(),
                new HashSet<>(),
                usesThis);
        boolean runsLambdas = code.stream()
                .anyMatch(each -> each instanceof MethodInsnNode call
                        && (call.owner.startsWith("java/util/stream/") || RUNS_AT_ONCE.contains(call.name)));
        for (AbstractInsnNode instruction : code) {
            Handle target = ClassFiles.lambdaTarget(instruction);
            if (instruction instanceof MethodInsnNode call) {
                boolean isVirtual =
                        call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
                summary.calls.add(new Call(call.owner, call.name + call.desc, isVirtual));
                if (call.getOpcode() == Opcodes.INVOKESTATIC) {
                    summary.staticsUsed.add(call.owner);
                }
                if (call.name.matches("allOf|getEnumConstants")
                        && call.getPrevious() instanceof LdcInsnNode constant
                        && constant.cst instanceof Type listed) {
                    summary.calls.add(new Call(listed.getInternalName(), "values()[" + listed.getDescriptor(), false));
                }
            } else if (instruction instanceof FieldInsnNode field) {
                summary.noteField(field);
            } else if (target != null) {
                boolean isVirtual =
                        target.getTag() == Opcodes.H_INVOKEVIRTUAL || target.getTag() == Opcodes.H_INVOKEINTERFACE;
                Call call = new Call(target.getOwner(), target.getName() + target.getDesc(), isVirtual);
                (runsLambdas ? summary.calls : summary.lambdas).add(call);
                if (buildsKeptComparator((InvokeDynamicInsnNode) instruction)) {
                    summary.comparators.add(call);
                }
                if (KEY_FUNCTIONS.contains(Type.getReturnType(((InvokeDynamicInsnNode) instruction).desc)
                        .getInternalName())) {
                    summary.keyFunctions.add(call);
                }
            }
        }

        return summary;
    }

    private static boolean takesStoredFunction(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call
                && call.owner.equals(COMPARATOR)
                && call.name.contains("omparing")
                && !(call.getPrevious() instanceof InvokeDynamicInsnNode);
    }

    private void noteField(FieldInsnNode field) {
        if (field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC) {
            fieldsRead.add(field.name);
        } else {
            fieldsWritten.add(field.name);
        }
        if (field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.PUTFIELD) {
            return;
        }
        boolean isRead = field.getOpcode() == Opcodes.GETSTATIC;
        if (isRead) {
            calls.add(new Call(field.owner, initializerOf(field.name), false));
        } else {
            staticsWritten.add(new Call(field.owner, initializerOf(field.name), false));
        }
        // The compiler's own fields have a dollar in their names.
        if (field.name.indexOf('$') < 0 && !(isRead && field.desc.equals("Ldev/molt/Color;"))) {
            staticsUsed.add(field.owner);
        }
    }

    /**
     * Whether the lambda ends up in a comparator that may be stored, as by a {@code TreeSet}, and not just used for one
     * sort. It is followed through chains such as {@code comparing(...).reversed()}.
     */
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
