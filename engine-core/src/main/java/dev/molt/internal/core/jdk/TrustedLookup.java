package dev.molt.internal.core.jdk;

import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodHandles;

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
}
