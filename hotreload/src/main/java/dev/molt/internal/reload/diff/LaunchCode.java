package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The set-up code that a plain program has besides its constructors: what {@code main} or a thread ran before it
 * entered its loop. In {@code init(); while (running) tick(); close();} that is {@code init} alone. The threads' stacks
 * show how far each has got.
 */
final class LaunchCode {
    private static final String MAIN = "main([Ljava/lang/String;)V";

    /**
     * Matches the names of the JDK's and generated classes that call the program's code only once, as
     * {@code Thread.run} does. Code that any other outside class calls, such as an event loop, may run again, and so
     * does not count as set-up code.
     */
    private static final Pattern STARTS_ONCE =
            Pattern.compile("java\\.lang\\..*|jdk\\.internal\\.reflect\\..*|.*\\$\\$(Lambda|StandIn).*");

    /**
     * The new version of a method that a thread is running. The thread has passed the instructions before the index
     * {@code position}, and will not run them again.
     */
    private record Unfinished(MethodNode method, int position) {
        Stream<AbstractInsnNode> ahead() {
            return Arrays.stream(method.instructions.toArray()).skip(position);
        }
    }

    private final Program before;
    private final Function<String, @Nullable ClassNode> classes;
    private @Nullable Map<String, Unfinished> unfinished;

    /** {@code classes} takes the name of one of the program's classes, and returns its version after the edit. */
    LaunchCode(Program before, Function<String, @Nullable ClassNode> classes) {
        this.before = before;
        this.classes = classes;
    }

    /**
     * Whether the method is a {@code main} that has returned, or a lambda that such a {@code main} has passed to
     * Swing's {@code invokeLater} or {@code invokeAndWait}.
     */
    boolean hasFinished(String className, String member) {
        Unit unit = before.owner(className);
        MethodSummary main = unit == null ? null : unit.methods(className).get(MAIN);
        if (main == null || unfinished().containsKey(className + "." + MAIN)) {
            return false;
        }
        return member.equals(MAIN)
                || main.calls().stream().anyMatch(call -> call.member().matches("invoke(Later|AndWait)\\(.*"))
                        && main.lambdas().stream()
                                .anyMatch(call -> call.owner().equals(className)
                                        && call.member().equals(member));
    }

    /** Whether a thread is in that method, and past all of its calls of {@code callee}. */
    boolean isPastCalls(String className, String member, String callee) {
        Unfinished running = unfinished().get(className + "." + member);
        return running != null
                && running.ahead()
                        .noneMatch(each -> each instanceof MethodInsnNode call && callee.equals(call.name + call.desc));
    }

    /**
     * Whether a thread is running that method, and the code that it has yet to run there uses no field that is new to
     * the file. The method's uses of new fields, if any, will then never be executed.
     */
    boolean isPastNewFields(String className, String member) {
        Unfinished running = unfinished().get(className + "." + member);
        Unit old = before.owner(className);
        return running != null
                && old != null
                && running.ahead()
                        .allMatch(each ->
                                !(each instanceof FieldInsnNode field) || old.usesAny(Set.of(field.name + field.desc)));
    }

    private Map<String, Unfinished> unfinished() {
        if (unfinished == null) {
            Map<String, Unfinished> found = new HashMap<>();
            Thread.getAllStackTraces().values().forEach(stack -> addFrames(stack, found));
            unfinished = found;
        }
        return unfinished;
    }

    /**
     * Adds the program's methods on one thread's stack to {@code found}, outermost first. It stops after the first
     * method that is inside a loop, or at a caller such as an event loop, since all deeper calls may be repeated.
     */
    private void addFrames(StackTraceElement[] stack, Map<String, Unfinished> found) {
        for (int i = stack.length - 1; i >= 0; i--) {
            ClassNode type = classes.apply(stack[i].getClassName().replace('.', '/'));
            if (type == null && !STARTS_ONCE.matcher(stack[i].getClassName()).matches()) {
                return;
            }
            boolean isInLoop = false;
            for (MethodNode method : type == null ? List.<MethodNode>of() : type.methods) {
                if (method.name.equals(stack[i].getMethodName())) {
                    int place = placeIn(method, i == 0 ? "" : stack[i - 1].getMethodName());
                    int loop = startOfLoopAround(method, place);
                    found.put(
                            requireNonNull(type).name + "." + method.name + method.desc,
                            new Unfinished(method, loop < 0 ? place : loop));
                    isInLoop |= loop >= 0;
                }
            }
            if (isInLoop) {
                return;
            }
        }
    }

    /**
     * Estimates the index of the instruction that a thread has reached in the method. That is the last call of a method
     * named {@code callee} or, if there is none, the end of the last loop. The stack trace's line number cannot be
     * used, as it belongs to an older version of the method.
     */
    private static int placeIn(MethodNode method, String callee) {
        int call = -1;
        int loop = 0;
        for (AbstractInsnNode each : method.instructions) {
            int index = method.instructions.indexOf(each);
            if (each instanceof MethodInsnNode invocation && invocation.name.equals(callee)) {
                call = index;
            } else if (each instanceof JumpInsnNode jump && method.instructions.indexOf(jump.label) < index) {
                loop = index;
            }
        }
        return call >= 0 ? call : loop;
    }

    /** The index at which the outermost loop around that instruction begins, or -1 if it is in none. */
    private static int startOfLoopAround(MethodNode method, int place) {
        return Arrays.stream(method.instructions.toArray())
                .skip(place)
                .filter(JumpInsnNode.class::isInstance)
                .mapToInt(jump -> method.instructions.indexOf(((JumpInsnNode) jump).label))
                .filter(target -> target <= place)
                .min()
                .orElse(-1);
    }
}
