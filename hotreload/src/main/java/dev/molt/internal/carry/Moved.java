package dev.molt.internal.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.load.InitialValue;
import dev.molt.internal.script.Reflect;
import dev.molt.internal.shape.Initializer;
import dev.molt.internal.world.Slot;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An object of a replaced class, whose fields go to a new object by name. The replaced statics are one of these too. */
final class Moved extends Slotted {
    private final FieldPlan plan;

    /** Whether the new object's initializers have run. */
    private final boolean constructed;

    /** What has to wait for the finished graph. */
    private @Nullable List<Runnable> lastSteps;

    private Moved(Object old, Object shell, FieldPlan plan, boolean constructed, Carry carry) {
        super(old, shell, partsOf(old, shell, plan));
        this.plan = plan;
        this.constructed = constructed;
        carry.parking.takeRemoved(old, shell, plan, carry);
    }

    static Moved constructed(Object old, Object shell, FieldPlan plan, Carry carry) {
        return new Moved(old, shell, plan, true, carry);
    }

    /** No constructor of the script's runs: it has done its work once, and might not bear doing it again. */
    static Moved blank(Object old, Class<?> successor, FieldPlan plan, Carry carry) {
        Object shell = JdkBase.allocate(old, successor, carry);
        Slot slot = old instanceof Component component ? Slot.of(component) : null;
        if (slot != null && shell instanceof Component newcomer) {
            slot.adopt(newcomer);
        }
        return new Moved(old, shell, plan, false, carry);
    }

    private static @Nullable Object[] partsOf(Object old, Object shell, FieldPlan plan) {
        List<FieldPlan.Move> moves = plan.inspected();
        boolean hasContents = JdkBase.keepsContents(old)
                && JdkBase.keepsContents(shell)
                && old instanceof Map == shell instanceof Map;
        if (moves.isEmpty() && !hasContents) {
            return NO_PARTS;
        }
        @Nullable Object[] parts = new Object[moves.size() + (hasContents ? 1 : 0)];
        for (int i = 0; i < moves.size(); i++) {
            parts[i] = Reflect.get(moves.get(i).from(), old);
        }
        if (hasContents) {
            parts[moves.size()] = new Contents(old, shell);
        }
        return parts;
    }

    @Override
    void fill(Carry carry) {
        plan.copier().copy(old, requireNonNull(replacement));
        super.fill(carry);
        for (FieldPlan.Target target : plan.fresh()) {
            initialize(target, carry);
        }
    }

    @Override
    void write(int index, @Nullable Object value, Carry carry) {
        if (index == plan.inspected().size()) {
            return;
        }
        FieldPlan.Move move = plan.inspected().get(index);
        Class<?> type = move.to().getType();
        if (move.edited() && takesEditedInitializer(move, original(parts[index]), value, carry)) {
            return;
        }
        if (!move.retyped() && (value == null || type.isPrimitive() || type.isInstance(value))) {
            Reflect.set(move.to(), replacement, value);
            if (value instanceof Iterator<?> || value instanceof Future<?>) {
                carry.notes.notSearched(move.to(), value);
            }
        } else if (Conversions.hasItems(value) || move.to().getGenericType() instanceof ParameterizedType) {
            later(() -> convert(move, value, carry));
        } else {
            convert(move, value, carry);
        }
    }

    @Override
    void complete(Carry carry) {
        // By index, as a step may add another.
        for (int i = 0; lastSteps != null && i < lastSteps.size(); i++) {
            lastSteps.get(i).run();
        }
        carry.parking.giveBack(requireNonNull(replacement), plan, carry.notes);
    }

    private void convert(FieldPlan.Move move, @Nullable Object value, Carry carry) {
        Object converted = Conversions.convert(value, move.to().getGenericType());
        if (converted != Conversions.LOSSY) {
            Reflect.set(move.to(), replacement, converted);
        } else {
            carry.notes.misfit(move.to(), value);
            initialize(move.target(), carry);
        }
    }

    private boolean takesEditedInitializer(
            FieldPlan.Move move, @Nullable Object held, @Nullable Object carried, Carry carry) {
        if (!EditedInitializer.isUntouched(held, InitialValue.orZero(move.from(), old))) {
            return false;
        }
        Object value = EditedInitializer.follow(carried, InitialValue.orZero(move.to(), replacement), carry.journal);
        if (value != carried) {
            Reflect.set(move.to(), replacement, value);
        }
        return value != carried;
    }

    /** An initializer that reads other fields is evaluated on the carried state, not on a new object's. */
    private void initialize(FieldPlan.Target target, Carry carry) {
        InitialValue initial = target.initial();
        if (FieldPlan.isOuterLink(target.field())) {
            carry.notes.noOuterObject(target.field());
            return;
        }
        if (constructed && target.continued()) {
            return;
        }
        if (initial == null) {
            if (!constructed
                    && (target.kind() != null
                            || target.field().getDeclaringClass().isRecord())) {
                carry.notes.notInitialized(target.field());
            }
            return;
        }
        Runnable evaluate = () -> Reflect.set(target.field(), replacement, initial.evaluate(replacement));
        if (target.kind() == Initializer.Kind.READS || !constructed && target.kind() == Initializer.Kind.CALLS) {
            later(evaluate);
        } else if (!constructed) {
            evaluate.run();
        }
    }

    private void later(Runnable step) {
        lastSteps = lastSteps == null ? new ArrayList<>() : lastSteps;
        lastSteps.add(step);
    }
}
