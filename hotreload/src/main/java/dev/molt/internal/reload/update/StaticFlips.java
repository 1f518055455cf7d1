package dev.molt.internal.reload.update;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Conversions;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.InitialValue;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a field's value when an edit adds or removes {@code static}. The save waits if that is ambiguous: for example,
 * if {@code hp} becomes static while two live objects hold 3 and 5.
 */
final class StaticFlips {
    private record Flip(
            ClassPair pair, SourceField old, SourceField field, List<Object> objects, List<@Nullable Object> values) {}

    private final List<Flip> flips = new ArrayList<>();

    StaticFlips(List<ClassPair> edited, ClassMapping mapping) {
        for (ClassPair pair : edited) {
            for (SourceField old : pair.oldFields().values()) {
                SourceField field = pair.successorOf(old.name());
                if (field != null
                        && field.isStatic() != old.isStatic()
                        && !old.isSynthetic()
                        && !pair.old().isEnum()
                        && (field.constant() != null
                                || FieldFate.of(old, field, mapping::withNewNames) != FieldFate.FRESH)) {
                    flips.add(new Flip(pair, old, field, new ArrayList<>(), new ArrayList<>()));
                }
            }
        }
    }

    /** Returns the classes whose live instances must be passed to {@link #readOldValues}. */
    Stream<Class<?>> classes() {
        return flips.stream().map(flip -> flip.pair.old());
    }

    /**
     * Records the fields' values before the edit. The lists that it fills are passed to {@code carried}, so that a swap
     * replaces the old objects in them.
     */
    void readOldValues(List<Object> objects, Consumer<Object> carried, Parking.Draft parking) {
        for (Flip flip : flips) {
            Field field = flip.pair.oldField(flip.old.name());
            objects.stream().filter(flip.pair.old()::isInstance).forEach(flip.objects::add);
            (flip.old.isStatic() ? List.of(Statics.HOLDER) : flip.objects)
                    .forEach(holder -> flip.values.add(OpenField.of(field).get(holder)));
            boolean isAsWritten = isAsWritten(flip, field);
            boolean isConstant = flip.field.constant() != null;
            if (!flip.objects.isEmpty() && (isAsWritten || !isConstant)) {
                parking.leaveOut(field);
            }
            if (isAsWritten || isConstant) {
                flip.objects.clear();
            }
            List.of(flip.objects, flip.values).forEach(carried);
        }
    }

    /**
     * Whether the field still has its old initializer's value everywhere. There is then no state to keep, and the new
     * initializer, which may have been edited too, decides the value.
     */
    private static boolean isAsWritten(Flip flip, Field field) {
        Initializer old = flip.old.initializer();
        if (flip.objects.isEmpty()
                || old == null
                || !old.standsAlone()
                || !old.isTimeless()
                || flip.field.initializer() == null && flip.field.constant() == null) {
            return false;
        }
        Object first = InitialValue.orZero(field, flip.old.isStatic() ? Statics.HOLDER : flip.objects.get(0));
        return Likeness.isUnchangeable(first) && flip.values.stream().allMatch(value -> Likeness.isAlike(first, value));
    }

    void apply(UpdateWriter changes) {
        for (Flip flip : flips) {
            if (flip.objects.isEmpty()) {
                continue;
            }
            Field field = flip.pair.field(flip.field.name());
            Object value = Merge.convert(flip.values.get(0), field);
            List<Object> holders = flip.field.isStatic() ? List.of(Statics.HOLDER) : flip.objects;
            if (value == Conversions.LOSSY
                    || !flip.values.stream().allMatch(other -> Likeness.isAlike(flip.values.get(0), other))) {
                throw new SaveWaits(
                        field,
                        "'" + field.getName() + "' "
                                + (flip.field.isStatic()
                                        ? "is now static, and cannot hold what the live objects have in it"
                                        : "is no longer static, and cannot hold its value"));
            } else if (holders.size() == 1 || Likeness.isUnchangeable(value)) {
                holders.forEach(holder -> changes.set(field, holder, value));
            } else if (!holders.stream()
                    .allMatch(holder ->
                            Likeness.isAlike(value, OpenField.of(field).get(holder)))) {
                throw new SaveWaits(
                        field,
                        "'" + field.getName()
                                + "' is no longer static, and it cannot be told which live object its content belongs to");
            }
        }
    }
}
