package dev.molt.internal.graph.access;

import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes of a plain program that Molt has supplied. The application class loader defines them, as it would without
 * Molt, so {@code getClassLoader()} does not lead to the loader that knows their source. {@link #loaderOf} does. Safe
 * on any thread.
 *
 * <p>The JDK's hooks call this class, so it uses no lambda: linking one would enter those hooks again.
 */
public final class AdoptedClasses {
    /** Part of the name of each class that is generated to stand in for a callback. */
    public static final String STAND_IN = "$$StandIn";

    static final ClassLoader APPLICATION = ClassLoader.getSystemClassLoader();

    /**
     * Marks a generated class's name. It follows the name of the class that it was generated for, as in
     * {@code Door$$Added2} or {@code Door$$Lambda}.
     */
    private static final String GENERATED = "$$";

    private static final Map<String, ClassLoader> OWNERS = new ConcurrentHashMap<>();

    private AdoptedClasses() {}

    /**
     * Returns the loader that was passed to {@link #adopt} for the class, which knows the class's source. For a class
     * that Molt has not supplied, it returns {@code getClassLoader()}.
     */
    public static @Nullable ClassLoader loaderOf(Class<?> type) {
        ClassLoader real = type.getClassLoader();
        if (real != APPLICATION || OWNERS.isEmpty()) {
            return real;
        }
        ClassLoader owner = type.isArray() ? loaderOf(type.getComponentType()) : ownerOf(type.getName());
        return owner == null ? real : owner;
    }

    /** Records that {@code owner} supplies the class with that binary name. Call it before the class is defined. */
    public static void adopt(String name, ClassLoader owner) {
        OWNERS.put(name, owner);
    }

    /** Defines a class in the application class loader, which has no class file for it. */
    public static Class<?> define(byte[] bytes, @Nullable ProtectionDomain domain) {
        return Memory.define(bytes, APPLICATION, domain);
    }

    /** Whether the frame is in an adopted class, or in a class that Molt has generated to forward a lambda's calls. */
    static boolean owns(StackTraceElement frame) {
        String name = frame.getClassName();
        boolean isAdopted = Objects.equals(APPLICATION.getName(), frame.getClassLoaderName()) && ownerOf(name) != null;
        return isAdopted || !OWNERS.isEmpty() && name.contains(STAND_IN);
    }

    private static @Nullable ClassLoader ownerOf(String name) {
        ClassLoader owner = OWNERS.get(name);
        int suffix = name.indexOf(GENERATED);
        return owner != null || suffix < 0 ? owner : OWNERS.get(name.substring(0, suffix));
    }
}
