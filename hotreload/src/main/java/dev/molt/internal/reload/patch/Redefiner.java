package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The two things that a patch needs of the JVM: new code in a loaded class, and a new value in a constant's field. */
public final class Redefiner {
    /** The JVM would not take the new code. The classes are as they were. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(Throwable cause) {
            super(cause.toString().lines().findFirst().orElse(""));
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    /** A class that nothing uses, for {@link #start} to redefine. */
    private static final class Unused {}

    private final Instrumentation instrumentation;

    public Redefiner(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** On JDK 17, the first redefinition throws away all compiled code. Call this early, while there is little of it. */
    public void start() {
        try {
            redefine(List.of(new ClassDefinition(Unused.class, ClassFiles.bytesOf(Unused.class))));
        } catch (Refusal refusal) {
            // The first real patch is refused alike, and says so.
        }
    }

    /** Changes all of the classes, or none. */
    void redefine(List<ClassDefinition> classes) {
        try {
            instrumentation.redefineClasses(classes.toArray(ClassDefinition[]::new));
        } catch (ClassNotFoundException
                | UnmodifiableClassException
                | UnsupportedOperationException
                | LinkageError
                | InternalError e) {
            throw new Refusal(e);
        }
    }

    /**
     * Compiled code has the value of a static constant inlined, but reflection reads its field. A redefinition leaves that field
     * alone, and only the JDK's own {@code Unsafe} can write it.
     */
    void setConstant(Field field, Object value) {
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of("jdk.internal.misc", Set.of(Redefiner.class.getModule())),
                Map.of(),
                Set.of(),
                Map.of());
        try {
            Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
            Object unsafe = type.getMethod("getUnsafe").invoke(null);
            Class<?> stored = field.getType().isPrimitive() ? field.getType() : Object.class;
            String kind = field.getType().isPrimitive() ? stored.getName() : "reference";
            type.getMethod(
                            "put" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1),
                            Object.class,
                            long.class,
                            stored)
                    .invoke(
                            unsafe,
                            type.getMethod("staticFieldBase", Field.class).invoke(unsafe, field),
                            type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, field),
                            value);
        } catch (ReflectiveOperationException e) {
            throw new Refusal(e);
        }
    }
}
