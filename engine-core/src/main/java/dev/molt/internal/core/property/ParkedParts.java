package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parked values of the plain objects inside one world's properties: stored values for which their class has no
 * fitting field. The objects are keyed by identity, so that reordering a list does not mix the values up, and weakly,
 * so that no old class stays loaded.
 */
public final class ParkedParts {
    /**
     * One stored value that fits no field of its object, and so is kept as JSON.
     *
     * @param substitute what the field held instead when {@code value} was parked, or null if there is no such field.
     *     If the field later holds something else, it has been assigned since, and {@code value} is obsolete
     */
    record Part(JsonNode value, @Nullable JsonNode substitute) {}

    private final Map<WeakIdentityKey, Map<String, Part>> byObject = new HashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    ParkedParts() {}

    public boolean isEmpty() {
        return byObject.isEmpty();
    }

    public void clear() {
        byObject.clear();
    }

    /** Whether an object anywhere in the holder's properties has a parked value. */
    public boolean existIn(Object holder, Scope scope) {
        return !isEmpty()
                && Layout.of(holder.getClass()).properties().values().stream()
                        .flatMap(property -> scope.objectsIn(property, holder).stream())
                        .anyMatch(found -> !of(found.object()).isEmpty());
    }

    /** Drops the parked values of the objects in one property. */
    public void dropIn(Attribute property, Object holder, Scope scope) {
        if (!isEmpty()) {
            scope.objectsIn(property, holder).forEach(found -> put(found.object(), Map.of()));
        }
    }

    /**
     * Drops the parked value of the field {@code name}, which has just been set. {@code before} and {@code after} are
     * normally the same object. Setting a record's field makes a new record, however, and {@code after} then inherits
     * the remaining parked values of {@code before}.
     */
    public void fieldWasSet(Object before, Object after, String name) {
        Map<String, Part> rest = new LinkedHashMap<>(of(before));
        rest.remove(name);
        put(after, rest);
    }

    Map<String, Part> of(@Nullable Object object) {
        return object == null || isEmpty() ? Map.of() : byObject.getOrDefault(new WeakIdentityKey(object), Map.of());
    }

    void put(Object object, Map<String, Part> parts) {
        if (!parts.isEmpty()) {
            for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
                byObject.remove(gone);
            }
            byObject.put(new WeakIdentityKey(object, collected), parts);
        } else if (!isEmpty()) {
            byObject.remove(new WeakIdentityKey(object));
        }
    }
}
