package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an {@code EnumSet} or {@code EnumMap} whose enum is swapped. Both store their keys by ordinal, which an edit
 * may shift.
 */
final class EnumContainerMigration implements Migration {
    private static final OpenField SET_TYPE = OpenField.of(EnumSet.class, "elementType");
    private static final OpenField MAP_TYPE = OpenField.of(EnumMap.class, "keyType");

    private static final List<OpenField> VIEWS = List.of(
            OpenField.of(AbstractMap.class, "keySet"),
            OpenField.of(AbstractMap.class, "values"),
            OpenField.of(EnumMap.class, "entrySet"));

    private final Carry carry;
    private final @Nullable Adapter values;

    EnumContainerMigration(Class<?> type, Carry carry) {
        this.carry = carry;
        // Follow an EnumMap's fields, to reach its values and its cached views, such as keySet(). The views must be
        // updated to refer to the new map.
        values = type == EnumMap.class
                ? new FieldsAdapter(ObjectKind.stateFields(type).stream()
                        .filter(field -> !field.name().equals("keyUniverse"))
                        .toList())
                : null;
    }

    static Class<?> enumOf(Object container) {
        return (Class<?>) requireNonNull((container instanceof EnumSet<?> ? SET_TYPE : MAP_TYPE).get(container));
    }

    @Override
    public boolean replaces() {
        return true;
    }

    @Override
    public @Nullable Object replacementFor(Object old) {
        Class<?> type = enumOf(old);
        Class<?> successor = (Class<?>) carry.discover(type);
        if (successor == type) {
            return old;
        }
        if (successor == null || !successor.isEnum()) {
            return null;
        }
        (old instanceof Map<?, ?> map ? map.keySet() : (Set<?>) old).forEach(carry::discover);
        return values == null ? Containers.enumSet(successor) : Containers.enumMap(successor);
    }

    @Override
    public @Nullable Adapter adapter() {
        return values;
    }

    @Override
    public void write(Object old, Object replacement) {
        if (replacement == old) {
            return;
        }
        if (old instanceof Map<?, ?> map) {
            Containers.asMap(replacement).clear();
            VIEWS.forEach(view -> view.copy(old, view, replacement));
            for (Object key : enumOf(old).getEnumConstants()) {
                Object constant = map.containsKey(key) ? carry.resolve(key) : null;
                if (constant != null) {
                    Containers.asMap(replacement).put(constant, carry.resolve(map.get(key)));
                }
            }
        } else {
            Containers.asCollection(replacement).clear();
            Arrays.stream(enumOf(old).getEnumConstants())
                    .filter(((Set<?>) old)::contains)
                    .map(carry::resolve)
                    .filter(Objects::nonNull)
                    .forEach(Containers.asCollection(replacement)::add);
        }
    }
}
