package dev.molt.internal.reload.coroutine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A place at which a coroutine can resume: a wait, a call of another coroutine, or the start of a {@link CodeStep}. A
 * coroutine resumes at the start of a step only if a reload has removed the wait that it was in.
 *
 * @param number identifies the point within its method, counting from 1. A waiting {@code CoroutineFrame} stores it
 * @param index the index of the point's instruction in the method
 * @param call the call instruction, or null at the start of a step
 * @param values what is saved here: the local variables, and then the operand stack from its bottom
 */
public record ResumePoint(
        int number, int index, int line, @Nullable MethodInsnNode call, List<SavedValue> values) {
    /** Whether it is a call of one of {@code Wait}'s methods. */
    public boolean isWait() {
        return call != null && CoroutineMarks.isWait(call);
    }

    public boolean callsCoroutine() {
        return call != null && !isWait();
    }

    public List<SavedValue> withRole(SavedValue.Role role) {
        return values.stream().filter(value -> value.role() == role).toList();
    }

    int primitiveCount() {
        return (int) values.stream().filter(SavedValue::isPrimitive).count();
    }

    int referenceCount() {
        return (int) values.stream()
                .filter(value -> !value.isPrimitive() && !value.isAlwaysNull())
                .count();
    }
}
