package dev.molt.internal.reload.carry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.ObjectParking;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.script.Hook;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values that a scene file must not lose when a swap replaces an object: those already parked for it, and
 * those whose field or enum constant this reload removes or cannot convert. It changes only new objects, so an undone
 * reload leaves no trace.
 */
@NotRewound
final class SceneValueTransfer {
    private final Scope scope;
    private final Map<FieldPlan, List<FieldPlan.Move>> doubtfulMoves = new IdentityHashMap<>();

    /** For each object that the swap creates as a replacement, the JSON values to park for it, by field name. */
    private final Map<Object, Map<String, JsonNode>> toPark = new IdentityHashMap<>();

    /** For each new object, the old values of the fields whose type has changed. */
    private final Map<Object, Map<Field, JsonNode>> retyped = new IdentityHashMap<>();

    /**
     * For each component's slot, the property values to park there as JSON, because the new code has no field that can
     * hold them.
     */
    private final Map<Slot, Map<String, JsonNode>> misfitProperties = new LinkedHashMap<>();

    SceneValueTransfer(Scope scope) {
        this.scope = scope;
    }

    /** Collects the old object's values as JSON. Call it before {@link Carry#write} changes its containers. */
    void take(Object old, Object replacement, FieldPlan plan, ClassMapping mapping) {
        List<FieldPlan.Move> doubtful = doubtfulMoves.computeIfAbsent(
                plan,
                unused -> plan.inspected().stream()
                        .filter(move ->
                                move.retyped() || losesConstant(move.from().getGenericType(), mapping))
                        .toList());
        if (doubtful.isEmpty()
                && plan.removed().isEmpty()
                && scope.parkedParts().isEmpty()) {
            return;
        }
        Map<String, JsonNode> values = parkedOrRemoved(old, plan.removed());
        for (FieldPlan.Move move : doubtful) {
            JsonNode value = stored(old, move.from());
            if (value != null && move.retyped()) {
                retyped.computeIfAbsent(replacement, unused -> new HashMap<>()).put(move.from(), value);
            } else if (value != null && namesLostConstant(value, move.from().getGenericType(), mapping)) {
                keep(replacement, values, move.from(), value);
            }
        }
        if (!values.isEmpty() || retyped.containsKey(replacement)) {
            toPark.put(replacement, values);
        }
    }

    /** Saves the values that must be parked for an object, before a patch removes those fields from its class. */
    void takeInPlace(Object holder, List<Field> removed) {
        Map<String, JsonNode> values = parkedOrRemoved(holder, removed);
        if (!values.isEmpty()) {
            toPark.put(holder, values);
        }
    }

    private Map<String, JsonNode> parkedOrRemoved(Object old, List<Field> removed) {
        ObjectParking parking = ObjectParking.of(old.getClass());
        Map<String, JsonNode> values = parking.parkedValues(old, scope);
        for (Field field : removed) {
            JsonNode value = parking.stored(old, field, scope);
            if (value != null) {
                values.putIfAbsent(field.getName(), value);
            }
        }
        return values;
    }

    /**
     * Schedules the old value of the field {@code from} for parking as JSON, because it could not be converted to the
     * field's new type. Saving the scene then does not lose the value.
     */
    void misfit(Object replacement, Field from) {
        JsonNode value = retyped.getOrDefault(replacement, Map.of()).get(from);
        Map<String, JsonNode> values = toPark.get(replacement);
        if (value != null && values != null) {
            keep(replacement, values, from, value);
        }
    }

    /**
     * Parks the {@link #misfitProperties} in their components' slots. Call it once the reload can no longer be undone.
     */
    void parkProperties() {
        misfitProperties.forEach((slot, values) -> values.forEach(slot::park));
    }

    private void keep(Object replacement, Map<String, JsonNode> ofObject, Field field, JsonNode value) {
        Slot slot = replacement instanceof Component component ? Slot.of(component) : null;
        if (slot == null) {
            ofObject.putIfAbsent(field.getName(), value);
        } else {
            misfitProperties
                    .computeIfAbsent(slot, unused -> new LinkedHashMap<>())
                    .put(field.getName(), value);
        }
    }

    /**
     * Returns the JSON that a scene file would store for that field of the object, or null if it would store nothing,
     * as for a property that has its default value.
     */
    private @Nullable JsonNode stored(Object old, Field field) {
        Slot slot = old instanceof Component component ? Slot.of(component) : null;
        if (slot == null) {
            return ObjectParking.of(old.getClass()).stored(old, field, scope);
        }
        Pool pool = slot.pool();
        Attribute property = Layout.of(old.getClass()).properties().get(field.getName());
        // If the scene file's value for this property did not fit and is already parked, the field holds only a
        // substitute. Return null then, so that the substitute does not overwrite the parked value.
        if (pool == null
                || property == null
                || pool.script().overrides(Hook.DESERIALIZE)
                || slot.substitute(field.getName()) != null) {
            return null;
        }
        try {
            JsonNode value = property.write(old, scope);
            JsonNode initial = Objects.requireNonNullElse(pool.defaults(), ComponentData.Defaults.UNKNOWN)
                    .values()
                    .get(field.getName());
            return slot.pinned().contains(field.getName()) || !Json.same(value, initial) ? value : null;
        } catch (BadValue cannotBeWritten) {
            return null;
        }
    }

    boolean hasSomethingFor(Object replacement) {
        return !toPark.isEmpty() && toPark.containsKey(replacement);
    }

    void give(Object replacement) {
        Map<String, JsonNode> values = toPark.isEmpty() ? null : toPark.remove(replacement);
        if (values != null) {
            ObjectParking.of(replacement.getClass()).offer(replacement, values, scope);
        }
    }

    private static boolean losesConstant(Type type, ClassMapping mapping) {
        return lostConstants(type, mapping).findAny().isPresent();
    }

    private static boolean namesLostConstant(JsonNode value, Type type, ClassMapping mapping) {
        String text = value.toString();
        return lostConstants(type, mapping).anyMatch(name -> text.contains('"' + name + '"'));
    }

    /**
     * The names of the enum constants that the swap removes, from the type itself or from its element and key types.
     */
    private static Stream<String> lostConstants(Type type, ClassMapping mapping) {
        Class<?> raw = TypeRules.erasure(type);
        if (raw.isArray() || Containers.covers(raw)) {
            return Stream.of(TypeRules.itemOf(type), TypeRules.argument(type, 0))
                    .filter(inner -> !(inner instanceof TypeVariable<?>))
                    .flatMap(inner -> lostConstants(inner, mapping));
        }
        if (!raw.isEnum() || !mapping.replaces(raw)) {
            return Stream.empty();
        }
        List<String> kept = constants(mapping.successor(raw))
                .flatMap(field -> Stream.concat(Stream.of(field.getName()), Layout.formerNames(field).stream()))
                .toList();
        return constants(raw).map(Field::getName).filter(name -> !kept.contains(name));
    }

    private static Stream<Field> constants(@Nullable Class<?> type) {
        return type == null
                ? Stream.empty()
                : Layout.of(type).staticFields().stream().filter(Field::isEnumConstant);
    }
}
