package dev.molt.internal.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A comment in a JSON file.
 *
 * @param text the comment, including its delimiters
 * @param place the path of the object member or array item that the comment belongs to
 * @param closes whether the comment stands at the end of the object or array at {@code place}, just before the closing
 *     bracket
 */
public record Comment(String text, JsonPointer place, boolean closes) {
    /**
     * Finds comments, which Jackson's parser does not report. It matches strings too, so that the slashes in {@code
     * "http://x"} are not taken for a comment.
     */
    private static final Pattern STRING_OR_COMMENT = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|((?://|#)[^\\r\\n]*+|/\\*(?s:.*?)\\*/)");

    /**
     * The file's comments, in order. A comment at the end of a line belongs to the value before it, and any other to
     * the value after it.
     */
    public static List<Comment> allIn(JsonFile file) {
        String text = file.text();
        List<MatchResult> found = text.indexOf('/') < 0 && text.indexOf('#') < 0
                ? List.of()
                : STRING_OR_COMMENT
                        .matcher(text)
                        .results()
                        .filter(match -> match.start(1) >= 0)
                        .toList();
        List<Comment> comments = new ArrayList<>();
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            JsonPointer previous = JsonPointer.empty();
            int previousStart = -1;
            while (comments.size() < found.size()) {
                JsonToken token = parser.nextToken();
                int start = token == null
                        ? text.length()
                        : (int) parser.currentTokenLocation().getCharOffset();
                JsonPointer next = parser.getParsingContext().pathAsPointer();
                boolean closes = token == null || token.isStructEnd();
                while (comments.size() < found.size()
                        && found.get(comments.size()).start() < start) {
                    MatchResult match = found.get(comments.size());
                    boolean endsALine = previousStart >= 0
                            && !hasBreak(text, previousStart, match.start())
                            && hasBreak(text, match.end(), start);
                    comments.add(new Comment(
                            match.group().strip().replace("\r", ""),
                            endsALine ? previous : next,
                            closes && !endsALine));
                }
                previous = next;
                previousStart = start;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return comments;
    }

    private static boolean hasBreak(String text, int from, int to) {
        return text.substring(from, to).indexOf('\n') >= 0;
    }
}
