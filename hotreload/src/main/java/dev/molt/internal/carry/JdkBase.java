package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.property.Containers;
import dev.molt.internal.property.Layout;
import dev.molt.internal.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The part of an object that it inherits from a JDK class, which reflection cannot copy. */
final class JdkBase {
    /** What the JVM or the system knows by its identity, so that a copy would be no use. */
    private static final Set<String> UNMOVABLE =
            Set.of("java.lang.Thread", "java.util.TimerTask", "java.lang.ClassLoader", "java.awt.Component");

    private static final ClassValue<Boolean> KEEPS_CONTENTS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Class<?> base = of(type);
            return (Collection.class.isAssignableFrom(base) || Map.class.isAssignableFrom(base))
                    && Modifier.isPublic(base.getModifiers())
                    && !Modifier.isAbstract(base.getModifiers())
                    && base.getEnclosingClass() == null;
        }
    };

    private JdkBase() {}

    /** The nearest class in the hierarchy that is the JDK's. */
    static Class<?> of(Class<?> type) {
        Class<?> base = type;
        while (base != null && !Layout.isJdk(base)) {
            base = base.getSuperclass();
        }
        return base == null ? Object.class : base;
    }

    /** Whether it is, or extends, one of the JDK's mutable collections or maps. */
    static boolean keepsContents(Class<?> type) {
        return KEEPS_CONTENTS.get(type);
    }

    static boolean keepsContents(Object object) {
        return keepsContents(object.getClass());
    }

    static boolean isUnmovable(Class<?> type) {
        Class<?> base = of(type);
        if (base == Object.class || base == Record.class) {
            return false;
        }
        for (Class<?> each = base; each != null; each = each.getSuperclass()) {
            if (UNMOVABLE.contains(each.getName())) {
                return true;
            }
        }
        return Future.class.isAssignableFrom(base)
                || AutoCloseable.class.isAssignableFrom(base)
                || Reflect.noArgumentConstructor(base) == null;
    }

    /** An object of the new class on which only a JDK constructor has run, set up as the old object's was. */
    static Object allocate(Object old, Class<?> successor, Carry carry) {
        Class<?> base = of(successor);
        if (base == Object.class || base == Record.class || Reflect.noArgumentConstructor(base) == null) {
            return Reflect.allocate(successor);
        }
        if (old instanceof Throwable thrown && Throwable.class.isAssignableFrom(base)) {
            Throwable copy = (Throwable) construct(successor, List.of(String.class), thrown.getMessage());
            copy.setStackTrace(thrown.getStackTrace());
            return thrown.getCause() == null
                            || carry.succession.replaces(thrown.getCause().getClass())
                    ? copy
                    : copy.initCause(thrown.getCause());
        }
        Comparator<?> comparator = Reordered.comparatorOf(old);
        if (comparator != null && base == of(old.getClass()) && !carry.succession.replaces(comparator.getClass())) {
            return construct(successor, List.of(Comparator.class), comparator);
        }
        if (base == LinkedHashMap.class && old instanceof LinkedHashMap<?, ?> map) {
            return construct(
                    successor, List.of(int.class, float.class, boolean.class), 16, 0.75f, isAccessOrdered(map));
        }
        Object shell = construct(successor, List.of());
        List<Field> open = Arrays.stream(base.getFields())
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0)
                .toList();
        open.stream()
                .filter(field -> field.getDeclaringClass().isInstance(old))
                .forEach(field -> Reflect.set(field, shell, Reflect.get(field, old)));
        if (comparator != null || open.isEmpty() && !keepsContents(base) && !Modifier.isAbstract(base.getModifiers())) {
            carry.notes.warn(
                    ScriptLoader.placeOf(successor, "") + ": what this class inherits from " + base.getSimpleName()
                            + " cannot be carried, and starts afresh. Hold one in a field instead of extending it.");
        }
        return shell;
    }

    /**
     * Empties the container and inserts the values whose key or item passes; a map's are key, value, key, value. A
     * subclass's overrides are bypassed, as they have seen these entries before. Returns how many were inserted.
     */
    static int refill(
            Object container, List<@Nullable Object> values, Predicate<@Nullable Object> keep, Runnable progress) {
        boolean isMap = container instanceof Map<?, ?>;
        boolean refusesNull =
                container instanceof ConcurrentMap<?, ?> || container instanceof java.util.Hashtable<?, ?>;
        int inserted = 0;
        try {
            method(container, "clear", MethodType.methodType(void.class)).invoke(container);
            MethodHandle insert = isMap
                    ? method(container, "put", MethodType.genericMethodType(2))
                    : method(container, "add", MethodType.methodType(boolean.class, Object.class));
            for (int i = 0; i < values.size(); i += isMap ? 2 : 1) {
                progress.run();
                if (!keep.test(values.get(i)) || refusesNull && values.get(i + 1) == null) {
                    continue;
                }
                if (isMap) {
                    insert.invoke(container, values.get(i), values.get(i + 1));
                } else {
                    insert.invoke(container, values.get(i));
                }
                inserted++;
            }
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
        return inserted;
    }

    private static MethodHandle method(Object container, String name, MethodType type)
            throws ReflectiveOperationException {
        Class<?> own = container.getClass();
        if (Layout.isJdk(own)) {
            return MethodHandles.publicLookup()
                    .findVirtual(container instanceof Map<?, ?> ? Map.class : Collection.class, name, type);
        }
        while (!Layout.isJdk(own.getSuperclass())) {
            own = own.getSuperclass();
        }
        return MethodHandles.privateLookupIn(own, MethodHandles.lookup())
                .findSpecial(own.getSuperclass(), name, type, own);
    }

    private static Object construct(Class<?> type, List<Class<?>> parameters, @Nullable Object... arguments) {
        try {
            return Reflect.construct(
                    Reflect.borrowConstructor(
                            type, of(type).getDeclaredConstructor(parameters.toArray(Class<?>[]::new))),
                    arguments);
        } catch (NoSuchMethodException absent) {
            return construct(type, List.of());
        }
    }

    /** The flag has no getter, but a clone shows it: reading the oldest entry makes that the newest. */
    private static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
        Map<@Nullable Object, @Nullable Object> probe = Containers.asMap(map.clone());
        refill(probe, Arrays.asList(0, 0, 1, 1, 0, 0), key -> true, () -> {});
        return probe.size() == 2
                && Integer.valueOf(1).equals(probe.keySet().iterator().next());
    }
}
