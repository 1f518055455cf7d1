package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Operations on classes that reflection lacks, such as asking whether a class is initialized. */
public final class LoadedClasses {
    private static final long DEFINED = Memory.offsetOf(ClassLoader.class, "classes");

    private LoadedClasses() {}

    /** The classes that the loader has defined so far. */
    public static List<Class<?>> definedBy(ClassLoader loader) {
        List<?> defined = (List<?>) requireNonNull(Memory.reference(loader, DEFINED));
        // The JVM adds to the list under this lock.
        synchronized (defined) {
            return defined.stream().<Class<?>>map(type -> (Class<?>) type).toList();
        }
    }

    public static boolean isInitialized(Class<?> type) {
        return !Memory.needsInitialization(type);
    }

    /** Runs the static initializer, unless it has begun already. */
    public static void initialize(Class<?> type) {
        try {
            if (!isInitialized(type)) {
                Class.forName(type.getName(), true, type.getClassLoader());
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An instance with every field zero, on which no constructor has run. */
    public static Object allocate(Class<?> type) {
        return Memory.allocate(type);
    }
}
