package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import java.lang.reflect.Constructor;
import java.util.List;

/**
 * Deals with the JDK class that a script class extends, such as {@code ArrayList}, and the fields inherited from it.
 */
final class JdkClasses {
    private JdkClasses() {}

    /** Returns the class itself if it belongs to the JDK, and otherwise its nearest superclass that does. */
    static Class<?> baseOf(Class<?> type) {
        Class<?> base = type;
        while (base != null && !Layout.isJdk(base)) {
            base = base.getSuperclass();
        }
        return base == null ? Object.class : base;
    }

    /**
     * The fields that both classes inherit from the same JDK class, and that a swap copies. An enum has none, as a new
     * constant keeps its own name and ordinal.
     */
    static List<OpenField> sharedFields(Class<?> old, Class<?> successor) {
        Class<?> base = baseOf(old);
        return base == Enum.class || base != baseOf(successor) ? List.of() : ObjectKind.stateFields(base);
    }

    /**
     * Allocates an object without running a script's constructor. If the edit changed which JDK class it extends, the
     * new base class's constructor does run.
     */
    static Object allocate(Class<?> successor, Class<?> old) {
        Class<?> base = baseOf(successor);
        Constructor<?> constructor =
                base == Object.class || base == baseOf(old) ? null : Reflect.noArgumentConstructor(base);
        return constructor == null
                ? LoadedClasses.allocate(successor)
                : Reflect.construct(Reflect.borrowConstructor(successor, constructor));
    }
}
