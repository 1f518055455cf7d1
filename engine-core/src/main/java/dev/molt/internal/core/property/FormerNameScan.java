package dev.molt.internal.core.property;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Respelling;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds outdated names of scripts, fields and enum constants in stored JSON, and adds their current names to
 * {@code changes}.
 *
 * @param scriptToday maps a stored script name to the current one, which is the same unless the script was renamed
 */
public record FormerNameScan(Respelling changes, UnaryOperator<String> scriptToday) {
    /**
     * Notes a change of the JSON object's {@code "script"} value if that script has been renamed. The object is a
     * stored component, or a reference to one.
     */
    public void inScriptName(JsonNode json, JsonPointer at) {
        String stored = json.path("script").asText();
        String today = scriptToday.apply(stored);
        if (!today.equals(stored)) {
            changes.text(at.appendProperty("script"), today);
        }
    }

    public void inFields(Function<String, @Nullable Attribute> fields, JsonNode json, JsonPointer at) {
        json.forEachEntry((key, value) -> {
            Attribute field = fields.apply(key);
            if (field != null) {
                changes.key(json, at, key, field.name());
                inValue(field.type(), value, at.appendProperty(key));
            }
        });
    }

    private void inValue(ValueType type, JsonNode json, JsonPointer at) {
        if (type instanceof ObjectType object) {
            inFields(object::part, json, at);
        } else if (type instanceof ReferenceType) {
            inScriptName(json, at);
        } else if (type instanceof EnumType constants) {
            constants.renamed(json.asText()).ifPresent(today -> changes.text(at, today));
        } else if (type instanceof ArrayType array) {
            inItems(array.item, json, at);
        } else if (type instanceof CollectionType collection) {
            inItems(collection.item, json, at);
        } else if (type instanceof MapType map) {
            inEntries(map, json, at);
        }
    }

    private void inItems(ValueType item, JsonNode json, JsonPointer at) {
        for (int i = 0; i < json.size(); i++) {
            inValue(item, json.path(i), at.appendIndex(i));
        }
    }

    /** A map is stored as a list of pairs, or as an object. */
    private void inEntries(MapType map, JsonNode json, JsonPointer at) {
        for (int i = 0; json.isArray() && i < json.size(); i++) {
            inValue(map.key, json.get(i).path(0), at.appendIndex(i).appendIndex(0));
            inValue(map.item, json.get(i).path(1), at.appendIndex(i).appendIndex(1));
        }
        json.forEachEntry((key, value) -> {
            if (map.key instanceof EnumType constants) {
                constants.renamed(key).ifPresent(today -> changes.key(json, at, key, today));
            }
            inValue(map.item, value, at.appendProperty(key));
        });
    }
}
