package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads custom properties into the form that {@link CustomProperties} describes. */
final class PropertyReader {
    /**
     * A temporary key for a value's class name. {@link #withDefaults} removes it once it has filled in the unset
     * members.
     */
    private static final String CLASS = "@class";

    private final CustomTypes types;
    private final Map<String, ObjectNode> defaults = new HashMap<>();

    PropertyReader(CustomTypes types) {
        this.types = types;
    }

    /** The properties that are set on the object, tile or layer itself. */
    ObjectNode own(Node owner) {
        ObjectNode values = Json.object();
        owner.children("properties").forEach(property -> put(values, property.text("name", ""), value(property)));
        return values;
    }

    /**
     * Merges the custom properties of an object or tile whose Tiled class is {@code className}. A value in a later
     * source overrides one in an earlier source. The class's defaults fill in what no source sets.
     */
    JsonNode combine(String className, List<ObjectNode> sources) {
        JsonNode merged = Json.object().put(CLASS, className);
        for (ObjectNode source : sources) {
            merged = merge(merged, source);
        }
        return withDefaults(merged, new HashSet<>());
    }

    /**
     * Fills in the unset members from the class's defaults. {@code enclosing} holds the classes being filled in, which
     * stops the recursion for a class that contains itself.
     */
    private JsonNode withDefaults(JsonNode value, Set<String> enclosing) {
        if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream()
                            .map(item -> withDefaults(item, enclosing))
                            .toList());
        } else if (!CustomProperties.hasMembers(value)) {
            return value;
        }
        String className = value.path(CLASS).asText("");
        boolean isOutermost = enclosing.add(className);
        ObjectNode complete = Json.object();
        (isOutermost ? merge(defaults.computeIfAbsent(className, this::readDefaults), value) : value)
                .forEachEntry((key, member) -> complete.set(key, withDefaults(member, enclosing)));
        if (isOutermost) {
            enclosing.remove(className);
        }
        return complete.without(CLASS);
    }

    /**
     * Reads a class's default values. An empty file or object property is left out, so that it does not overwrite the
     * prefab's value.
     */
    private ObjectNode readDefaults(String className) {
        ObjectNode values = Json.object();
        for (Node member : types.members(className)) {
            JsonNode value = value(member);
            boolean isEmptyFile =
                    member.text("type", "").equals("file") && value.asText().isEmpty();
            if (!value.isNull() && !isEmptyFile) {
                put(values, member.text("name", ""), value);
            }
        }
        return values;
    }

    /**
     * Returns {@code base} with the overrides applied, and modifies neither. Class-valued properties are merged member
     * by member, because Tiled saves only those members that were set.
     */
    private static JsonNode merge(JsonNode base, JsonNode overrides) {
        if (!CustomProperties.hasMembers(base) || !CustomProperties.hasMembers(overrides)) {
            return overrides;
        }
        ObjectNode merged = base.deepCopy();
        overrides.forEachEntry((key, value) -> merged.set(key, merge(base.path(key), value)));
        return merged;
    }

    private static void put(ObjectNode values, String name, JsonNode value) {
        if (!value.isMissingNode()) {
            values.set(name, value);
        }
    }

    private JsonNode value(Node property) {
        return value(property, "value", property);
    }

    /**
     * Reads the member {@code key} of {@code holder} as the type that {@code declaration} gives. An unset colour gives
     * a {@code MissingNode}.
     */
    private JsonNode value(Node holder, String key, Node declaration) {
        String text = holder.text(key, "");
        String type = declaration.text("type", "string");
        // Maps and project files spell this key differently.
        String customType = declaration.text("propertytype", declaration.text("propertyType", ""));
        boolean isXml = holder.file() == null;
        return switch (type) {
            case "string" -> TextNode.valueOf(text);
            case "int" ->
                integer(text.isEmpty() ? 0 : (int) holder.whole(key, Integer.MIN_VALUE, Integer.MAX_VALUE), customType);
            case "float" -> DoubleNode.valueOf(text.isEmpty() ? 0 : holder.decimal(key));
            case "bool" -> BooleanNode.valueOf(!text.isEmpty() && holder.flag(key, false));
            case "color" -> text.isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(holder.color(key, ""));
            case "file" -> TextNode.valueOf(text.isEmpty() ? "" : file(holder, key));
            case "object" ->
                text.isEmpty() || holder.count(key, 0) == 0
                        ? NullNode.getInstance()
                        : CustomProperties.reference(holder.count(key, 0));
            case "class" -> (isXml ? own(holder) : members(holder.child(key), customType)).put(CLASS, customType);
            case "list" ->
                Json.array()
                        .addAll(holder.children(isXml ? "items" : key).stream()
                                .map(this::value)
                                .map(item -> item.isMissingNode() ? NullNode.getInstance() : item)
                                .toList());
            default ->
                throw holder.refusal(
                        "the property type '" + Wording.shorten(type) + "' is not supported. Choose another in Tiled.");
        };
    }

    private JsonNode integer(int number, String enumName) {
        return types.enumText(enumName, number)
                .map(text -> CustomProperties.numberedEnum(number, text))
                .orElse(IntNode.valueOf(number));
    }

    /**
     * Returns a file property as a name in assets/. A path that leads outside assets/ is returned as Tiled saved it.
     * That is no error, as the map itself does not need the file.
     */
    private static String file(Node holder, String key) {
        try {
            return MapFiles.resolve(holder.asset(), holder.text(key, ""));
        } catch (MoltException outside) {
            return holder.text(key, "");
        }
    }

    /**
     * Reads the members of a class-valued property in a JSON map. The map does not store their types, so those come
     * from the {@code .tiled-project} file.
     */
    private ObjectNode members(Node value, String className) {
        Map<String, Node> declared = new HashMap<>();
        types.members(className).forEach(member -> declared.put(member.text("name", ""), member));
        ObjectNode members = Json.object();
        value.json().forEachEntry((key, member) -> {
            Node declaration = declared.get(key);
            // A member's type may have been changed in the project since the map was saved.
            boolean fits = declaration != null
                    && declaration.json().path("value").getNodeType() == member.getNodeType()
                    && (member.isInt() || !declaration.text("type", "").equals("int"));
            put(members, key, declaration != null && fits ? value(value, key, declaration) : untyped(value, key));
        });
        return members;
    }

    /**
     * Reads a member whose type is unknown. It is taken as it is, except that text like {@code #aarrggbb} is a colour.
     */
    private JsonNode untyped(Node holder, String key) {
        JsonNode member = holder.json().path(key);
        if (member.asText().matches("#\\p{XDigit}{8}")) {
            return TextNode.valueOf(holder.color(key, ""));
        }
        return member.isObject() ? members(holder.child(key), "") : member;
    }
}
