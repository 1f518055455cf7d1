package dev.molt.internal.reload.source;

import dev.molt.internal.core.project.Hashes;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One source file, read once.
 *
 * @param path relative to the project, with slashes
 * @param problems what reading found; with an error among them, the text is empty
 */
public record SourceFile(String path, String hash, String text, List<Diagnostic> problems) {
    public static final long MAX_BYTES = 8L << 20;

    private static final Pattern LONE_RETURN = Pattern.compile("\\r(?!\\n)");

    /** Decodes as UTF-8, whatever the locale, and drops a byte-order mark. UTF-16 is taken where a mark says so. */
    public static SourceFile of(String path, byte[] content) {
        boolean wide = content.length >= 2
                && (content[0] == (byte) 0xFF && content[1] == (byte) 0xFE
                        || content[0] == (byte) 0xFE && content[1] == (byte) 0xFF);
        String decoded = new String(content, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        boolean broken = !wide
                && decoded.indexOf('\uFFFD') >= 0
                && !Arrays.equals(decoded.getBytes(StandardCharsets.UTF_8), content);
        // Windows-1252 is the likeliest other encoding, and unlike a replacement character it keeps names legal.
        String text = broken
                ? new String(content, Charset.forName("windows-1252")).replaceFirst("^\u00EF\u00BB\u00BF", "")
                : decoded;
        // JDT does not take a lone carriage return as a line end in a text block.
        text = LONE_RETURN.matcher(text).replaceAll("\n");
        SourceFile file = new SourceFile(
                path, Hashes.of(content), text.startsWith("\uFEFF") ? text.substring(1) : text, List.of());
        if (!broken && !wide) {
            return file;
        }
        String reading = wide ? "UTF-16" : "Windows-1252";
        Diagnostic warning = file.at(
                Math.max(0, decoded.indexOf('\uFFFD')),
                false,
                "this file is not UTF-8, and was read as " + reading + ". Save it as UTF-8.");
        return new SourceFile(path, file.hash, file.text, List.of(warning));
    }

    /** A file that cannot be taken. */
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
