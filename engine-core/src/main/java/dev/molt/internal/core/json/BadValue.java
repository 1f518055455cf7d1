package dev.molt.internal.core.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;

/** Thrown for a JSON value of the wrong type or range. Each enclosing reader adds its key to the value's path. */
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

    /** Returns the bad value's path in the syntax of commands, such as {@code .keys[2]}. */
    public String path() {
        StringBuilder path = new StringBuilder();
        for (JsonPointer step = pointer; !step.matches(); step = step.tail()) {
            path.append(
                    step.mayMatchElement() ? "[" + step.getMatchingIndex() + "]" : "." + step.getMatchingProperty());
        }
        return path.toString();
    }
}
