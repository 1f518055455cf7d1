package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.access.IdentityHashes;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.load.InitialValue;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the fields of old objects to new ones by a {@link FieldPlan}. The replaced statics go the same way. */
final class FieldTransfer {
    private final FieldPlan plan;
    private final Carry carry;
    private final @Nullable Class<?> successor;
    private final List<OpenField> jdkFields;
    private final Adapter adapter;

    /** Whether the old class is a container of the JDK's of another kind than its successor. */
    private final boolean changesBase;

    FieldTransfer(Class<?> old, Class<?> successor, Carry carry) {
        this(
                carry.migrations.plan(old, successor),
                successor,
                JdkClasses.sharedFields(old, successor),
                JdkClasses.baseOf(old) != JdkClasses.baseOf(successor),
                carry);
    }

    /** For static fields. */
    FieldTransfer(FieldPlan plan, Carry carry) {
        this(plan, null, List.of(), false, carry);
    }

    private FieldTransfer(
            FieldPlan plan, @Nullable Class<?> successor, List<OpenField> jdkFields, boolean changesBase, Carry carry) {
        this.plan = plan;
        this.successor = successor;
        this.jdkFields = jdkFields;
        this.changesBase = changesBase;
        this.carry = carry;
        adapter = new FieldsAdapter(
                Stream.concat(jdkFields.stream(), plan.inspected().stream().map(FieldPlan.Move::source))
                        .toList());
    }

    boolean isTo(Class<?> type) {
        return type == successor;
    }

    /** The old object's references that come along. */
    Adapter adapter() {
        return adapter;
    }

    /** Parks the removed fields and passes on the identity hash. It runs during the walk, while the old objects are unchanged. */
    void begin(Object old, Object replacement) {
        carry.parking.takeRemoved(old, replacement, plan, carry);
        if (old instanceof Throwable thrown) {
            // The JVM's own record of the stack stays behind, so it is turned into objects now.
            thrown.setStackTrace(thrown.getStackTrace());
        }
        if (changesBase) {
            carry.containers.moveContents(old, replacement);
        }
        IdentityHashes.give(replacement, IdentityHashes.peek(old));
    }

    /** {@code constructed} says whether the new object's initializers have run. */
    void write(Object old, Object replacement, boolean constructed) {
        plan.copy(old, replacement);
        for (OpenField field : jdkFields) {
            if (field.isReference()) {
                field.set(replacement, carry.resolve(field.get(old)));
            } else {
                field.copy(old, field, replacement);
            }
        }
        for (FieldPlan.Move move : plan.inspected()) {
            write(move, old, replacement, constructed);
        }
        for (FieldPlan.Target target : plan.fresh()) {
            initialize(target, replacement, constructed);
        }
        if (!carry.parking.isEmpty() || carry.parking.parts.hasSomethingFor(replacement)) {
            carry.last(() -> carry.parking.giveBack(replacement, plan, carry.warnings));
        }
    }

    private void write(FieldPlan.Move move, Object old, Object replacement, boolean constructed) {
        if (old instanceof Enum<?> constant && EnumState.keepsNewValue(move, constant, replacement, carry)) {
            return;
        }
        Object held = move.source().get(old);
        Object value = carry.resolve(held);
        if (move.edited() && EditedInitializer.isUntouched(held, InitialValue.orZero(move.from(), old))) {
            Object initial =
                    EditedInitializer.follow(value, InitialValue.orZero(move.to(), replacement), carry.journal);
            if (initial != value) {
                move.destination().set(replacement, initial);
                return;
            }
        }
        Class<?> type = move.to().getType();
        if (!move.retyped() && (value == null || type.isPrimitive() || type.isInstance(value))) {
            move.destination().set(replacement, value);
        } else if (Conversions.hasItems(value) || move.type() instanceof ParameterizedType) {
            carry.later(() -> convert(move, value, replacement, constructed));
        } else {
            convert(move, value, replacement, constructed);
        }
    }

    private void convert(FieldPlan.Move move, @Nullable Object value, Object replacement, boolean constructed) {
        Object converted = Conversions.convert(value, move.type());
        if (converted != Conversions.LOSSY) {
            move.destination().set(replacement, converted);
        } else {
            carry.warnings.misfit(move.to(), move.type(), value);
            carry.parking.parts.misfit(replacement, move.from());
            initialize(FieldPlan.Target.of(move.to(), false, carry.mapping), replacement, constructed);
        }
    }

    /** An initializer that reads other fields is evaluated on the carried state, not on a new object's. */
    private void initialize(FieldPlan.Target target, Object replacement, boolean constructed) {
        InitialValue initial = target.initial();
        if (FieldPlan.isOuterLink(target.field())) {
            carry.warnings.noOuterObject(target.field());
        } else if (initial == null) {
            // For any other class, the constructor's statements run alone, or the save waits.
            if (!constructed && target.field().getDeclaringClass().isRecord()) {
                carry.warnings.notInitialized(target.field());
            }
        } else if (!constructed || !target.continued()) {
            Runnable evaluate = () -> OpenField.of(target.field()).set(replacement, initial.evaluate(replacement));
            if (target.kind() == Initializer.Kind.READS || !constructed && target.kind() == Initializer.Kind.CALLS) {
                carry.later(evaluate);
            } else if (!constructed) {
                evaluate.run();
            }
        }
    }
}
