package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Color;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.report.Wording;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One object of a Tiled file, in the shape of Tiled's JSON. Its typed getters throw with the file and line of a bad
 * value.
 *
 * @param asset the name of its file
 * @param file null for XML, where each object stores its own line number
 */
record Node(String asset, @Nullable JsonFile file, JsonNode json) {
    /** The limit on numbers in a map, which keeps sums of coordinates from overflowing. */
    private static final int LARGEST = 1 << 28;

    boolean has(String key) {
        return json.hasNonNull(key);
    }

    String text(String key, String otherwise) {
        return has(key) ? json.get(key).asText() : otherwise;
    }

    /** Returns an object's or tile's class. Tiled 1.9 stores it as "class", and all other versions as "type". */
    String type() {
        return text("type", "").isEmpty() ? text("class", "") : text("type", "");
    }

    boolean flag(String key, boolean otherwise) {
        return switch (text(key, String.valueOf(otherwise))) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw wrong(key, "true or false");
        };
    }

    float number(String key, float otherwise) {
        double value = has(key) ? decimal(key) : otherwise;
        if (!(Math.abs(value) <= LARGEST)) {
            throw wrong(key, "a number within " + LARGEST + " of zero");
        }
        return (float) value;
    }

    double decimal(String key) {
        try {
            return Double.parseDouble(text(key, ""));
        } catch (NumberFormatException e) {
            throw wrong(key, "a number");
        }
    }

    long whole(String key, long min, long max) {
        double value = decimal(key);
        if (value != Math.rint(value) || value < (double) min || value > (double) max) {
            throw wrong(key, "a whole number from " + min + " to " + max);
        }
        return (long) value;
    }

    int atLeast(int min, String key) {
        return (int) whole(key, min, LARGEST);
    }

    int count(String key, int otherwise) {
        return has(key) ? atLeast(0, key) : otherwise;
    }

    int integer(String key) {
        return has(key) ? atLeast(-LARGEST, key) : 0;
    }

    /**
     * Returns the text under the key, or the first choice if there is none. Throws if it is not one of the choices.
     * {@code what} names the setting in that error.
     */
    String choice(String key, String what, String... choices) {
        String value = text(key, "");
        if (!value.isEmpty() && !List.of(choices).contains(value)) {
            throw refusal("the " + what + " '" + Wording.shorten(value) + "' is not supported. In Tiled, choose "
                    + String.join(" or ", choices) + ".");
        }
        return value.isEmpty() ? choices[0] : value;
    }

    /** Returns the color as {@code #rrggbb} or {@code #rrggbbaa}. Tiled stores the alpha first, and Molt last. */
    String color(String key, String otherwise) {
        String digits = text(key, otherwise).replace("#", "");
        if (!digits.matches("(\\p{XDigit}{2}){3,4}")) {
            throw wrong(key, "a colour");
        }
        return "#" + (digits.length() == 6 ? digits : digits.substring(2) + digits.substring(0, 2));
    }

    /** Resolves the relative path under that key to a name in assets/. */
    String path(String key) {
        try {
            return MapFiles.resolve(asset, text(key, ""));
        } catch (MoltException outside) {
            throw refusal(outside.getMessage());
        }
    }

    /** Returns the image of this image layer, tile set or tile, or null if it has none. */
    @Nullable
    MapImage image() {
        if (has(XmlTree.EMBEDDED_IMAGE) || text("image", "").startsWith("data:")) {
            throw refusal("an embedded image is not supported. Save it as a file in assets/.");
        }
        Color transparent = text("transparentcolor", "").isEmpty() ? null : Color.hex(color("transparentcolor", ""));
        return text("image", "").isEmpty() ? null : new MapImage(path("image"), transparent);
    }

    /**
     * Returns this node, or throws if its "type" is not {@code kind}, such as "map". Old JSON files have no "type", and
     * pass.
     */
    Node requireKind(String kind) {
        if (!json.isObject() || !text("type", kind).equals(kind)) {
            throw refusal("this is not a " + kind + " from Tiled. Check the file's name.");
        }
        return this;
    }

    Node child(String key) {
        return new Node(asset, file, json.path(key));
    }

    List<Node> children(String key) {
        if (has(key) && !json.get(key).isArray()) {
            throw wrong(key, "a list");
        }
        return json.path(key)
                .valueStream()
                .map(item -> new Node(asset, file, item))
                .toList();
    }

    /** Returns the message {@code sentence}, prefixed with the file and line of this object. */
    String located(String sentence) {
        return String.valueOf(refusal(sentence).getMessage());
    }

    MoltException refusal(String cause) {
        if (file == null) {
            return new MoltException(
                    "assets/" + asset + ":" + json.path(XmlTree.LINE).asInt(1) + ": " + cause);
        }
        BadValue problem = new BadValue(cause);
        locate(file.root(), problem);
        return file.refusal(problem);
    }

    private MoltException wrong(String key, String expected) {
        String found = has(key) ? "is " + Wording.shorten(Json.line(json.get(key))) : "is missing";
        return refusal("'" + key + "' " + found + ", but must be " + expected + ". Save the file again in Tiled.");
    }

    /**
     * Searches {@code tree} for this node's JSON, and returns whether it was found. If so, it adds the JSON path to
     * {@code problem}, so that the error message can say where the object is.
     */
    @SuppressWarnings("ReferenceEquality")
    private boolean locate(JsonNode tree, BadValue problem) {
        for (Map.Entry<String, JsonNode> member : tree.properties()) {
            if (locate(member.getValue(), problem)) {
                problem.under(member.getKey());
                return true;
            }
        }
        for (int i = 0; tree.isArray() && i < tree.size(); i++) {
            if (locate(tree.get(i), problem)) {
                problem.under(i);
                return true;
            }
        }
        return tree == json;
    }
}
