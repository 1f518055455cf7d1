package dev.molt.internal.core.script;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A throwable's whole stack as Java prints it, with its causes and the frames of libraries. */
public final class StackText {
    /** These limits only stop a message that holds a whole file. The JVM itself keeps 1,024 frames of a stack. */
    private static final int LONGEST_LINE = 1_000;

    private static final int MOST_LINES = 5_000;

    /** A class's name, and a message of one line without its last full stop. */
    private static final Pattern HEADING = Pattern.compile("\\S+: (.+?)\\.?\n(?=\tat )");

    private StackText() {}

    public static String of(Throwable thrown) {
        return linesOf(thrown)
                .limit(MOST_LINES)
                .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
                // The JDK puts the name of a class loader before its frames, which a plain JVM's game does not have.
                .map(line -> line.replace("at " + ScriptOrigin.NAME + "//", "at "))
                .collect(Collectors.joining("\n"));
    }

    /** As {@link #of}, to stand under a summary. It leaves out its first line if the summary already has that line's message. */
    public static String under(String summary, Throwable thrown) {
        String stack = of(thrown);
        Matcher heading = HEADING.matcher(stack);
        return heading.lookingAt() && summary.contains(heading.group(1)) ? stack.substring(heading.end()) : stack;
    }

    private static Stream<String> linesOf(Throwable thrown) {
        try {
            StringWriter text = new StringWriter();
            thrown.printStackTrace(new PrintWriter(text));
            return text.toString().lines();
        } catch (RuntimeException | Error broken) {
            // A script's exception may fail in its own getMessage, and its frames are still worth having.
            return Stream.concat(
                    Stream.of(thrown.getClass().getName()),
                    Arrays.stream(thrown.getStackTrace()).map(frame -> "\tat " + frame));
        }
    }
}
