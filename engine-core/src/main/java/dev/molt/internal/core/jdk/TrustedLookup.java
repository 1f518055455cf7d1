package dev.molt.internal.core.jdk;

import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Gets a lookup with full access to the JDK, in a JVM that has no agent, such as that of a built game or a test. */
public final class TrustedLookup {
    private TrustedLookup() {}

    /**
     * Calls the private constructor of {@code Lookup} through {@code ReflectionFactory}, which the JDK offers to
     * serialization libraries.
     */
    public static MethodHandles.Lookup open() throws ReflectiveOperationException {
        Class<?> type = MethodHandles.Lookup.class;
        int allModes = -1;
        return (MethodHandles.Lookup)
                Reflect.borrowConstructor(type, type.getDeclaredConstructor(Class.class, Class.class, int.class))
                        .newInstance(Object.class, null, allModes);
    }

    /**
     * Returns a handle to a method of {@code jdk.internal.misc.Unsafe}, bound to that class's instance. It is null if
     * this JVM lacks the method or refuses access.
     */
    public static @Nullable MethodHandle ofUnsafe(String name, Class<?> result, Class<?>... parameters) {
        try {
            MethodHandles.Lookup lookup = open();
            Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
            Object unsafe = lookup.findStatic(type, "getUnsafe", MethodType.methodType(type))
                    .invoke();
            return lookup.findVirtual(type, name, MethodType.methodType(result, parameters))
                    .bindTo(unsafe);
        } catch (Throwable refused) {
            return null;
        }
    }
}
