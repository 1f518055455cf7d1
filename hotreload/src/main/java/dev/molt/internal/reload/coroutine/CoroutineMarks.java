package dev.molt.internal.reload.coroutine;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.TypeReference;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeAnnotationNode;

/**
 * Reads and writes the annotations that mark, in a class file, the calls and lambdas that may wait. Whether a call
 * leads to a coroutine depends on other files. So {@link CoroutineCheck} annotates the call instruction, and later
 * steps need to read only the one class.
 */
public final class CoroutineMarks {
    static final String WAIT = "dev/molt/Wait";
    static final String COROUTINE = "dev/molt/Coroutine";
    private static final String ANNOTATION = "L" + COROUTINE + ";";

    private CoroutineMarks() {}

    /**
     * Whether the method is a coroutine with a body that must be made resumable. A bridge method that the compiler
     * generated does not count, as it only forwards the call to another method.
     */
    public static boolean isResumable(MethodNode method) {
        return isAnnotated(method) && method.instructions.size() > 0 && passedOnBy(method) == null;
    }

    /** Whether it is a call of one of {@code Wait}'s methods. */
    public static boolean isWait(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.owner.equals(WAIT);
    }

    /**
     * If the method is a bridge or an {@code access$} method that the compiler has generated, returns the call to which
     * it delegates. Otherwise returns null.
     */
    public static @Nullable MethodInsnNode passedOnBy(MethodNode method) {
        MethodInsnNode last = null;
        if ((method.access & Opcodes.ACC_BRIDGE) != 0
                || (method.access & Opcodes.ACC_SYNTHETIC) != 0 && method.name.startsWith("access$")) {
            for (AbstractInsnNode instruction : method.instructions) {
                last = instruction instanceof MethodInsnNode call ? call : last;
            }
        }
        return last;
    }

    /**
     * Whether the class file's bytes contain the name of {@code Coroutine} or {@code Wait}. This quick test saves
     * parsing most classes.
     */
    public static boolean areMentionedIn(byte[] classFile) {
        String text = new String(classFile, StandardCharsets.ISO_8859_1);
        return text.contains(COROUTINE) || text.contains(WAIT);
    }

    /** Whether the class has a wait that is not rewritten yet. */
    public static boolean callsWait(byte[] classFile) {
        return areMentionedIn(classFile)
                && ClassFiles.read(classFile).methods.stream()
                        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                        .anyMatch(CoroutineMarks::isWait);
    }

    static boolean isAnnotated(MethodNode method) {
        return hasMark(method.invisibleAnnotations);
    }

    static boolean mayWait(AbstractInsnNode instruction) {
        return isWait(instruction) || hasMark(instruction.invisibleTypeAnnotations);
    }

    static void mark(MethodNode lambdaBody) {
        if (!isAnnotated(lambdaBody)) {
            lambdaBody.visitAnnotation(ANNOTATION, false);
        }
    }

    static void mark(MethodInsnNode call) {
        int target = TypeReference.newTypeArgumentReference(TypeReference.METHOD_INVOCATION_TYPE_ARGUMENT, 0)
                .getValue();
        call.invisibleTypeAnnotations = new ArrayList<>(List.of(new TypeAnnotationNode(target, null, ANNOTATION)));
    }

    private static boolean hasMark(@Nullable List<? extends AnnotationNode> annotations) {
        return annotations != null && annotations.stream().anyMatch(annotation -> annotation.desc.equals(ANNOTATION));
    }
}
