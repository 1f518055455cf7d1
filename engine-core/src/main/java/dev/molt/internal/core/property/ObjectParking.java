package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Handles the parked values for the objects of one class. A stored value that fits none of the class's fields is kept
 * as JSON, and is put into a field once the class has a fitting one.
 */
public final class ObjectParking {
    private static final ClassValue<ObjectParking> BY_CLASS = new ClassValue<>() {
        @Override
        protected ObjectParking computeValue(Class<?> type) {
            return new ObjectParking(TypeRules.of(type) instanceof ObjectType stored ? stored : null);
        }
    };

    /** How scenes store this class's objects, or null if they do not store them as JSON objects with fields. */
    private final @Nullable ObjectType type;

    private ObjectParking(@Nullable ObjectType type) {
        this.type = type;
    }

    public static ObjectParking of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /** Returns the field's value as scene JSON, or null if scenes do not store that field or cannot write its value. */
    public @Nullable JsonNode stored(Object object, Field field, Scope scope) {
        Attribute part = type == null ? null : type.parts().get(field.getName());
        try {
            return part == null || !part.field().equals(field) ? null : part.write(object, scope);
        } catch (BadValue cannotBeWritten) {
            return null;
        }
    }

    /**
     * Returns a copy of the object's parked values. A parked value is left out if its field has changed since the value
     * was parked, as the field's newer value then supersedes it.
     */
    public Map<String, JsonNode> parkedValues(Object object, Scope scope) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        scope.parkedParts().of(object).forEach((name, parked) -> {
            if (parked.substitute() == null || Json.same(parked.substitute(), live(object, name, scope))) {
                values.put(name, parked.value().deepCopy());
            }
        });
        return values;
    }

    /**
     * Puts each value into the object's field that has, or once had, the value's name. A value is parked if there is no
     * such field, or if it does not fit the field.
     */
    public void offer(Object object, Map<String, JsonNode> values, Scope scope) {
        if (type == null) {
            return;
        }
        Map<String, JsonNode> rest = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> value : values.entrySet()) {
            Attribute part = type.part(value.getKey());
            if (part == null || !take(part, object, value.getValue(), scope)) {
                rest.put(part == null ? value.getKey() : part.name(), value.getValue());
            }
        }
        park(object, rest, scope);
    }

    /** Returns an undo action that restores the object's parked values to their present state. */
    public static Runnable restorer(Object object, Scope scope) {
        Map<String, ParkedParts.Part> now = scope.parkedParts().of(object);
        return () -> scope.parkedParts().put(object, now);
    }

    void park(Object object, Map<String, JsonNode> values, Scope scope) {
        Map<String, ParkedParts.Part> parked = new LinkedHashMap<>();
        values.forEach(
                (name, value) -> parked.put(name, new ParkedParts.Part(value.deepCopy(), live(object, name, scope))));
        scope.parkedParts().put(object, parked);
    }

    private static boolean take(Attribute part, Object object, JsonNode value, Scope scope) {
        try {
            part.read(object, value, scope);
            return true;
        } catch (BadValue misfit) {
            return false;
        }
    }

    private @Nullable JsonNode live(Object object, String name, Scope scope) {
        Attribute part = type == null ? null : type.parts().get(name);
        try {
            return part == null ? null : part.type().show(Reflect.get(part.field(), object), scope);
        } catch (BadValue cannotBeWritten) {
            return NullNode.getInstance();
        }
    }
}
