package dev.molt.internal.core.tick;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one {@link CoroutineFrame}, for a reload or the inspector.
 *
 * @param method the method's id, from {@link #methodId}
 * @param point the number of the place in that method at which the call will resume
 * @param primitives the raw bits of the primitive variables, in the order in which the code at that place saves them
 * @param unassigned the variables that an edit has added, and that got no value because no code read them
 */
public record WaitingCall(
        String method,
        int point,
        int line,
        List<Long> primitives,
        List<@Nullable Object> references,
        List<String> unassigned) {

    /** Returns an interned id for a method: the four arguments joined by NUL, which none of them can contain. */
    public static String methodId(String fileName, String className, String name, String descriptor) {
        return String.join("\0", fileName, className, name, descriptor).intern();
    }

    /** Returns the source line at which the call waits, as {@code File.java:LINE}. */
    public String place() {
        return part(0) + ":" + line;
    }

    /** The internal name of the method's class. */
    public String className() {
        return part(1);
    }

    public String name() {
        return part(2);
    }

    public String descriptor() {
        return part(3);
    }

    private String part(int index) {
        return method.split("\0", -1)[index];
    }
}
