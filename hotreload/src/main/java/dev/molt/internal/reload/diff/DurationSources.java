package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.tick.WaitKind;
import dev.molt.internal.reload.coroutine.CoroutineCode;
import dev.molt.internal.reload.coroutine.LoneExpression;
import dev.molt.internal.reload.coroutine.ResumePoint;
import dev.molt.internal.reload.coroutine.SavedValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Traces the numbers in a waiting coroutine back to the expressions that computed them. This lets an edit of the 2 in
 * {@code float pause = 2} or in {@code say("Hello", 2)} change the duration of a wait that is under way. It traces only
 * expressions without side effects. It skips a variable that is assigned again after its declaration, such as a loop
 * counter, because that holds the coroutine's progress.
 */
public final class DurationSources {
    /** Where a number comes from. */
    public sealed interface Source {}

    /**
     * A number in a waiting coroutine that an expression computes, such as {@code delay * 2}. {@code inputs} are the
     * variables that the expression reads, and {@code isEdited} tells whether the save has changed the expression.
     */
    public record Formula(LoneExpression expression, List<SavedValue> inputs, boolean isEdited) implements Source {}

    /**
     * The number is a parameter, so it comes from the caller. {@code fromLast} is 0 for the last parameter. Counting
     * starts at the end because a lambda's captured variables come before its parameters.
     */
    public record Parameter(int fromLast) implements Source {}

    private final CoroutineCode before;
    private final CoroutineCode after;
    private final ResumePoint from;
    private final ResumePoint to;
    private final Map<SavedValue, SavedValue> carried;
    private final Predicate<FieldInsnNode> isEdited;
    private final boolean isOnlyRenamed;
    private final Map<SavedValue, Optional<Source>> sources = new HashMap<>();
    private final Optional<Formula> duration;

    DurationSources(
            CoroutineDiff diff,
            ResumePoint from,
            ResumePoint to,
            Map<SavedValue, SavedValue> carried,
            Predicate<FieldInsnNode> isEdited,
            boolean isOnlyRenamed) {
        this.isOnlyRenamed = isOnlyRenamed;
        this.from = from;
        this.to = to;
        this.carried = carried;
        this.isEdited = isEdited;
        before = diff.before();
        after = diff.after();
        duration = isTimedWait(to)
                ? LoneExpression.argumentOf(after, to).flatMap(argument -> formula(argument, false))
                : Optional.empty();
    }

    /**
     * Returns the expression for the duration of the current wait, such as {@code pause} in
     * {@code Wait.seconds(pause)}, if there is one. {@link ResumePlan#newArgument} tells whether it was edited.
     */
    public Optional<Formula> duration() {
        return duration;
    }

    /**
     * Returns the expression or parameter from which a number gets its value, or empty if that cannot be traced.
     * {@code value} is a variable or argument that the coroutine saves at its resume point in the new code.
     */
    public Optional<Source> of(SavedValue value) {
        return sources.computeIfAbsent(value, this::find);
    }

    private static boolean isTimedWait(ResumePoint point) {
        return point.isWait()
                && List.of(WaitKind.FRAMES, WaitKind.SECONDS)
                        .contains(WaitKind.ofMethod(requireNonNull(point.call()).name));
    }

    private Optional<Source> find(SavedValue value) {
        if (!value.isNumber() || !value.isOnTheStack() && after.isReassigned(value)) {
            return Optional.empty();
        } else if (after.parametersAfter(value) >= 0) {
            return Optional.of(new Parameter(after.parametersAfter(value)));
        }
        Optional<LoneExpression> old =
                Optional.ofNullable(carried.get(value)).flatMap(was -> expressionOf(before, from, was));
        return expressionOf(after, to, value)
                .filter(now -> now.isArithmetic(after) && after.keepsInputs(now, to))
                .flatMap(now -> formula(now, !isOnlyRenamed && (old.isEmpty() || differs(old.get(), now))));
    }

    private static Optional<LoneExpression> expressionOf(CoroutineCode code, ResumePoint point, SavedValue value) {
        if (value.role() == SavedValue.Role.ARGUMENT) {
            return LoneExpression.passedAt(code, point, value);
        }
        List<Integer> declarations = code.declarationsOf(point, value);
        return declarations.size() == 1 ? LoneExpression.storedAt(code, declarations.get(0)) : Optional.empty();
    }

    private boolean differs(LoneExpression old, LoneExpression now) {
        return !before.namelessText(old.start(), old.end()).equals(after.namelessText(now.start(), now.end()))
                || !before.variablesIn(old.start(), old.end()).equals(after.variablesIn(now.start(), now.end()))
                || after.instructions(now.start(), now.end()).stream()
                        .anyMatch(each -> each instanceof FieldInsnNode field && isEdited.test(field));
    }

    /**
     * Combines the expression with the saved variables that it reads. Returns empty if one of those variables is not
     * saved at the new resume point.
     */
    private Optional<Formula> formula(LoneExpression expression, boolean isChanged) {
        List<SavedValue> inputs = to.values().stream()
                .filter(value -> expression.slotsRead().contains(value.slot()))
                .toList();
        long needed = expression.slotsRead().stream()
                .filter(slot -> slot > 0 || after.isStatic())
                .count();
        return inputs.size() == needed ? Optional.of(new Formula(expression, inputs, isChanged)) : Optional.empty();
    }
}
