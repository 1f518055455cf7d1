package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.Json;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Keeps names and messages from garbling a terminal. The escapes are JSON's, so JSON stays valid. */
public final class Printable {
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069&&[^\n\t]]");

    private Printable() {}

    /** Escapes control characters, except line feeds and tabs. */
    public static String text(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match ->
                        "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0)));
    }

    /** As {@link #text}, with a space for each line feed. */
    public static String oneLine(String text) {
        return text(text).replace('\n', ' ');
    }

    /** A name as a command would take it: quoted unless it is one plain word. */
    public static String name(String name) {
        return name.matches("[^\\s\\p{Cc}\"'.\\[\\]#][^\\s\\p{Cc}\"'.\\[\\]]*")
                ? name
                : text(Json.line(TextNode.valueOf(name)));
    }
}
