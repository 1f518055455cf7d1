package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.jdk.IdentityHashes;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies the fields of old objects into their replacements by a {@link FieldPlan}. It also serves for statics. */
final class FieldTransfer {
    private final FieldPlan plan;
    private final Carry carry;
    private final @Nullable Class<?> successor;
    private final List<OpenField> jdkFields;
    private final Adapter adapter;

    /**
     * Whether the old and new classes extend different JDK containers, such as {@code ArrayList} and
     * {@code LinkedList}.
     */
    private final boolean changesBase;

    /** The new type arguments of the collection that the class extends; empty unless they have changed. */
    private List<Type> itemTypes = List.of();

    FieldTransfer(Class<?> old, Class<?> successor, Carry carry) {
        this(
                carry.migrations.plan(old, successor),
                successor,
                JdkClasses.sharedFields(old, successor),
                JdkClasses.baseOf(old) != JdkClasses.baseOf(successor),
                carry);
        List<Type> before = TypeVariables.ofItems(old);
        List<Type> now = TypeVariables.ofItems(successor);
        if (!changesBase
                && !IntStream.range(0, now.size()).allMatch(i -> carry.mapping.isSameType(before.get(i), now.get(i)))) {
            itemTypes = now;
        }
    }

    /** Creates a transfer for static fields, which have no object to copy from or to. */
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

    /**
     * Returns the accessor for those of an old object's fields that may refer to replaced objects. The swap's walk of
     * the object graph follows only these fields.
     */
    Adapter adapter() {
        return adapter;
    }

    /**
     * Parks the values of the old object's removed fields, and gives its identity hash to the replacement. It is called
     * while the swap is still searching the object graph, before any old object is changed.
     */
    void begin(Object old, Object replacement) {
        carry.parking.takeRemoved(old, replacement, plan, carry);
        if (old instanceof Throwable thrown) {
            // The JVM's internal backtrace is not copied, so convert it to StackTraceElements, which are.
            thrown.setStackTrace(thrown.getStackTrace());
        }
        if (changesBase) {
            carry.containers.moveContents(old, replacement);
        }
        IdentityHashes.give(replacement, IdentityHashes.peek(old));
    }

    void write(Object old, Object replacement) {
        plan.copy(old, replacement);
        for (OpenField field : jdkFields) {
            if (field.isReference()) {
                field.set(replacement, carry.resolve(field.get(old)));
            } else {
                field.copy(old, field, replacement);
            }
        }
        for (FieldPlan.Move move : plan.inspected()) {
            write(move, old, replacement);
        }
        initialize(plan.fresh(), replacement);
        if (!itemTypes.isEmpty()) {
            carry.later(() -> convertItems(replacement));
        }
        if (!carry.parking.isEmpty() || carry.parking.parts.hasSomethingFor(replacement)) {
            carry.last(() -> carry.parking.giveBack(replacement, plan, carry.warnings));
        }
    }

    private void write(FieldPlan.Move move, Object old, Object replacement) {
        Object value = carry.resolve(move.source().get(old));
        Class<?> type = move.to().getType();
        if (!move.retyped() && (value == null || type.isPrimitive() || type.isInstance(value))) {
            move.destination().set(replacement, value);
        } else if (Containers.hasItems(value) || move.type() instanceof ParameterizedType) {
            carry.later(() -> convert(move, value, replacement));
        } else {
            convert(move, value, replacement);
        }
    }

    private void convert(FieldPlan.Move move, @Nullable Object value, Object replacement) {
        Object converted = Conversions.convert(value, move.type());
        Class<?> type = move.to().getType();
        if (converted instanceof Object[] items && type.isArray() && items.getClass() != type) {
            // Copy the array into one of the field's exact type. A Sword[] fits a field that is now a Weapon[], but
            // storing any other Weapon in it would throw an ArrayStoreException.
            move.destination().set(replacement, Arrays.copyOf(items, items.length, type.asSubclass(Object[].class)));
        } else if (converted != Conversions.LOSSY) {
            move.destination().set(replacement, converted);
        } else if (value != null && !move.from().getName().equals(move.to().getName())) {
            throw new SaveWaits(
                    move.to(),
                    "'" + move.from().getName() + "' is renamed to '"
                            + move.to().getName() + "', whose type cannot hold its value");
        } else {
            carry.warnings.misfit(move.to(), move.type(), value);
            carry.parking.parts.misfit(replacement, move.from());
            initialize(List.of(FieldPlan.Target.of(move.to(), false, false)), replacement);
        }
    }

    /**
     * Converts the items of a script's collection whose type arguments have changed, as from
     * {@code extends ArrayList<Integer>} to {@code extends ArrayList<Long>}.
     */
    private void convertItems(Object replacement) {
        Type type = TypeVariables.generic(replacement instanceof Map<?, ?> ? Map.class : List.class, itemTypes);
        Object items = replacement instanceof Map<?, ?> map
                ? new LinkedHashMap<>(map)
                : new ArrayList<>((Collection<?>) replacement);
        Object converted = Conversions.convert(items, type);
        if (converted == Conversions.LOSSY) {
            throw new SaveWaits(
                    SourceFacts.placeOf(replacement.getClass(), ""),
                    "a live " + replacement.getClass().getSimpleName()
                            + " holds items that do not fit its new type arguments");
        } else if (converted != items) {
            // Give the new collection empty storage of its own before adding the converted items. So far it shares the
            // old collection's internal arrays and nodes, which must stay intact in case the swap is undone.
            Object empty = JdkClasses.allocate(replacement.getClass(), Object.class);
            jdkFields.forEach(field -> field.copy(empty, field, replacement));
            if (converted instanceof Map<?, ?> map) {
                Containers.asMap(replacement).putAll(map);
            } else {
                Containers.asCollection(replacement).addAll((Collection<?>) requireNonNull(converted));
            }
        }
    }

    /**
     * Gives new or reset fields their initial values. An initializer that reads game state is postponed until all
     * objects and statics are up to date. If a field can get no value, the save waits.
     */
    private void initialize(List<FieldPlan.Target> targets, Object replacement) {
        for (FieldPlan.Target target : targets) {
            Field field = target.field();
            InitialValue initial = target.initial();
            if (replacement == Statics.HOLDER) {
                carry.statics().noteFresh(field);
            } else if (FieldPlan.isOuterLink(field)) {
                throw new SaveWaits(
                        SourceFacts.placeOf(field.getDeclaringClass(), ""),
                        field.getDeclaringClass().getSimpleName()
                                + " is now an inner class, and its live objects have no "
                                + field.getType().getSimpleName() + " around them");
            } else if (field.getDeclaringClass().isRecord()) {
                carry.requireParkedValue(replacement, field);
            } else if (target.needsConstructor() && !(replacement instanceof Enum<?>)) {
                carry.needsConstructor(replacement, field);
            } else if (initial != null
                    && !(replacement instanceof Enum<?> && target.isNew())
                    && !carry.isLeftToSetUp(field)) {
                Runnable evaluate = () -> OpenField.of(field).set(replacement, initial.evaluate(replacement));
                if (target.usesScripts()) {
                    carry.last(evaluate);
                } else {
                    evaluate.run();
                }
            }
        }
    }
}
