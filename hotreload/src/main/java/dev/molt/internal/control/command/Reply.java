package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.control.document.TypedRefusal;
import dev.molt.internal.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command's answer, as JSON for programs and as text for people. {@code reason} lets a window react to a particular
 * error. It is null unless the command threw a {@link TypedRefusal}.
 */
public record Reply(
        int exitCode, JsonNode result, String text, boolean endsEngine, TypedRefusal.@Nullable RefusalReason reason) {
    public Reply(int exitCode, JsonNode result, String text, boolean endsEngine) {
        this(exitCode, result, text, endsEngine, null);
    }

    public static Reply of(JsonNode result, String text) {
        return new Reply(0, result, text, false);
    }

    /** Returns a successful reply whose JSON result is just its text. */
    public static Reply done(String text) {
        return of(TextNode.valueOf(text), text);
    }

    public static Reply lines(JsonNode result, List<String> lines, String ifNone) {
        return of(result, lines.isEmpty() ? ifNone : String.join("\n", lines));
    }

    public static Reply failure(String error) {
        return new Reply(1, NullNode.getInstance(), error, false);
    }

    static Reply refused(MoltException refusal) {
        return new Reply(
                refusal instanceof UsageError ? 2 : 1,
                NullNode.getInstance(),
                refusal.getMessage(),
                false,
                refusal instanceof TypedRefusal typed ? typed.reason() : null);
    }

    public static Reply misuse(String error) {
        return new Reply(2, NullNode.getInstance(), error, false);
    }

    public boolean ok() {
        return exitCode == 0;
    }

    /** One line of JSON, or text that is safe for a terminal. */
    public String render(boolean json) {
        if (!json) {
            return Printable.text(ok() ? text : "error: " + text);
        }
        ObjectNode reply = Json.object().put("ok", ok());
        return Printable.text(Json.line(ok() ? reply.set("result", result) : reply.put("error", text)));
    }
}
