package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.coroutine.CodeStep;
import dev.molt.internal.reload.coroutine.CoroutineCode;
import dev.molt.internal.reload.coroutine.LoneExpression;
import dev.molt.internal.reload.coroutine.ResumePoint;
import dev.molt.internal.reload.coroutine.SavedValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Where each value comes from when a coroutine moves from a point of the old code to one of the new. A variable keeps
 * its value by name. A new one gets its initializer's value, if the code after the point reads it.
 */
public final class ResumePlan {
    /** Says why no plan is possible, as a clause for the message of a save that waits. */
    public static final class Impossible extends Exception {
        private static final long serialVersionUID = 1;

        Impossible(String cause) {
            super(cause, null, false, false);
        }
    }

    private final CoroutineDiff diff;
    private final CoroutineCode before;
    private final CoroutineCode after;
    private final ResumePoint from;
    private final ResumePoint to;
    private final boolean isOnlyRenamed;
    private final Map<SavedValue, SavedValue> carried = new LinkedHashMap<>();
    private final Map<SavedValue, LoneExpression> evaluated = new HashMap<>();
    private final Set<SavedValue> needed = new HashSet<>();
    private final DurationSources durationSources;
    private @Nullable LoneExpression newArgument;

    /**
     * Plans the move of a coroutine that waits at {@code from} in the old code.
     *
     * @param unassigned the names of the old variables that an earlier edit may have left without a value
     * @param isOnlyRenamed whether the save has changed nothing but names in this file
     * @param isEdited tests whether the save has changed a field's initializer
     */
    public ResumePlan(
            CoroutineDiff diff,
            ResumePoint from,
            List<String> unassigned,
            boolean isOnlyRenamed,
            Predicate<FieldInsnNode> isEdited)
            throws Impossible {
        this.diff = diff;
        this.from = from;
        this.isOnlyRenamed = isOnlyRenamed;
        before = diff.before();
        after = diff.after();
        to = diff.successor(from).orElseThrow(() -> new Impossible("its place in the new code is not clear"));
        for (SavedValue value : to.values()) {
            // An earlier edit may have added a variable while the coroutine was waiting, and left it without a value.
            // Do not carry such a variable over, unless the old code may read it after this wait. Java allows that only
            // if it has been assigned since.
            predecessorOf(value)
                    .filter(old -> !unassigned.contains(old.name()) || before.isNeeded(from, old))
                    .ifPresent(old -> carried.put(value, old));
        }
        for (SavedValue value : to.values()) {
            if (after.isNeeded(to, value)) {
                require(value);
            }
        }
        if (to.isWait()) {
            planArgument(isEdited);
        }
        durationSources = new DurationSources(diff, from, to, carried, isEdited, isOnlyRenamed);
    }

    public ResumePoint point() {
        return to;
    }

    /** Maps each variable or operand at the new resume point to the old one whose value it inherits. */
    public Map<SavedValue, SavedValue> carried() {
        return carried;
    }

    /**
     * The variables and operands that inherit no old value, each with the expression that computes it, in source order.
     */
    public List<Map.Entry<SavedValue, LoneExpression>> evaluated() {
        return evaluated.entrySet().stream()
                .sorted(Comparator.comparingInt(each -> each.getValue().start()))
                .toList();
    }

    public boolean needs(SavedValue value) {
        return needed.contains(value);
    }

    /**
     * Returns the new expression for the argument of the coroutine's current wait, as after an edit from
     * {@code Wait.seconds(2)} to {@code Wait.seconds(3)}. Returns empty if the argument need not be evaluated again.
     */
    public Optional<LoneExpression> newArgument() {
        return Optional.ofNullable(newArgument);
    }

    public DurationSources durationSources() {
        return durationSources;
    }

    /** Describes the saved value for a message to the user, as in "the variable 'speed'". */
    public static String describe(SavedValue value) {
        return value.role() == SavedValue.Role.VARIABLE
                ? "the variable '" + value.name() + "'"
                : value.isOnTheStack() ? "the expression around it" : "a loop or block around it";
    }

    private Optional<SavedValue> predecessorOf(SavedValue value) {
        List<SavedValue> olds = from.withRole(value.role());
        if (value.role() == SavedValue.Role.VARIABLE) {
            return olds.stream()
                    .filter(old -> old.name().equals(value.name()))
                    .findFirst()
                    .or(() -> olds.stream()
                            .filter(old -> mayBeRenamed(old, value) && isDeclaredAlike(old, value, true))
                            .findFirst());
        } else if (value.role() == SavedValue.Role.TEMPORARY) {
            return olds.stream()
                    .filter(old -> isDeclaredAlike(old, value, false))
                    .findFirst();
        }
        int position = to.withRole(value.role()).indexOf(value);
        return olds.stream()
                .skip(position)
                .findFirst()
                .filter(old -> isOnlyRenamed || old.name().equals(value.name()));
    }

    private boolean mayBeRenamed(SavedValue old, SavedValue now) {
        return to.values().stream().noneMatch(other -> other.name().equals(old.name()))
                && from.values().stream().noneMatch(other -> other.name().equals(now.name()));
    }

    /**
     * Whether an old and a new variable are declared at the same place: by corresponding store instructions in matching
     * steps, or as the same parameter. With {@code withSameCode}, the two steps must also be equal except for names.
     */
    private boolean isDeclaredAlike(SavedValue old, SavedValue now, boolean withSameCode) {
        List<Integer> oldStores = before.declarationsOf(from, old);
        List<Integer> newStores = after.declarationsOf(to, now);
        if (oldStores.isEmpty() || newStores.isEmpty()) {
            return oldStores.equals(newStores)
                    && old.slot() == now.slot()
                    && old.type().equals(now.type());
        }
        int oldStep = before.stepOf(oldStores.get(0));
        int newStep = after.stepOf(newStores.get(0));
        CodeStep was = before.steps().get(oldStep);
        CodeStep is = after.steps().get(newStep);
        return diff.alignedWith(oldStep) == newStep
                && before.instructions(oldStores.get(0), was.end()).size()
                        == after.instructions(newStores.get(0), is.end()).size()
                && (!withSameCode || isOnlyRenamed || was.nameless().equals(is.nameless()));
    }

    private void require(SavedValue value) throws Impossible {
        if (!needed.add(value) || value.isAlwaysNull()) {
            return;
        }
        SavedValue old = carried.get(value);
        if (old != null) {
            if (!isOnlyRenamed
                    && old.type().equals(value.type())
                    && !old.signature().equals(value.signature())) {
                throw new Impossible("the type of " + describe(value) + " has changed");
            }
            return;
        }
        LoneExpression expression = expressionFor(value).orElseThrow(() -> noValueFor(value));
        for (SavedValue read : valuesReadBy(expression, value)) {
            require(read);
            // Give up if a new variable's initializer reads a variable that may have changed since. A new "int first =
            // i" would get the value that i has now, and not the one that it had at that line.
            if (!value.isOnTheStack()
                    && carried.containsKey(read)
                    && (read.role() == SavedValue.Role.TEMPORARY || after.isReassigned(read))) {
                throw noValueFor(value);
            }
        }
        evaluated.put(value, expression);
    }

    private Optional<LoneExpression> expressionFor(SavedValue value) {
        if (value.isOnTheStack()) {
            return value.role() == SavedValue.Role.OPERAND ? LoneExpression.of(after, to, value) : Optional.empty();
        }
        // If an old variable that is still needed has no successor, this new one may be that variable, renamed and
        // edited. Running the initializer would then lose its state.
        boolean mayReplaceOne = from.withRole(value.role()).stream()
                .anyMatch(old -> !carried.containsValue(old)
                        && before.isNeeded(from, old)
                        && (value.role() == SavedValue.Role.TEMPORARY
                                || old.type().equals(value.type()) && !after.hasVariable(old.name())));
        List<Integer> declarations = after.declarationsOf(to, value);
        return declarations.size() == 1 && !mayReplaceOne
                ? LoneExpression.storedAt(after, declarations.get(0))
                : Optional.empty();
    }

    private List<SavedValue> valuesReadBy(LoneExpression expression, @Nullable SavedValue target) throws Impossible {
        List<SavedValue> read = new ArrayList<>();
        for (int slot : expression.slotsRead()) {
            if (slot > 0 || after.isStatic()) {
                read.add(to.values().stream()
                        .filter(value -> value.slot() == slot && !value.equals(target))
                        .findFirst()
                        .orElseThrow(() -> new Impossible("new code needs a variable that has no value there")));
            }
        }
        return read;
    }

    private void planArgument(Predicate<FieldInsnNode> isEdited) throws Impossible {
        int oldStart = before.statementStart(from.index());
        int start = after.statementStart(to.index());
        List<AbstractInsnNode> code = after.instructions(start, to.index());
        String kind = requireNonNull(to.call()).name;
        boolean isSameKind = kind.equals(requireNonNull(from.call()).name);
        // Evaluating the argument of Wait.untilDone(lerper.start(this)) again would start a second lerper.
        if (isSameKind && kind.equals("untilDone") && code.stream().anyMatch(MethodInsnNode.class::isInstance)) {
            return;
        }
        Optional<LoneExpression> argument = LoneExpression.argumentOf(after, to);
        // Creating a lambda has no side effects. So the condition of Wait.until is created again even if it looks
        // unchanged, which ensures that the coroutine tests the lambda of the new code.
        boolean isLambda = before != after
                && argument.isPresent()
                && code.stream().allMatch(each -> each instanceof VarInsnNode || ClassFiles.lambdaTarget(each) != null)
                && kind.equals("until");
        boolean isChanged = !isSameKind
                || !before.namelessText(oldStart, from.index()).equals(after.namelessText(start, to.index()))
                || !before.variablesIn(oldStart, from.index()).equals(formerNames(after.variablesIn(start, to.index())))
                || code.stream().anyMatch(each -> each instanceof FieldInsnNode field && isEdited.test(field));
        if (isLambda || isChanged && !isOnlyRenamed) {
            newArgument = argument.orElseThrow(
                    () -> new Impossible("its edited argument assigns a variable or waits itself"));
            for (SavedValue read : valuesReadBy(newArgument, null)) {
                require(read);
            }
        }
    }

    private List<String> formerNames(List<String> names) {
        Map<String, String> former = new HashMap<>();
        carried.forEach((now, old) -> former.put(now.name(), old.name()));
        return names.stream().map(name -> former.getOrDefault(name, name)).toList();
    }

    private static Impossible noValueFor(SavedValue value) {
        return new Impossible(
                value.role() == SavedValue.Role.VARIABLE
                        ? "the new variable '" + value.name() + "' has no sure value there"
                        : describe(value) + " has changed");
    }
}
