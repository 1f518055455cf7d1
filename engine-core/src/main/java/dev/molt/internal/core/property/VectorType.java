package dev.molt.internal.core.property;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JOML's vectors, as lists of numbers. */
final class VectorType extends ValueType {
    private static final Pattern NAMES = Pattern.compile("org\\.joml\\.Vector[234][fdiL]");

    private final Class<?> type;
    private final List<Attribute> parts = new ArrayList<>();

    VectorType(Class<?> type) {
        this.type = type;
        Map<String, Field> fields = Layout.of(type).namedFields();
        for (String axis : List.of("x", "y", "z", "w")) {
            Field field = fields.get(axis);
            if (field != null) {
                parts.add(new Attribute(field, requireNonNull(ScalarType.of(field.getType()))));
            }
        }
    }

    static boolean covers(Class<?> type) {
        return NAMES.matcher(type.getName()).matches();
    }

    /** A new vector of zeros. JOML's own constructor would set w to 1. */
    Object zero() {
        return Reflect.allocate(type);
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        ArrayNode json = Json.array();
        parts.forEach(part -> json.add(part.write(value, scope)));
        return json;
    }

    @Override
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        Object vector = Reflect.construct(type);
        for (int i = 0; i < parts.size(); i++) {
            Attribute part = parts.get(i);
            JsonNode number = json.isObject() ? json.get(part.name()) : json.get(i);
            if (number == null || json.size() != parts.size()) {
                throw BadValue.expected(
                        parts.stream().map(Attribute::name).toList().toString(), json);
            }
            Reflect.set(part.field(), vector, part.type().read(number, null, scope));
        }
        return vector;
    }
}
