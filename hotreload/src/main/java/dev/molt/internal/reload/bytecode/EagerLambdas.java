package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the lambdas and method references that run immediately, during the method that creates them. Examples are those
 * passed to a stream, to {@code computeIfAbsent}, or to a helper that calls its parameter. A callback that is only
 * stored for later is not among them.
 */
public final class EagerLambdas {
    /**
     * A lambda or method reference in the analysed code.
     *
     * @param site the instruction that creates the lambda
     * @param target the method that the lambda runs
     */
    record Lambda(InvokeDynamicInsnNode site, Handle target, boolean returnsNothing) {}

    /** How many nested calls are searched to see whether a helper method runs a lambda that was passed to it. */
    private static final int MOST_CALLS = 3;

    private static final Pattern RUNS_ITS_ARGUMENT = Pattern.compile("java/util/(stream/|Optional).*"
            + "|.*\\.(forEach\\w*|removeIf|replaceAll|sort|setAll|computeIf\\w+|compute|merge|requireNonNullElseGet)");

    private final ClassNode type;
    private final Flow flow;
    private final Function<String, @Nullable ClassNode> scripts;

    /** {@code scripts} gives a script's class by name, and null for any other class. */
    EagerLambdas(ClassNode type, Flow flow, Function<String, @Nullable ClassNode> scripts) {
        this.type = type;
        this.flow = flow;
        this.scripts = scripts;
    }

    /**
     * Returns the methods of the class that create the lambda whose body is {@code body}, and run it immediately. Both
     * {@code body} and the results are a method's name followed by its descriptor.
     */
    public static List<String> methodsThatRun(
            ClassNode type, String body, Function<String, @Nullable ClassNode> scripts) {
        Predicate<Lambda> isIt = lambda -> body.equals(lambda.target.getName() + lambda.target.getDesc());
        return type.methods.stream()
                .filter(method -> madeIn(type, method).anyMatch(isIt))
                .filter(method -> new EagerLambdas(type, new Flow(type, method), scripts)
                        .runBy(List.of(method.instructions.toArray())).stream().anyMatch(isIt))
                .map(method -> method.name + method.desc)
                .toList();
    }

    /** Whether the method makes any lambda, method reference or object of an anonymous class. */
    public static boolean makesAny(ClassNode type, MethodNode method) {
        return madeIn(type, method).findAny().isPresent()
                || Arrays.stream(method.instructions.toArray()).anyMatch(EagerLambdas::makesAnonymous);
    }

    /** Returns the lambdas that these instructions run immediately, as {@code list.forEach(x -> ...)} does. */
    List<Lambda> runBy(List<AbstractInsnNode> code) {
        return valuesRunBy(code, value -> lambdaAt(type, value));
    }

    /**
     * Returns the anonymous classes whose objects are created and run immediately by these instructions, as in
     * {@code list.forEach(new Consumer<>() {...})}.
     */
    List<ClassNode> classesRunBy(List<AbstractInsnNode> code) {
        return valuesRunBy(code, value -> makesAnonymous(value) ? scripts.apply(((TypeInsnNode) value).desc) : null);
    }

    private <T> List<T> valuesRunBy(List<AbstractInsnNode> code, Function<AbstractInsnNode, @Nullable T> madeBy) {
        List<T> found = new ArrayList<>();
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof MethodInsnNode call) {
                List<@Nullable AbstractInsnNode> arguments = flow.argumentsOf(call);
                for (int i = 0; i < arguments.size(); i++) {
                    List<T> given = flow.valuesOf(arguments.get(i))
                            .<T>flatMap(value -> Stream.ofNullable(madeBy.apply(value)))
                            .toList();
                    if (!given.isEmpty() && runs(call, i, 0)) {
                        found.addAll(given);
                    }
                }
            }
        }
        return found;
    }

    private static boolean makesAnonymous(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.NEW && ((TypeInsnNode) instruction).desc.matches(".*\\$\\d+");
    }

    /**
     * Whether the call runs the lambda that is its argument at that position. For an instance method, position 0 is the
     * receiver.
     */
    private boolean runs(MethodInsnNode call, int position, int depth) {
        int receivers = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
        if (position < receivers) {
            // A method such as andThen only wraps its receiver.
            return call.getOpcode() == Opcodes.INVOKEINTERFACE && !call.desc.endsWith(")L" + call.owner + ";");
        }
        Callee helper = Callee.of(call, scripts);
        if (helper == null) {
            // Passed as a plain Object, as to Optional.of, a lambda is only data.
            return RUNS_ITS_ARGUMENT.matcher(call.owner + "." + call.name).matches()
                    && !Type.getArgumentTypes(call.desc)[position - receivers].equals(Type.getType(Object.class));
        }
        if (depth == MOST_CALLS) {
            return false;
        }
        Flow inner = new Flow(helper.type(), helper.method());
        int slot = helper.slotOf(position);
        for (AbstractInsnNode instruction : inner.code) {
            if (instruction instanceof MethodInsnNode next) {
                List<@Nullable AbstractInsnNode> arguments = inner.argumentsOf(next);
                for (int i = 0; i < arguments.size(); i++) {
                    if (arguments.get(i) instanceof VarInsnNode load && load.var == slot && runs(next, i, depth + 1)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static Stream<Lambda> madeIn(ClassNode type, MethodNode method) {
        return Arrays.stream(method.instructions.toArray()).flatMap(each -> Stream.ofNullable(lambdaAt(type, each)));
    }

    private static @Nullable Lambda lambdaAt(ClassNode type, AbstractInsnNode instruction) {
        if (!(instruction instanceof InvokeDynamicInsnNode site)) {
            return null;
        }
        Handle target = ClassFiles.lambdaTarget(site);
        if (target != null) {
            return new Lambda(
                    site, target, ((Type) site.bsmArgs[0]).getReturnType().equals(Type.VOID_TYPE));
        }
        // In code that Molt has rewritten for reloading, a lambda that the game may store is created by a generated
        // factory method. The invokedynamic instruction names that method, so look for the lambda there.
        MethodNode factory = site.bsm.getName().equals("linkLambda") && site.bsmArgs[0] instanceof Handle handle
                ? ClassFiles.method(type, handle.getName(), handle.getDesc())
                : null;
        return Stream.ofNullable(factory)
                .flatMap(method -> madeIn(type, method))
                .map(made -> new Lambda(site, made.target, made.returnsNothing))
                .findFirst()
                .orElse(null);
    }
}
