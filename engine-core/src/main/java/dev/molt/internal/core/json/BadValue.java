package dev.molt.internal.core.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;

/** A JSON value that does not fit where it stands. It gathers its path as it travels up. */
public class BadValue extends MoltException {
    private static final long serialVersionUID = 1;

    private JsonPointer pointer = JsonPointer.empty();

    public BadValue(String cause) {
        super(cause);
    }

    public static BadValue expected(String what, JsonNode found) {
        return new BadValue("expected " + what + ", but found " + Wording.shorten(Json.line(found)) + ".");
    }

    /** Prepends a key to the JSON path of the bad value, as the exception passes up through the enclosing object. */
    public BadValue under(String key) {
        pointer = JsonPointer.empty().appendProperty(key).append(pointer);
        return this;
    }

    public BadValue under(int index) {
        return under(String.valueOf(index));
    }

    public JsonPointer pointer() {
        return pointer;
    }

    /** The path as commands spell it, such as {@code .keys[2]}. */
    public String path() {
        StringBuilder path = new StringBuilder();
        for (JsonPointer step = pointer; !step.matches(); step = step.tail()) {
            path.append(
                    step.mayMatchElement() ? "[" + step.getMatchingIndex() + "]" : "." + step.getMatchingProperty());
        }
        return path.toString();
    }
}
