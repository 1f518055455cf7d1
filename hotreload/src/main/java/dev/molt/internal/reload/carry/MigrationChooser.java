package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.ArrayAdapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Proxy;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Chooses the {@link Migration} for each class, once in a swap. */
final class MigrationChooser {
    private final Carry carry;
    private final ClassMapping mapping;
    private final Map<Class<?>, Migration> byClass = new IdentityHashMap<>();

    MigrationChooser(Carry carry, ClassMapping mapping) {
        this.carry = carry;
        this.mapping = mapping;
    }

    Migration of(Class<?> type) {
        Migration migration = byClass.get(type);
        if (migration == null) {
            migration = choose(type);
            byClass.put(type, migration);
        }
        return migration;
    }

    FieldPlan plan(Class<?> old, Class<?> successor) {
        return mapping.plan(old, successor);
    }

    private Migration choose(Class<?> type) {

        ObjectKind kind = ObjectKind.of(type);
        if (kind == ObjectKind.ARRAY) {
            if (!mapping.reachability().mayLead(type)) {
                return Migration.NONE;
            }
            return mapping.replaces(type)
                    ? new ArrayMigration(type, carry)
                    : new InPlaceMigration(ArrayAdapter.INSTANCE, null, carry);
        } else if (Forwarder.class.isAssignableFrom(type)) {
            return new CallbackMigration(type, carry);
        } else if (kind == ObjectKind.REFLECTION || Proxy.isProxyClass(type) && mapping.replaces(type)) {
            return new ReflectionMigration(carry);
        } else if (mapping.replaces(type)) {
            return new ObjectMigration(type, carry);
        } else if (kind != ObjectKind.FIELDS || TypeReachability.isEnginePart(type)) {
            return Migration.NONE;
        } else if (EnumSet.class.isAssignableFrom(type) || type == EnumMap.class) {
            return new EnumContainerMigration(type, carry);
        } else if (FieldUpdaterMigration.concerns(type)) {
            return new FieldUpdaterMigration(carry);
        } else if (Libraries.isCache(type)) {
            return Libraries.CLEAR_CACHE;
        }
        return inPlace(type);
    }

    private Migration inPlace(Class<?> type) {
        List<OpenField> fields;
        try {
            fields = mapping.reachability().fieldsThatMayLead(type);
        } catch (LinkageError | TypeNotPresentException optionalDependency) {
            return Migration.NONE;
        }
        return fields.isEmpty() ? Migration.NONE : new InPlaceMigration(new FieldsAdapter(fields), type, carry);
    }
}
