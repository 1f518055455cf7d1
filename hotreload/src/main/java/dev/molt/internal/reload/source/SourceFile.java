package dev.molt.internal.reload.source;

import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.text.Utf8;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One source file, read once.
 *
 * @param path relative to the project, with slashes
 * @param problems why the file cannot be read, in which case the text is empty
 */
public record SourceFile(String path, String hash, String text, List<Diagnostic> problems) {
    public static final long MAX_BYTES = 8L << 20;

    private static final Pattern LONE_RETURN = Pattern.compile("\\r(?!\\n)");

    /**
     * Decodes a file's content. If it is not valid UTF-8, the result has no text, and has an error at the line of the
     * first bad byte.
     */
    public static SourceFile of(String path, byte[] content) {
        try {
            // Turn each carriage return without a line feed into a line feed, because JDT does not treat it as a line
            // end inside a text block.
            String text = LONE_RETURN.matcher(Utf8.decode(path, content)).replaceAll("\n");
            return new SourceFile(path, Hashes.of(content), text, List.of());
        } catch (Utf8.Malformed e) {
            Diagnostic error = new Diagnostic(true, path, e.line(), 1, Utf8.Malformed.REMEDY, "");
            return new SourceFile(path, Hashes.of(content), "", List.of(error));
        }
    }

    /** A placeholder for a file that cannot be read or is too large. It has no text, and the cause as its error. */
    public static SourceFile refused(String path, String cause) {
        return new SourceFile(path, Hashes.of(cause), "", List.of(new Diagnostic(true, path, 1, 1, cause, "")));
    }

    public static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public boolean isRefused() {
        return problems.stream().anyMatch(Diagnostic::isError);
    }

    /** A message about the character at that offset. */
    public Diagnostic at(int offset, boolean isError, String message) {
        int at = Math.max(0, Math.min(offset, text.length()));
        int line = 1;
        int start = 0;
        for (int i = 0; i < at; i++) {
            if (text.charAt(i) == '\n' || text.charAt(i) == '\r' && !text.startsWith("\n", i + 1)) {
                line++;
                start = i + 1;
            }
        }
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return new Diagnostic(isError, path, line, at - start + 1, message, text.substring(start, end));
    }

    public Diagnostic atLine(int line, boolean isError, String message) {
        String shown = text.lines().skip(line - 1L).findFirst().orElse("");
        return new Diagnostic(
                isError, path, line, 1 + shown.length() - shown.stripLeading().length(), message, shown);
    }
}
