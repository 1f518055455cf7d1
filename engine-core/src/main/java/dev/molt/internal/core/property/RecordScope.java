package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Color;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Scope} for reading one saved game. If a value does not fit its type, only that value is skipped and noted,
 * and not the list or record around it. A player should not lose a whole inventory over one item that the game no
 * longer has.
 */
@NotRewound
final class RecordScope extends Scope {
    /**
     * A value that could not be read. {@code container} is the JSON object or array that held it, and the path in
     * {@code problem} is relative to that container.
     */
    record Skipped(JsonNode container, BadValue problem) {}

    final List<Skipped> skipped = new ArrayList<>();
    int unknownKeys;

    /**
     * The record classes whose missing values are being filled in. It stops the recursion for a record that has a
     * component of its own type: that component becomes null.
     */
    private final Set<Class<?>> open = new HashSet<>();

    @Override
    protected JsonNode referenceTo(Object target) {
        throw new IllegalStateException("RecordJson refuses records that hold references.");
    }

    @Override
    protected Object resolve(JsonNode reference, Class<?> type) {
        throw new IllegalStateException("RecordJson refuses records that hold references.");
    }

    @Override
    protected void unknownKey(BadValue problem) {
        unknownKeys++;
    }

    @Override
    void badMember(JsonNode object, BadValue problem) {
        skipped.add(new Skipped(object, problem));
    }

    @Override
    void badItem(JsonNode container, BadValue problem) {
        skipped.add(new Skipped(container, problem));
    }

    @Override
    void fillIn(Class<?> record, Map<String, Attribute> parts, Map<Field, @Nullable Object> values) {
        if (values.size() == parts.size()) {
            return;
        }
        Object defaults = Reflect.canConstruct(record) ? Reflect.construct(record) : null;
        boolean outermost = open.add(record);
        try {
            for (Attribute part : parts.values()) {
                if (!values.containsKey(part.field())) {
                    values.put(part.field(), defaults == null ? emptyValue(part) : Reflect.get(part.field(), defaults));
                }
            }
        } finally {
            if (outermost) {
                open.remove(record);
            }
        }
    }

    /**
     * Returns the value for a record component that has neither a saved value nor a default, such as "" or an empty
     * list. It avoids null, which the game's code is unlikely to expect.
     */
    private @Nullable Object emptyValue(Attribute part) {
        Class<?> type = part.field().getType();
        if (type == String.class) {
            return "";
        } else if (type == Color.class) {
            return Color.WHITE;
        } else if (type.isEnum()) {
            return type.getEnumConstants().length == 0 ? null : type.getEnumConstants()[0];
        } else if (type.isArray() || Containers.covers(type)) {
            return part.type().read(Json.array(), null, this);
        } else if (part.type() instanceof VectorType vector) {
            return vector.zero();
        } else if (type.isRecord() && !open.contains(type)) {
            try {
                return part.type().read(Json.object(), null, this);
            } catch (BadValue refusesEmptyParts) {
                return null;
            }
        }
        return Records.zero(type);
    }
}
