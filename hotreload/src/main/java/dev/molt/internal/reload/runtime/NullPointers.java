package dev.molt.internal.reload.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Throws the {@code NullPointerException} for a field access or call that Molt has replaced with {@code invokedynamic}.
 * The JVM's own exception would have no message there, or a misleading one.
 */
public final class NullPointers {
    private NullPointers() {}

    /**
     * Throws a {@code NullPointerException} with that message if the object is null. This method is kept small so that
     * the JIT inlines it, and merges the test with the JVM's own check for null.
     */
    public static void check(@Nullable Object object, String message) {
        if (object == null) {
            throw atTheCaller(message);
        }
    }

    /** Creates the exception, with Molt's own frames removed so that its stack trace begins in the script. */
    static NullPointerException atTheCaller(String message) {
        NullPointerException thrown = new NullPointerException(message);
        thrown.setStackTrace(Arrays.stream(thrown.getStackTrace())
                .dropWhile(frame -> frame.getClassName().startsWith(NullPointers.class.getPackageName()))
                .toArray(StackTraceElement[]::new));
        return thrown;
    }
}
