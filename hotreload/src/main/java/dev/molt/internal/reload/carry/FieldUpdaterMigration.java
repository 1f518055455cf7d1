package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.lang.reflect.Field;

/** Updates an {@code AtomicIntegerFieldUpdater} or the like, whose field has another offset in the new class. */
final class FieldUpdaterMigration implements Migration {
    private final Carry carry;

    FieldUpdaterMigration(Carry carry) {
        this.carry = carry;
    }

    static boolean concerns(Class<?> type) {
        return type.getName().matches("java\\.util\\.concurrent\\.atomic\\.Atomic\\w+FieldUpdater\\$.*");
    }

    @Override
    public void write(Object updater, Object same) {
        OpenField offset = OpenField.of(updater.getClass(), "offset");
        Class<?> old = (Class<?>)
                requireNonNull(OpenField.of(updater.getClass(), "tclass").get(updater));
        Class<?> successor = carry.mapping.successor(old);
        if (successor != null && successor != old) {
            OpenField from = OpenField.instanceFieldsOf(old).stream()
                    .filter(field -> field.offset() == offset.bits(updater))
                    .findFirst()
                    .orElseThrow();
            Field to = carry.migrations.plan(old, successor).moves().stream()
                    .filter(move -> move.from().getName().equals(from.name()) && !move.retyped())
                    .map(FieldPlan.Move::to)
                    .findFirst()
                    .orElse(null);
            if (to == null) {
                throw new SaveWaits(
                        from.field(),
                        "a field updater for '" + from.name()
                                + "' is still held, and that field is gone or has another type");
            }
            carry.journal.set(offset.field(), updater, OpenField.of(to).offset());
        }
        for (OpenField field : OpenField.instanceFieldsOf(updater.getClass())) {
            if (field.get(updater) instanceof Class<?> type && carry.mapping.replaces(type)) {
                carry.journal.set(field.field(), updater, carry.mapping.successor(type));
            }
        }
    }
}
