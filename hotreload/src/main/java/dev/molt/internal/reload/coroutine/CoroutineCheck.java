package dev.molt.internal.reload.coroutine;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InternalNames;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reports the waits and calls of coroutines that stand where they are not allowed, such as outside a {@code @Coroutine}
 * method, and adds the {@link CoroutineMarks}. It reads bytecode, so that the rules are the same for Molt's compiler
 * and for that of Maven or an IDE.
 */
public final class CoroutineCheck {
    /** A compile error. */
    public record Problem(String fileName, int line, String message) {}

    private static final int CONSTANT_CLASS = 7;

    private final ClassNode type;
    private final CoroutineIndex index;
    private final Consumer<Problem> problems;

    /**
     * The methods of those lambdas that some instruction creates. Other lambda methods are not checked: javac emits one
     * even for a lambda under {@code if (false)}.
     */
    private final Set<MethodNode> madeLambdas = new HashSet<>();

    private CoroutineCheck(ClassNode type, CoroutineIndex index, Consumer<Problem> problems) {
        this.type = type;
        this.index = index;
        this.problems = problems;
    }

    /** Returns the marked class, or the same array if the class has nothing to do with coroutines. */
    public static byte[] marked(byte[] classFile, CoroutineIndex index, Consumer<Problem> problems) {
        if (!CoroutineMarks.areMentionedIn(classFile) && !namesDeclarer(new ClassReader(classFile), index)) {
            return classFile;
        }
        ClassNode type = ClassFiles.read(classFile);
        CoroutineCheck check = new CoroutineCheck(type, index, problems);
        type.methods.forEach(check::markLambdas);
        type.methods.forEach(check::checkOverride);
        type.methods.stream()
                .filter(method -> CoroutineMarks.passedOnBy(method) == null)
                .filter(method -> !ClassFiles.isLambdaBody(method.name) || check.madeLambdas.contains(method))
                .forEach(check::markCalls);
        return ClassFiles.write(type);
    }

    private static boolean namesDeclarer(ClassReader reader, CoroutineIndex index) {
        char[] buffer = new char[reader.getMaxStringLength()];
        return IntStream.range(1, reader.getItemCount())
                .map(reader::getItem)
                .anyMatch(offset -> offset > 0
                        && reader.readByte(offset - 1) == CONSTANT_CLASS
                        && index.mayDeclare(reader.readUTF8(offset, buffer)));
    }

    private void markLambdas(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            Handle target = ClassFiles.lambdaTarget(instruction);
            if (target == null) {
                continue;
            }
            InvokeDynamicInsnNode site = (InvokeDynamicInsnNode) instruction;
            String face = Type.getReturnType(site.desc).getInternalName();
            boolean mayWait = index.isCoroutine(face, site.name, ((Type) site.bsmArgs[0]).getDescriptor());
            MethodNode body = ClassFiles.isLambdaBody(target.getName())
                    ? ClassFiles.method(type, target.getName(), target.getDesc())
                    : null;
            if (body != null) {
                madeLambdas.add(body);
                if (mayWait) {
                    CoroutineMarks.mark(body);
                }
            } else if (target.getOwner().equals(CoroutineMarks.WAIT)) {
                report(
                        site,
                        "a method reference cannot wait. Call Wait." + target.getName()
                                + " in a @Coroutine method, or in a lambda that is given to ticker().run.");
            } else if (!mayWait && index.isCoroutine(target.getOwner(), target.getName(), target.getDesc())) {
                report(
                        site,
                        "'" + target.getName() + "' is a @Coroutine, and a " + InternalNames.simpleName(face)
                                + " cannot wait. Start it with ticker().run, or keep it as a Coroutine.Body.");
            }
        }
    }

    private void checkOverride(MethodNode method) {
        if ((method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0
                && index.isCoroutine(type.name, method.name, method.desc)) {
            // A bridge method that the compiler generated has no source line, so report the error at the method that
            // the bridge calls.
            MethodInsnNode passedOn = CoroutineMarks.passedOnBy(method);
            MethodNode written = passedOn == null ? null : ClassFiles.method(type, passedOn.name, passedOn.desc);
            index.plainDeclarerAbove(type, method.name, method.desc)
                    .ifPresent(above -> report(
                            (written == null ? method : written).instructions.getFirst(),
                            "'" + method.name + "' cannot be a @Coroutine, as it overrides a method of "
                                    + InternalNames.simpleName(above)
                                    + " that is none. Mark that one too if it is yours, or move"
                                    + " the waits to a new @Coroutine method and start it with ticker().run."));
        }
    }

    private void markCalls(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (!(instruction instanceof MethodInsnNode call)) {
                continue;
            }
            boolean isWait = CoroutineMarks.isWait(call);
            if (!isWait && !index.isCoroutine(call.owner, call.name, call.desc)) {
                continue;
            }
            String what = isWait ? "Wait." + call.name : "the coroutine '" + call.name + "'";
            if (!CoroutineMarks.isAnnotated(method)) {
                report(call, what + " can only be called in a @Coroutine method. " + remedyIn(method, isWait));
            } else if (HeldLocks.at(method, call)) {
                report(
                        call,
                        what + " cannot be called while a lock is held, as the game goes on during the wait."
                                + " Move the call out of the synchronized or locked code.");
            } else if (!isWait) {
                CoroutineMarks.mark(call);
            }
        }
    }

    private String remedyIn(MethodNode method, boolean isWait) {
        if (ClassFiles.isLambdaBody(method.name)) {
            return "This lambda cannot wait: write a loop in its place, or give it to ticker().run.";
        }
        String start = isWait
                ? "ove the waiting code to one, and start it with ticker().run(this, this::method)."
                : "ove the call into a lambda, and start that with ticker().run(this, () -> ...).";
        return method.name.startsWith("<")
                        || index.plainDeclarerAbove(type, method.name, method.desc)
                                .isPresent()
                ? "M" + start
                : "Mark '" + method.name + "' @Coroutine, or m" + start;
    }

    private void report(@Nullable AbstractInsnNode where, String message) {
        AbstractInsnNode lined = where;
        while (lined != null && lined.getOpcode() < 0) {
            lined = lined.getNext();
        }
        problems.accept(new Problem(String.valueOf(type.sourceFile), CoroutineCode.lineOf(lined), message));
    }
}
