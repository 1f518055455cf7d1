package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command line, split into words. Quotes keep spaces inside a word. {@link #word} removes them; {@link #raw} does
 * not, because a path such as {@code "my door".Door.range} needs them.
 */
public final class Words {
    public static final int MAX_BYTES = 1 << 20;
    public static final String TOO_LONG =
            "This command is over 1 MiB, which is the limit. Put large data in a scene or an asset.";

    private final List<String> words;
    private final IntFunction<String> restFrom;

    private Words(List<String> words, IntFunction<String> restFrom) {
        this.words = words;
        this.restFrom = restFrom;
    }

    public static Words ofLine(String line) {
        List<String> words = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            int start = at;
            while (at < line.length() && !Character.isWhitespace(line.charAt(at))) {
                boolean opensQuote =
                        isQuote(line.charAt(at)) && (at == start || ".[".indexOf(line.charAt(at - 1)) >= 0);
                at = opensQuote ? endOfQuote(line, at) : at + 1;
            }
            if (at > start) {
                words.add(line.substring(start, at));
                starts.add(start);
            }
            at++;
        }
        return new Words(words, index -> line.substring(starts.get(index)).strip());
    }

    /** Takes words that a shell has already split. A single argument is treated as a whole line, and split here. */
    public static Words ofArguments(List<String> arguments) {
        return arguments.size() == 1
                ? ofLine(arguments.get(0))
                : new Words(arguments, index -> String.join(" ", arguments.subList(index, arguments.size())));
    }

    /** The text as one word, which {@link #unquote} turns back. It gets quotes only if it needs them. */
    static String quote(String text) {
        return text.isEmpty() || text.chars().anyMatch(c -> Character.isWhitespace(c) || isQuote((char) c))
                ? Json.line(TextNode.valueOf(text))
                : text;
    }

    /**
     * Quotes each text as {@link #quote} does. A null stands for an optional argument that was not given, and is left
     * out.
     */
    static List<String> quoteEach(@Nullable String... texts) {
        return Stream.of(texts).filter(Objects::nonNull).map(Words::quote).toList();
    }

    static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    /** The index after the closing quote, or the text's length if there is none. */
    static int endOfQuote(String text, int opening) {
        int at = opening + 1;
        while (at < text.length() && text.charAt(at) != text.charAt(opening)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at + 1, text.length());
    }

    static String unquote(String word) {
        if (word.isEmpty() || !isQuote(word.charAt(0))) {
            return word;
        }
        return Json.parse(word)
                .map(JsonNode::asText)
                .orElseThrow(() -> new MoltException(
                        "The quotes in " + Wording.shorten(word) + " are not closed, or hold a bad escape."));
    }

    public int size() {
        return words.size();
    }

    String raw(int index) {
        return words.get(index);
    }

    String word(int index) {
        return unquote(words.get(index));
    }

    /** Returns the rest of the command line as it was typed, beginning with the word at {@code index}. */
    String rest(int index) {
        return restFrom.apply(index);
    }

    boolean has(String flag) {
        return words.contains(flag);
    }

    Words without(String flag) {
        List<String> rest = words.stream().filter(word -> !word.equals(flag)).toList();
        return new Words(rest, index -> String.join(" ", rest.subList(index, rest.size())));
    }
}
