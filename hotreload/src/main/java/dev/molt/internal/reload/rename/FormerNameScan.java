package dev.molt.internal.reload.rename;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.property.ArrayType;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.CollectionType;
import dev.molt.internal.core.property.EnumType;
import dev.molt.internal.core.property.MapType;
import dev.molt.internal.core.property.ObjectType;
import dev.molt.internal.core.property.ReferenceType;
import dev.molt.internal.core.property.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds outdated names of scripts, fields and enum constants in stored JSON, and adds their current names to
 * {@code changes}.
 *
 * @param scriptToday maps a stored script name to the current one, which is the same unless the script was renamed
 * @param reused the renames whose old name now belongs to another field. For example, if {@code hp} became
 *     {@code health} and a new {@code hp} was added, a stored "hp" still means {@code health}
 */
record FormerNameScan(JsonRenames changes, UnaryOperator<String> scriptToday, List<FieldRename> reused) {
    /** A rename of a field or an enum constant, in the class with that binary name. */
    record FieldRename(String className, String from, String to) {}

    /**
     * Notes a change of the JSON object's {@code "script"} value if that script has been renamed. The object is a
     * stored component, or a reference to one.
     */
    void inScriptName(JsonNode json, JsonPointer at) {
        String stored = json.path("script").asText();
        String today = scriptToday.apply(stored);
        if (!today.equals(stored)) {
            changes.text(at.appendProperty("script"), today);
        }
    }

    void inFields(Function<String, @Nullable Attribute> fields, JsonNode json, JsonPointer at) {
        json.forEachEntry((key, value) -> {
            Attribute field = reused.stream()
                    .filter(rename -> rename.from.equals(key))
                    .flatMap(rename -> Stream.ofNullable(fields.apply(rename.to))
                            .filter(heir ->
                                    heir.field().getDeclaringClass().getName().equals(rename.className)))
                    .findFirst()
                    .orElseGet(() -> fields.apply(key));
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
            renamed(constants, json.asText()).ifPresent(today -> changes.text(at, today));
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

    private Optional<String> renamed(EnumType constants, String stored) {
        return reused.stream()
                .filter(rename -> rename.from.equals(stored) && rename.className.equals(constants.type.getName()))
                .map(FieldRename::to)
                .findFirst()
                .or(() -> constants.renamed(stored));
    }

    /**
     * Looks for outdated names in the keys and values of a stored map. Its JSON is either an object or a list of
     * {@code [key, value]} pairs.
     */
    private void inEntries(MapType map, JsonNode json, JsonPointer at) {
        for (int i = 0; json.isArray() && i < json.size(); i++) {
            inValue(map.key, json.get(i).path(0), at.appendIndex(i).appendIndex(0));
            inValue(map.item, json.get(i).path(1), at.appendIndex(i).appendIndex(1));
        }
        json.forEachEntry((key, value) -> {
            if (map.key instanceof EnumType constants) {
                renamed(constants, key).ifPresent(today -> changes.key(json, at, key, today));
            }
            inValue(map.item, value, at.appendProperty(key));
        });
    }
}
