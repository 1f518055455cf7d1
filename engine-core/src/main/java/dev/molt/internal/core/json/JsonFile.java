package dev.molt.internal.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.text.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A JSON file that was read whole, and can say on which line any of its values stands. */
public final class JsonFile {
    public static final long MAX_BYTES = 256L << 20;

    private final String name;
    private final String text;
    private final JsonNode root;
    private @Nullable Map<String, Integer> lines;

    /** Parses the content; {@code name} is what messages call the file. */
    public JsonFile(String name, byte[] content) {
        this.name = name;
        this.text = Utf8.decode(name, content);
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            try {
                root = Json.readWhole(parser);
            } catch (JsonProcessingException e) {
                throw new MoltException(name + ":" + parser.currentLocation().getLineNr() + ": " + explain(e), e);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the file's bytes. Throws if the file cannot be read, or is larger than {@link #MAX_BYTES}. */
    public static byte[] content(String name, Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new MoltException(name + " is over 256 MiB, which is the limit. Split it into smaller files.");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new MoltException(name + " cannot be read: " + e, e);
        }
    }

    /**
     * Whether any key or string value in the file passes the test. For {@code "name": "Door"}, the test is called with
     * ("name", "name") and then with ("name", "Door"). For a string in an array, its first argument is empty. The file
     * is streamed, so its size costs no memory.
     */
    public static boolean anyText(Path file, BiPredicate<String, String> test) throws IOException {
        try (InputStream content = Files.newInputStream(file);
                JsonParser parser = Json.FACTORY.createParser(content)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if ((token == JsonToken.FIELD_NAME || token == JsonToken.VALUE_STRING)
                        && test.test(Objects.requireNonNullElse(parser.currentName(), ""), parser.getText())) {
                    return true;
                }
            }
            return false;
        }
    }

    public String text() {
        return text;
    }

    public String name() {
        return name;
    }

    public JsonNode root() {
        return root;
    }

    public MoltException refusal(BadValue problem) {
        return new MoltException(describe(problem), problem);
    }

    /** Returns the problem's message, prefixed with the file, the line and the JSON path. */
    public String describe(BadValue problem) {
        if (lines == null) {
            lines = indexLines();
        }
        JsonPointer at = problem.pointer();
        while (!at.matches() && !lines.containsKey(at.toString())) {
            at = at.head();
        }
        String path = problem.path().replaceFirst("^\\.", "");
        return name + ":" + lines.getOrDefault(at.toString(), 1) + ": " + (path.isEmpty() ? "" : path + ": ")
                + problem.getMessage();
    }

    /** Maps each JSON pointer to its line. This parses the file again, so it is done only when there is a problem. */
    private Map<String, Integer> indexLines() {
        Map<String, Integer> index = new HashMap<>();
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            while (parser.nextToken() != null) {
                index.putIfAbsent(
                        parser.getParsingContext().pathAsPointer().toString(),
                        parser.currentTokenLocation().getLineNr());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return index;
    }

    private static String explain(JsonProcessingException e) {
        String cause = e.getOriginalMessage()
                .replaceAll("\\[Source: [^;]*; line: (\\d+)[^]]*]", "line $1")
                .replaceAll("(?s)(: enable `| \\(for root starting).*", "");
        return cause + ". Correct the JSON there.";
    }
}
