package dev.molt.internal.core.script;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A throwable's stack as Java prints it, with its causes and the frames of libraries. It ends at the outermost script,
 * as the frames below that only show how the engine came to call it.
 */
public final class StackText {
    /**
     * Longer lines of a stack trace are cut, as are traces of more than {@link #MOST_LINES} lines. Both limits are
     * meant only for extreme cases, such as a message that holds a whole file.
     */
    private static final int LONGEST_LINE = 1_000;

    private static final int MOST_LINES = 5_000;

    /**
     * Matches the first line of a stack trace, {@code Type: message}. Group 1 is the message without its final full
     * stop.
     */
    private static final Pattern HEADING = Pattern.compile("\\S+: (.+?)\\.?\n(?=\tat )");

    private StackText() {}

    public static String of(Throwable thrown) {
        return withoutEngineCalls(linesOf(thrown).toList(), thrown.getStackTrace())
                .limit(MOST_LINES)
                .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
                // Remove the prefix "script//" that the JDK prints for the class loader, so the trace looks like a
                // plain program's.
                .map(line -> line.replace("at " + ScriptOrigin.NAME + "//", "at "))
                .collect(Collectors.joining("\n"));
    }

    /**
     * As {@link #of}, for printing below a summary. The trace's first line is left out if the summary already has its
     * message.
     */
    public static String under(String summary, Throwable thrown) {
        String stack = of(thrown);
        Matcher heading = HEADING.matcher(stack);
        return heading.lookingAt() && summary.contains(heading.group(1)) ? stack.substring(heading.end()) : stack;
    }

    private static Stream<String> withoutEngineCalls(List<String> lines, StackTraceElement[] stack) {
        List<StackTraceElement> ofScripts = Failure.scriptFramesIn(stack);
        if (ofScripts.isEmpty()) {
            return lines.stream();
        }
        int outermost = Arrays.asList(stack).lastIndexOf(ofScripts.get(ofScripts.size() - 1));
        List<String> below = Arrays.stream(stack, outermost + 1, stack.length)
                .map(frame -> "\tat " + frame)
                .toList();
        int start = Collections.indexOfSubList(lines, below);
        return start < 0
                ? lines.stream()
                : Stream.concat(lines.stream().limit(start), lines.stream().skip(start + below.size()));
    }

    private static Stream<String> linesOf(Throwable thrown) {
        try {
            StringWriter text = new StringWriter();
            thrown.printStackTrace(new PrintWriter(text));
            return text.toString().lines();
        } catch (RuntimeException | Error broken) {
            // Printing failed, as it may if a script's exception overrides getMessage. Show the class and the frames
            // anyway.
            return Stream.concat(
                    Stream.of(thrown.getClass().getName()),
                    Arrays.stream(thrown.getStackTrace()).map(frame -> "\tat " + frame));
        }
    }
}
