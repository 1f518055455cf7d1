package dev.molt.internal.core.script;

import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a script threw, as text alone: a kept {@code Throwable} would pin the script's class loader.
 *
 * @param places the script lines on the stack, innermost first, each as {@code File.java:LINE}
 */
@NotRewound
public record Failure(String kind, String cause, List<String> places) {
    private static final int MAX_CAUSES = 20;
    private static final int SHOWN_CALLERS = 3;
    private static final int LONGEST_CAUSE = 500;

    public static Failure of(Throwable thrown) {
        Throwable real = thrown;
        for (int i = 0; i < MAX_CAUSES && isWrapper(real) && real.getCause() != null; i++) {
            real = real.getCause();
        }
        return new Failure(real.getClass().getName(), describe(real), placesIn(real.getStackTrace()));
    }

    /** The script lines on a stack, innermost first. */
    public static List<String> placesIn(StackTraceElement[] stack) {
        return scriptFramesIn(stack).stream()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .distinct()
                .toList();
    }

    static List<StackTraceElement> scriptFramesIn(StackTraceElement[] stack) {
        List<StackTraceElement> own = frames(stack, frame -> ScriptOrigin.NAME.equals(frame.getClassLoaderName()));
        return own.isEmpty() ? frames(stack, Failure::isCompiledAhead) : own;
    }

    /**
     * Returns a key that is equal for repeats of one failure: the kind of exception and the script line that threw it.
     * The message, which may hold changing values, counts only if there is no such line.
     */
    public String identity() {
        return kind + " " + (places.isEmpty() ? cause : places.get(0));
    }

    /**
     * Whether the exception was thrown inside script code that the caller of this method invoked. It is not enough that
     * {@link #places} has entries, as those include the lines of a host or test that called the engine. Such lines are
     * still on this thread's stack, so this looks for a line that is not.
     */
    public boolean aroseInScriptCalledFromHere() {
        return !placesIn(Thread.currentThread().getStackTrace()).containsAll(places);
    }

    public boolean passesThrough(Collection<String> fileNames) {
        return places.stream().anyMatch(place -> fileNames.contains(place.substring(0, place.lastIndexOf(':'))));
    }

    /**
     * Formats the failure for the user: the script line, then {@code what} (such as "update failed"), then the cause
     * and the calling lines.
     */
    public String message(String what) {
        if (places.isEmpty()) {
            return what + ": " + cause;
        }
        List<String> callers = new ArrayList<>(places.subList(1, places.size()));
        if (callers.size() > SHOWN_CALLERS) {
            callers.subList(SHOWN_CALLERS - 1, callers.size() - 1).clear();
        }
        return places.get(0) + ": " + what + ": " + cause
                + (callers.isEmpty() ? "" : " (called from " + String.join(", ", callers) + ")");
    }

    /** As {@link #message(String)}, with a sentence of advice after it. The cause may have its own full stop. */
    public String message(String what, String advice) {
        return Wording.sentence(message(what)) + " " + advice;
    }

    private static List<StackTraceElement> frames(StackTraceElement[] stack, Predicate<StackTraceElement> wanted) {
        return Arrays.stream(stack)
                .filter(frame -> frame.getFileName() != null && frame.getLineNumber() > 0 && wanted.test(frame))
                .toList();
    }

    /**
     * Whether the stack frame belongs to a script that was compiled ahead of time, as in a built game or a unit test.
     * Such a script shares the engine's class loader, so the loader's name does not identify it.
     */
    private static boolean isCompiledAhead(StackTraceElement frame) {
        try {
            return ShippedClasses.NAMES.contains(frame.getClassName())
                    || !frame.getClassName().startsWith("dev.molt.internal.")
                            && ScriptOrigin.owns(
                                    Class.forName(frame.getClassName(), false, Failure.class.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError generated) {
            return false;
        }
    }

    private static boolean isWrapper(Throwable thrown) {
        return thrown instanceof ExceptionInInitializerError
                || thrown instanceof InvocationTargetException
                || thrown instanceof NoClassDefFoundError && thrown.getCause() instanceof ExceptionInInitializerError;
    }

    private static String describe(Throwable thrown) {
        String message;
        try {
            message = thrown.getMessage();
        } catch (RuntimeException | StackOverflowError broken) {
            message = null;
        }
        if (message == null) {
            return thrown.getClass().getSimpleName();
        }
        if (message.length() > LONGEST_CAUSE) {
            message = message.substring(0, LONGEST_CAUSE) + "...";
        }
        boolean ours = thrown.getClass().getName().startsWith("dev.molt.internal.");
        // Drop the final full stop, as the caller continues the sentence.
        return ours ? message.replaceFirst("\\.$", "") : thrown.getClass().getSimpleName() + ": " + message;
    }
}
