package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;

/** Has the JVM give loaded classes new code. */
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
}
