package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;

/**
 * Lists the members that the JVM has loaded for a class, ignoring what patches have added or hidden. It also makes
 * method handles to them, without access checks.
 */
public final class LoadedMembers {
    private static final MethodHandles.Lookup TRUSTED = trustedLookup();
    private static final MethodHandle FIELDS = lister("getDeclaredFields0", Field[].class);
    private static final MethodHandle METHODS = lister("getDeclaredMethods0", Method[].class);
    private static final MethodHandle CONSTRUCTORS = lister("getDeclaredConstructors0", Constructor[].class);
    private static final long CACHED_ANSWERS = Memory.offsetOf(Class.class, "reflectionData");

    private LoadedMembers() {}

    public static Field[] fields(Class<?> type) {
        return (Field[]) list(FIELDS, type);
    }

    public static Method[] methods(Class<?> type) {
        return (Method[]) list(METHODS, type);
    }

    public static Constructor<?>[] constructors(Class<?> type) {
        return (Constructor<?>[]) list(CONSTRUCTORS, type);
    }

    /** Clears the JDK's reflection cache for the class, so that its members are listed afresh. */
    public static void forget(Class<?> type) {
        Memory.setReference(type, CACHED_ANSWERS, null);
    }

    /** A handle that reads the field. With {@code asVolatile}, the read is volatile even if the field is not. */
    public static MethodHandle getter(Field field, boolean asVolatile) {
        try {
            return asVolatile
                    ? TRUSTED.unreflectVarHandle(field).toMethodHandle(VarHandle.AccessMode.GET_VOLATILE)
                    : TRUSTED.unreflectGetter(field);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A handle that writes the field. The plain, non-volatile one can also write a final instance field. */
    public static MethodHandle setter(Field field, boolean asVolatile) {
        try {
            return asVolatile
                    ? TRUSTED.unreflectVarHandle(field).toMethodHandle(VarHandle.AccessMode.SET_VOLATILE)
                    : TRUSTED.unreflectSetter(field);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * A handle that calls the declarer's own version of a method and no override, as {@code super.update()} does. For
     * an instance method, {@code type} does not include the receiver.
     */
    public static MethodHandle exactly(Class<?> declarer, String name, MethodType type, boolean isStatic) {
        try {
            return (isStatic
                            ? TRUSTED.findStatic(declarer, name, type)
                            : TRUSTED.findSpecial(declarer, name, type, declarer))
                    .asFixedArity();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public static MethodHandle constructor(Class<?> type, Class<?> parameter) {
        try {
            return TRUSTED.findConstructor(type, MethodType.methodType(void.class, parameter));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Member[] list(MethodHandle lister, Class<?> type) {
        try {
            return (Member[]) lister.invokeExact(type, false);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    private static MethodHandle lister(String name, Class<?> result) {
        try {
            return TRUSTED.findVirtual(Class.class, name, MethodType.methodType(result, boolean.class))
                    .asType(MethodType.methodType(Member[].class, Class.class, boolean.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandles.Lookup trustedLookup() {
        try {
            Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
            return (MethodHandles.Lookup)
                    requireNonNull(Memory.reference(MethodHandles.Lookup.class, Memory.staticOffsetOf(field)));
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }
}
