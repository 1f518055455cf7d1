package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.property.Layout;
import dev.molt.internal.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Static fields: those of replaced classes move, and those of surviving classes are mended. */
final class Statics {
    /** Stands where an instance would, as reflection ignores the receiver of a static field. */
    static final Object HOLDER = new Object();

    private Statics() {}

    /** Returns the initializers that could not do without the old statics. */
    static List<MethodHandle> initialize(Carry carry) {
        Succession succession = carry.succession;
        Map<Class<?>, Class<?>> predecessors = new LinkedHashMap<>();
        for (Class<?> old : succession.classesInUse()) {
            Class<?> successor = succession.successor(old);
            if (successor != null) {
                predecessors.put(successor, old);
            }
        }
        List<Class<?>> wanted = new ArrayList<>(predecessors.keySet());
        carry.parking.classNames().stream()
                .map(succession.after()::load)
                .filter(type -> type != null && succession.arriving().contains(ScriptLoader.of(type)))
                .forEach(wanted::add);
        List<MethodHandle> postponed = new ArrayList<>();
        ScriptLoader.Inheritance inheritance = new ScriptLoader.Inheritance() {
            @Override
            public void postpone(MethodHandle initializer) {
                postponed.add(initializer);
            }

            @Override
            public @Nullable Object choose(Class<?> type, String name, @Nullable Object fresh) {
                return inherit(predecessors.get(type), type, name, fresh, carry);
            }
        };
        succession.arriving().forEach(loader -> loader.setInheritance(inheritance));
        try {
            for (Class<?> type : wanted) {
                carry.progress();
                Class.forName(type.getName(), true, type.getClassLoader());
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        } finally {
            succession.arriving().forEach(loader -> loader.setInheritance(null));
        }
        return postponed;
    }

    static List<Object> roots(Carry carry) {
        Succession succession = carry.succession;
        List<Object> roots = new ArrayList<>();
        FieldPlan plan =
                FieldPlan.of(movableFields(succession.retiring()), movableFields(succession.arriving()), succession);
        roots.add(Moved.constructed(HOLDER, HOLDER, plan, carry));
        for (Class<?> old : succession.classesInUse()) {
            for (Object constant : old.isEnum() ? old.getEnumConstants() : Node.NO_PARTS) {
                if (Successors.constantFor((Enum<?>) constant, succession) != null) {
                    roots.add(constant);
                }
            }
        }
        List<Field> surviving = succession.bystanders().stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .flatMap(Statics::ownFields)
                .filter(field -> !field.isSynthetic() && succession.reach().mayLead(field.getGenericType()))
                .toList();
        roots.add(new Survivor(HOLDER, surviving));
        return roots;
    }

    static void keeping(Succession succession, Runnable code) {
        Map<Field, @Nullable Object> values = new LinkedHashMap<>();
        movableFields(succession.arriving()).stream()
                .filter(field -> !Modifier.isFinal(field.getModifiers()))
                .forEach(field -> values.put(field, Reflect.get(field, null)));
        code.run();
        values.forEach((field, value) -> Reflect.set(field, HOLDER, value));
    }

    private static List<Field> movableFields(Set<ScriptLoader> loaders) {
        return loaders.stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .filter(type -> !type.isInterface())
                .flatMap(Statics::ownFields)
                .toList();
    }

    private static Stream<Field> ownFields(Class<?> type) {
        return Layout.of(type).staticFields().stream().filter(field -> field.getDeclaringClass() == type);
    }

    /** An interface's field cannot be set later, so it takes the old object, or its fresh object takes the old one's state. */
    private static @Nullable Object inherit(
            @Nullable Class<?> predecessor, Class<?> type, String name, @Nullable Object fresh, Carry carry) {
        Field from = predecessor == null
                ? null
                : Layout.of(predecessor).namedFields().get(name);
        Field to = Layout.of(type).namedFields().get(name);
        if (from == null
                || to == null
                || FieldPlan.takesNewValue(from, to, carry.succession)
                || !carry.succession.isSameType(from.getGenericType(), to.getGenericType())) {
            return fresh;
        }
        Object old = Reflect.get(from, null);
        if (old == null || fresh == null || old instanceof Enum<?>) {
            return fresh;
        }
        if (carry.succession.replaces(old.getClass())) {
            if (!old.getClass().isArray() && carry.succession.successor(old.getClass()) == fresh.getClass()) {
                carry.give(old, fresh);
                carry.inherit(old);
            }
            return fresh;
        }
        boolean mayBeRebuilt = carry.succession.reach().mayLead(from.getGenericType())
                && (old instanceof Class<?> || carry.kinds().nodeFor(old) instanceof Derived);
        if (mayBeRebuilt) {
            return fresh;
        }
        carry.inherit(old);
        return old;
    }
}
