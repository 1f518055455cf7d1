package dev.molt.internal.reload.coroutine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A place at which a coroutine can go on: a wait, a call of another coroutine, or the start of a {@link CodeStep}. Only
 * a reload puts a coroutine at the last kind, when the wait before it is gone.
 *
 * @param number what a waiting frame holds, from 1
 * @param index of the instruction
 * @param call null at the start of a step
 * @param values the variables, and then the operand stack from its bottom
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
