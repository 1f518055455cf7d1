package dev.molt.internal.core.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Reads single JSON values as Java types. Only lossless conversions are allowed: 3.0 is an int, and 2.5 is not. */
public final class Scalars {
    /** Above this, a double cannot represent every whole number, so the value may already have been rounded. */
    private static final double EXACT_DOUBLES = 0x1p53;

    private Scalars() {}

    public static long whole(JsonNode json, long min, long max) {
        boolean exact = json.isIntegralNumber()
                ? json.canConvertToLong()
                : json.isNumber() && json.doubleValue() % 1 == 0 && Math.abs(json.doubleValue()) < EXACT_DOUBLES;
        if (!exact || json.longValue() < min || json.longValue() > max) {
            boolean sayRange = json.isNumber() && json.doubleValue() % 1 == 0;
            throw BadValue.expected("a whole number" + (sayRange ? " from " + min + " to " + max : ""), json);
        }
        return json.longValue();
    }

    public static int integer(JsonNode json) {
        return (int) whole(json, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Reads a double. It also accepts strings such as "NaN" and "-Infinity", as JSON has no numbers for those. */
    public static double decimal(JsonNode json) {
        if (json.isNumber()) {
            return json.doubleValue();
        }
        if (json.isTextual() && json.textValue().matches("NaN|[-+]?Infinity")) {
            return Double.parseDouble(json.textValue());
        }
        throw BadValue.expected("a number", json);
    }

    public static float single(JsonNode json) {
        double value = decimal(json);
        if (Float.isInfinite((float) value) && Double.isFinite(value)) {
            throw BadValue.expected("a number that fits a float (up to 3.4e38)", json);
        }
        return (float) value;
    }

    public static boolean truth(JsonNode json) {
        if (!json.isBoolean()) {
            throw BadValue.expected("true or false", json);
        }
        return json.booleanValue();
    }

    public static String text(JsonNode json) {
        if (!json.isTextual()) {
            throw BadValue.expected("text in quotes", json);
        }
        return json.textValue();
    }

    public static ArrayNode array(JsonNode json) {
        if (json instanceof ArrayNode array) {
            return array;
        }
        throw BadValue.expected("a list in [ ]", json);
    }

    public static ObjectNode object(JsonNode json) {
        if (json instanceof ObjectNode object) {
            return object;
        }
        throw BadValue.expected("an object in { }", json);
    }
}
