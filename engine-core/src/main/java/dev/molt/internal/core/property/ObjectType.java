package dev.molt.internal.core.property;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.FormerName;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores a script's record or plain class as a JSON object. The class to construct comes from the code, never from the
 * JSON.
 */
public final class ObjectType extends ValueType {
    /**
     * The JSON key that holds an object's parked values when a reload writes all of the object's fields, private ones
     * included. Parked values are in the format of scene files, which differs from a reload's format, so they cannot be
     * mixed with the fields.
     */
    private static final String PARKED = "@parked";

    private final Class<?> type;
    private final boolean whole;
    private final Supplier<Map<String, Attribute>> describe;
    private volatile @Nullable Parts parts;

    /**
     * Creates the converter for one class.
     *
     * @param whole whether all fields are stored, as for a reload, rather than only the properties
     * @param describe supplies the fields to store. It is called lazily, because a class may have a field of its own
     *     type
     */
    ObjectType(Class<?> type, boolean whole, Supplier<Map<String, Attribute>> describe) {
        this.type = type;
        this.whole = whole;
        this.describe = describe;
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return scope.nested(() -> {
            ObjectNode json = Json.object();
            parts().values().forEach(part -> json.set(part.name(), part.write(value, scope)));
            if (scope.meet(value, json) && !scope.parkedParts().of(value).isEmpty()) {
                (whole ? json.putObject(PARKED) : json).setAll(parkedValues(value, scope));
            }
            return json;
        });
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        Object base = scope.checksOnly() || type.isRecord() ? current : copyOrCreate(current);
        Map<Field, @Nullable Object> values = new HashMap<>();
        // Stored JSON includes the object's parked values. JSON that a user typed does not, so in that case copy the
        // parked values from the object that is being replaced.
        Map<String, JsonNode> parked = scope.readsStored() ? new LinkedHashMap<>() : parkedValues(current, scope);
        for (Map.Entry<String, JsonNode> member : Scalars.object(json).properties()) {
            String name = member.getKey();
            Attribute part = part(name);
            if (part == null && whole && name.equals(PARKED)) {
                member.getValue().forEachEntry(parked::put);
            } else if (part == null) {
                BadValue problem = new BadValue(type.getSimpleName() + " has no property '" + name + "'."
                                + Wording.suggest(name, parts().keySet()))
                        .under(name);
                if (whole) {
                    throw problem;
                }
                scope.unknownKey(problem);
                parked.put(name, member.getValue());
            } else if (!isOutranked(name, part, json, base, scope)) {
                try {
                    Object before = base == null ? null : Reflect.get(part.field(), base);
                    values.put(part.field(), part.type().read(member.getValue(), before, scope));
                    parked.remove(part.name());
                } catch (BadValue problem) {
                    if (whole) {
                        throw problem.under(name);
                    }
                    scope.badMember(json, problem.under(name));
                    parked.put(part.name(), member.getValue());
                }
            }
        }
        if (scope.checksOnly()) {
            return null;
        }
        if (base == null) {
            scope.fillIn(type, parts(), values);
        }
        Object made = type.isRecord() ? Records.make(type, base, values) : requireNonNull(base);
        if (!type.isRecord()) {
            values.forEach((field, value) -> Reflect.set(field, made, value));
        }
        if (whole && !parked.isEmpty()) {
            // These values were parked because the class had no fitting fields for them. It may have such fields by
            // now, so put each value into its field if possible, and park only the rest again.
            ObjectParking.of(type).offer(made, parked, scope);
        } else if (!parked.isEmpty()) {
            ObjectParking.of(type).park(made, parked, scope);
        }
        return made;
    }

    private Map<String, JsonNode> parkedValues(@Nullable Object object, Scope scope) {
        return object == null || scope.parkedParts().of(object).isEmpty()
                ? new LinkedHashMap<>()
                : ObjectParking.of(type).parkedValues(object, scope);
    }

    /**
     * Whether to ignore this key, because the JSON has the field under both its former and its current name. That
     * happens if a field is renamed, the scene is saved, and {@code @FormerName} is added only then. For example, take
     * a field {@code health = 100} that was called {@code hp}. With {@code "hp": 73, "health": 100}, the key "health"
     * is ignored, as it only has the initial value. With {@code "hp": 73, "health": 50}, "hp" is ignored.
     */
    private boolean isOutranked(String name, Attribute part, JsonNode json, @Nullable Object base, Scope scope) {
        boolean isFormer = !name.equals(part.name());
        boolean twice = isFormer
                ? json.has(part.name())
                : part.field().isAnnotationPresent(FormerName.class)
                        && Layout.formerNames(part.field()).stream()
                                .anyMatch(former -> json.has(former) && !parts().containsKey(former));
        if (!twice || scope.checksOnly()) {
            return false;
        }
        Object initial = base == null ? Records.zero(part.field().getType()) : Reflect.get(part.field(), base);
        return isFormer != scope.holds(part.type(), initial, json.get(part.name()));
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

    public @Nullable Attribute part(String name) {
        return Successors.attribute(name, parts());
    }

    Map<String, Attribute> parts() {
        Parts known = parts;
        if (known == null || known.layout != Layout.of(type)) {
            known = new Parts(Layout.of(type), describe.get());
            parts = known;
        }
        return known.byName;
    }

    /**
     * Caches the fields that are stored as JSON, with the class's {@link Layout} at the time. A patch that changes the
     * class's fields gives it a new layout, which shows that this cache is out of date.
     */
    private record Parts(Layout layout, Map<String, Attribute> byName) {}
}
