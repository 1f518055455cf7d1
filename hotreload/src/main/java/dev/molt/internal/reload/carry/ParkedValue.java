package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * The value of a removed field, kept in case the field returns.
 *
 * @param json the value as JSON, which stays valid if its classes are deleted; null if it cannot be written
 * @param object the value itself, so that it keeps its identity; null if JSON alone is kept, as for a number, or once a
 *     class that it needs is deleted
 */
@Rewound
public record ParkedValue(@Nullable JsonNode json, @Nullable Object object) {
    static ParkedValue of(Field field, Object holder, Scope scope) {
        Object value = OpenField.of(field).get(holder);
        ValueType type = TypeRules.whole(field.getGenericType());
        JsonNode json;
        try {
            json = type != null
                    ? new Attribute(field, type).write(holder, scope)
                    : value == null ? NullNode.getInstance() : null;
        } catch (BadValue cannotBeWritten) {
            json = null;
        }
        // For an actor, a component or an enum constant, keep only the JSON. It holds an id or a name, which stays
        // valid even if that component's script is deleted and restored.
        boolean hasIdentity = value != null
                && ObjectKind.of(value.getClass()) != ObjectKind.VALUE
                && !(json != null
                        && (value instanceof Actor || value instanceof Component || value instanceof Enum<?>));
        return new ParkedValue(json, hasIdentity ? value : null);
    }

    boolean isEmpty() {
        return json == null && object == null;
    }

    ParkedValue carriedBy(Carry carry) {
        if (object == null || !outlasts(carry.mapping)) {
            return new ParkedValue(json, null);
        }
        carry.visit(object);
        return new ParkedValue(json, carry.resolve(object));
    }

    /**
     * Whether the parked object, and everything that it refers to, still has a class or an enum constant after the
     * swap.
     */
    boolean outlasts(ClassMapping mapping) {
        return Likeness.reach(object).stream()
                .allMatch(each -> each instanceof Enum<?> constant
                        ? !mapping.replaces(constant.getDeclaringClass())
                                || ObjectMigration.constantFor(constant, mapping) != null
                        : each instanceof Forwarder callback
                                ? callback.state().site() == null
                                        || !mapping.replaces(
                                                requireNonNull(callback.state().site())
                                                        .host())
                                : !mapping.replaces(each.getClass())
                                        || !each.getClass().isHidden()
                                                && mapping.successor(each.getClass()) != null
                                                && ObjectKind.of(each.getClass()) != ObjectKind.OPAQUE);
    }

    /** Writes the value into the field, and returns whether it could. It tries the object first, and then the JSON. */
    boolean giveTo(Field field, Object holder, Scope scope) {
        Object fitted = object == null ? Conversions.LOSSY : Conversions.convert(object, field.getGenericType());
        ValueType type = TypeRules.whole(field.getGenericType());
        if (fitted != Conversions.LOSSY) {
            OpenField.of(field).set(holder, fitted);
        } else if (json != null && type != null) {
            new Attribute(field, type).read(holder, json, scope);
        } else if (json != null && json.isNull() && !field.getType().isPrimitive()) {
            OpenField.of(field).set(holder, null);
        } else {
            return false;
        }
        return true;
    }
}
