package dev.molt.internal.graph.access;

import dev.molt.MoltException;
import dev.molt.internal.core.jdk.TrustedLookup;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * Gets at the JDK's own {@code Unsafe}, for Molt alone. Scripts and libraries gain no access, so they behave as in a
 * built game.
 */
final class JdkInternals {
    private static final String PACKAGE = "jdk.internal.misc";

    /**
     * The only class that gets access to {@code jdk.internal.misc}. Access is granted to whole modules, so this class
     * is defined in a loader of its own, whose unnamed module holds nothing else.
     */
    public static final class Holder {
        private Holder() {}

        public static MethodHandles.Lookup lookup() {
            return MethodHandles.lookup();
        }
    }

    private final MethodHandles.Lookup lookup;
    private final Class<?> type;
    private final Object unsafe;

    private JdkInternals(MethodHandles.Lookup lookup) throws Throwable {
        this.lookup = lookup;
        type = Class.forName(PACKAGE + ".Unsafe");
        unsafe = lookup.findStatic(type, "getUnsafe", MethodType.methodType(type))
                .invoke();
    }

    static JdkInternals open() {
        Instrumentation agent = Agent.instrumentation();
        try {
            return new JdkInternals(agent != null ? openedBy(agent) : TrustedLookup.open());
        } catch (Throwable refused) {
            throw new MoltException(
                    "This JVM does not let Molt read the JDK's objects (" + refused
                            + "). Pass it -javaagent: with the path of the molt-hotreload jar.",
                    refused);
        }
    }

    /** A method of {@code Unsafe}, bound to its instance. */
    MethodHandle method(String name, Class<?> result, Class<?>... parameters) {
        try {
            return lookup.findVirtual(type, name, MethodType.methodType(result, parameters))
                    .bindTo(unsafe);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandles.Lookup openedBy(Instrumentation agent)
            throws ReflectiveOperationException, IOException {
        byte[] bytes = IOUtils.resourceToByteArray(
                Holder.class.getName().replace('.', '/') + ".class", Holder.class.getClassLoader());
        Class<?> holder = new ClassLoader("molt-access", null) {
            Class<?> define() {
                return defineClass(null, bytes, 0, bytes.length);
            }
        }.define();
        agent.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of(PACKAGE, Set.of(holder.getModule())),
                Map.of(),
                Set.of(),
                Map.of());
        return (MethodHandles.Lookup) holder.getMethod("lookup").invoke(null);
    }
}
