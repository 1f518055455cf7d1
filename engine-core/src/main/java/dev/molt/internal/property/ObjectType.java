package dev.molt.internal.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.json.BadValue;
import dev.molt.internal.json.Json;
import dev.molt.internal.json.Scalars;
import dev.molt.internal.report.Wording;
import dev.molt.internal.script.Reflect;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A script's record or plain class, by value. JSON never chooses the class. */
final class ObjectType extends ValueType {
    private final Class<?> type;
    private final Supplier<Map<String, Attribute>> describe;
    private volatile @Nullable Map<String, Attribute> parts;

    /** The parts are described at first use, because a class may hold itself. */
    ObjectType(Class<?> type, Supplier<Map<String, Attribute>> describe) {
        this.type = type;
        this.describe = describe;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return scope.nested(() -> {
            ObjectNode json = Json.object();
            parts().values().forEach(part -> json.set(part.name(), part.write(value, scope)));
            return json;
        });
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        Object base = scope.checksOnly() || type.isRecord() ? current : copyOrCreate(current);
        Map<Field, @Nullable Object> values = new HashMap<>();
        for (Map.Entry<String, JsonNode> member : Scalars.object(json).properties()) {
            String name = member.getKey();
            Attribute part = part(name);
            if (part == null) {
                scope.unknownKey(new BadValue(type.getSimpleName() + " has no property '" + name + "'."
                                + Wording.suggest(name, parts().keySet()))
                        .under(name));
                continue;
            }
            try {
                Object before = base == null ? null : Reflect.get(part.field(), base);
                values.put(part.field(), part.type().read(member.getValue(), before, scope));
            } catch (BadValue problem) {
                throw problem.under(name);
            }
        }
        if (scope.checksOnly()) {
            return null;
        }
        if (type.isRecord()) {
            return Records.make(type, base, values);
        }
        values.forEach((field, value) -> Reflect.set(field, base, value));
        return base;
    }

    private Object copyOrCreate(@Nullable Object current) {
        if (current == null) {
            return Reflect.canConstruct(type) ? Reflect.construct(type) : Reflect.allocate(type);
        }
        Object copy = Reflect.allocate(current.getClass());
        Layout.of(current.getClass())
                .instanceFields()
                .forEach(field -> Reflect.set(field, copy, Reflect.get(field, current)));
        return copy;
    }

    private @Nullable Attribute part(String name) {
        Attribute current = parts().get(name);
        return current != null
                ? current
                : parts().values().stream()
                        .filter(part -> Layout.formerNames(part.field()).contains(name))
                        .findFirst()
                        .orElse(null);
    }

    private Map<String, Attribute> parts() {
        Map<String, Attribute> known = parts;
        if (known == null) {
            known = describe.get();
            parts = known;
        }
        return known;
    }
}
