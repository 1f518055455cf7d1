package dev.molt.internal.tools.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Merges two resources of the same name from different jars into one, for the game's single jar. This is needed for
 * files of which a library reads every copy on the class path, such as those in {@code META-INF/services}.
 */
final class JoinedResources {
    private static final Pattern LINES =
            Pattern.compile("META-INF/(services/.+|spring\\.(handlers|schemas|tooling)|spring/.+\\.imports)");
    private static final Pattern LISTS_BY_KEY = Pattern.compile("META-INF/spring(/aot)?\\.factories");
    private static final Pattern HOCON = Pattern.compile("(reference|application)\\.conf");
    private static final Pattern OTHERS = Pattern.compile(
            "(reference|application)\\.json|reference\\.properties|.*/Log4j2Plugins\\.dat|.*\\.ExtensionModule");

    private JoinedResources() {}

    /** Whether a well-known library reads every file of that name. */
    static boolean isReadTogether(String name) {
        return Stream.of(LINES, LISTS_BY_KEY, HOCON, OTHERS)
                .anyMatch(kind -> kind.matcher(name).matches());
    }

    /**
     * Returns the merged content of two files of that name, or empty if such files cannot be merged. Text is handled as
     * ISO 8859-1, which keeps every byte as it is.
     */
    static Optional<byte[]> join(String name, byte[] firstContent, byte[] secondContent) {
        String first = new String(firstContent, ISO_8859_1);
        String second = new String(secondContent, ISO_8859_1);
        String joined;
        if (OTHERS.matcher(name).matches()) {
            return Optional.empty();
        } else if (LINES.matcher(name).matches()) {
            joined = first + "\n" + second;
        } else if (LISTS_BY_KEY.matcher(name).matches()) {
            joined = joinByKey(first, second);
        } else if (HOCON.matcher(name).matches() && !isInBraces(first) && !isInBraces(second)) {
            // For a key in two HOCON files on a class path, the first jar's value wins. Within one file the last value
            // wins, so the first jar's text must go last.
            joined = second + "\n" + first;
        } else {
            return Optional.empty();
        }
        return Optional.of(joined.getBytes(ISO_8859_1));
    }

    private static boolean isInBraces(String hocon) {
        return hocon.replaceAll("(?m)^\\s*(#|//).*", "").stripLeading().startsWith("{");
    }

    private static String joinByKey(String first, String second) {
        try {
            Properties all = new Properties();
            for (String text : List.of(first, second)) {
                Properties one = new Properties();
                one.load(new StringReader(text));
                one.forEach((key, list) -> all.merge(key, list, (earlier, later) -> earlier + "," + later));
            }
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            all.store(out, null);
            // Drop the comment that Properties.store writes. It holds the date, which would make each build differ.
            return out.toString(ISO_8859_1)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .sorted()
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
