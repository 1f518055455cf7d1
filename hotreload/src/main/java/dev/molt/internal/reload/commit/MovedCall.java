package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.tick.CoroutineJob;
import dev.molt.internal.core.tick.WaitKind;
import dev.molt.internal.core.tick.WaitingCall;
import dev.molt.internal.reload.carry.Conversions;
import dev.molt.internal.reload.coroutine.LoneExpression;
import dev.molt.internal.reload.coroutine.ResumePoint;
import dev.molt.internal.reload.coroutine.SavedValue;
import dev.molt.internal.reload.diff.DurationSources;
import dev.molt.internal.reload.diff.ResumePlan;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * One call in a waiting coroutine's chain of calls, while a reload moves it to the new code. It holds the point at
 * which the call will resume in the new method, and the values of its variables.
 */
final class MovedCall {
    private final CoroutineMethods.Target target;
    private final Class<?> host;
    private final ResumePoint point;
    private final Map<SavedValue, @Nullable Object> values = new HashMap<>();
    private @Nullable ResumePlan plan;
    private @Nullable LoneExpression newArgument;

    /**
     * Creates a call whose variables have no values yet. {@code host} is the class that declares the method of
     * {@code target}.
     */
    MovedCall(CoroutineMethods.Target target, Class<?> host, ResumePoint point) {
        this.target = target;
        this.host = host;
        this.point = point;
    }

    ResumePoint point() {
        return point;
    }

    void set(SavedValue value, @Nullable Object content) {
        values.put(value, content);
    }

    /**
     * Copies the variables and operands that {@code old} has saved into this call, as {@code chosen} pairs them. If the
     * commit swaps classes, those values already refer to the new objects. It runs no script code.
     */
    void carry(WaitingCall old, ResumePlan chosen) {
        plan = chosen;
        newArgument = chosen.newArgument().orElse(null);
        chosen.carried().forEach((value, from) -> {
            Object converted = Conversions.convert(read(old, from), classOf(value.type()));
            if (converted != Conversions.LOSSY) {
                values.put(value, converted);
            } else if (chosen.needs(value)) {
                throw WaitingCoroutines.saveWaits(old, "the type of " + ResumePlan.describe(value) + " has changed");
            }
        });
    }

    /** Returns the receiver and the arguments of the inner call in which this method is waiting. */
    List<@Nullable Object> arguments() {
        List<@Nullable Object> arguments = new ArrayList<>();
        point.withRole(SavedValue.Role.RECEIVER).forEach(value -> arguments.add(values.get(value)));
        point.withRole(SavedValue.Role.ARGUMENT).forEach(value -> arguments.add(values.get(value)));
        return arguments;
    }

    /** Runs the initializers of the new variables. */
    void initialize() {
        if (plan != null) {
            plan.evaluated().forEach(each -> values.put(each.getKey(), evaluate(each.getValue())));
        }
    }

    /**
     * Applies an edit to the duration of the wait in progress. It recomputes the variables and parameters from which
     * the duration is calculated. If that changes it, {@link #updateWait} later sets the new duration. {@code callers}
     * are the calls that lead to this one, outermost first.
     */
    void followDuration(List<MovedCall> callers) {
        if (plan != null) {
            plan.durationSources()
                    .duration()
                    .filter(duration -> updateInputs(duration, callers))
                    .ifPresent(duration -> newArgument = duration.expression());
        }
    }

    /**
     * Recomputes the variables that the expression in {@code formula} reads, where the save has edited the code that
     * gave them their values. Returns whether the expression must be evaluated again, because it or one of those
     * variables has changed.
     */
    private boolean updateInputs(DurationSources.Formula formula, List<MovedCall> callers) {
        if (!values.keySet().containsAll(formula.inputs())) {
            return false;
        }
        boolean isChanged = formula.isEdited();
        for (SavedValue input : formula.inputs()) {
            isChanged |= update(input, callers);
        }
        return isChanged;
    }

    /**
     * Recomputes a variable or argument if the save has edited the code that its value came from, in this method or in
     * a caller. Returns whether it was recomputed.
     */
    private boolean update(SavedValue number, List<MovedCall> callers) {
        DurationSources.Source source =
                plan == null ? null : plan.durationSources().of(number).orElse(null);
        if (source instanceof DurationSources.Formula formula && updateInputs(formula, callers)) {
            values.put(number, evaluate(formula.expression()));
            return true;
        } else if (source instanceof DurationSources.Parameter parameter && !callers.isEmpty()) {
            MovedCall caller = callers.get(callers.size() - 1);
            List<SavedValue> arguments = caller.point.withRole(SavedValue.Role.ARGUMENT);
            int index = arguments.size() - 1 - parameter.fromLast();
            if (index >= 0
                    && arguments.get(index).type().equals(number.type())
                    && caller.update(arguments.get(index), callers.subList(0, callers.size() - 1))) {
                values.put(number, caller.values.get(arguments.get(index)));
                return true;
            }
        }
        return false;
    }

    /** Converts this call to a {@link WaitingCall}, the form in which a coroutine stores it. */
    WaitingCall finish() {
        List<Long> primitives = new ArrayList<>();
        List<@Nullable Object> references = new ArrayList<>();
        for (SavedValue value : point.values()) {
            if (value.isPrimitive()) {
                primitives.add(bitsOf(values.get(value)));
            } else if (!value.isAlwaysNull()) {
                references.add(values.get(value));
            }
        }
        List<String> unassigned = point.withRole(SavedValue.Role.VARIABLE).stream()
                .filter(value -> !values.containsKey(value))
                .map(SavedValue::name)
                .toList();
        return new WaitingCall(target.code().id(), point.number(), point.line(), primitives, references, unassigned);
    }

    /**
     * Gives the coroutine's current wait its edited duration or condition, or ends the wait if the edit has removed it.
     * Call it only on the innermost call of the coroutine's chain, after {@link #finish}.
     */
    void updateWait(CoroutineJob job) {
        MethodInsnNode wait = point.call();
        if (wait == null) {
            job.changeWait(WaitKind.FRAMES, 0);
        } else if (newArgument != null) {
            job.changeWait(WaitKind.ofMethod(wait.name), evaluate(newArgument));
        }
    }

    private @Nullable Object evaluate(LoneExpression expression) {
        @Nullable Object[] slots = new Object[target.code().slotCount() + 1];
        slots[0] = target.self();
        values.forEach((value, content) -> {
            if (!value.isOnTheStack()) {
                // To bytecode, a boolean, byte, char or short is an int.
                slots[value.slot()] =
                        Opcodes.INTEGER.equals(value.verifierType()) ? Integer.valueOf((int) bitsOf(content)) : content;
            }
        });
        return Reflect.call(
                requireNonNull(ScriptLoader.of(host)).generatedMethod(host, expression.methodName(), true),
                null,
                (Object) slots);
    }

    private Class<?> classOf(Type type) {
        return MethodType.fromMethodDescriptorString("()" + type.getDescriptor(), host.getClassLoader())
                .returnType();
    }

    private static @Nullable Object read(WaitingCall call, SavedValue value) {
        if (!value.isPrimitive()) {
            return value.isAlwaysNull() ? null : call.references().get(value.index());
        }
        long bits = call.primitives().get(value.index());
        return switch (value.type().getSort()) {
            case Type.BOOLEAN -> Boolean.valueOf(bits != 0);
            case Type.CHAR -> Character.valueOf((char) bits);
            case Type.LONG -> Long.valueOf(bits);
            case Type.FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case Type.DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> Integer.valueOf((int) bits);
        };
    }

    /** Encodes a boxed primitive as the {@code long} that a {@link WaitingCall} stores. Null is encoded as zero. */
    private static long bitsOf(@Nullable Object boxed) {
        if (boxed instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (boxed instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (boxed instanceof Number number) {
            return number.longValue();
        }
        return boxed instanceof Character letter ? letter : Boolean.TRUE.equals(boxed) ? 1 : 0;
    }
}
