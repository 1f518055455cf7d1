package dev.molt.internal.editor.command;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.ValueTypes;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.report.Wording;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item of an array or collection, or a map's value. Setting one in an immutable container replaces the container. */
final class ItemPlace extends InnerPlace {
    private final @Nullable Object key;
    private Object container;

    ItemPlace(Place parent, Object container, String step) {
        super(parent);
        this.container = container;
        key = container instanceof Map<?, ?> map ? keyMeant(map, step) : indexMeant(step);
    }

    static String nameOfKey(@Nullable Object key) {
        return key instanceof Enum<?> constant ? constant.name() : String.valueOf(key);
    }

    static boolean hasItems(Object value) {
        return value instanceof Collection<?>
                || value instanceof Map<?, ?>
                || value.getClass().isArray();
    }

    @Override
    Type type() {
        return container.getClass().isArray() && !(parent.type() instanceof GenericArrayType)
                ? container.getClass().getComponentType()
                : ValueTypes.itemOf(parent.type());
    }

    @Override
    @Nullable
    Object get() {
        if (container instanceof Map<?, ?> map) {
            return map.get(key);
        }
        if (container instanceof List<?> list) {
            return list.get(index());
        }
        return Array.get(container instanceof Collection<?> items ? items.toArray() : container, index());
    }

    @Override
    void set(@Nullable Object value) {
        try {
            put(container, value);
        } catch (UnsupportedOperationException immutable) {
            Object copy = container instanceof Map<?, ?> map
                    ? new LinkedHashMap<>(map)
                    : new ArrayList<>((Collection<?>) container);
            put(copy, value);
            parent.set(copy);
            container = copy;
        }
    }

    @Override
    boolean isSaved() {
        return parent.isSaved();
    }

    @Override
    @Nullable
    Field rangedField() {
        return parent.rangedField();
    }

    private void put(Object target, @Nullable Object value) {
        if (target instanceof Map<?, ?>) {
            Containers.asMap(target).put(key, value);
        } else if (target instanceof List<?>) {
            ((List<@Nullable Object>) Containers.asCollection(target)).set(index(), value);
        } else if (target instanceof Collection<?>) {
            throw new BadValue("an item of a set or queue cannot be set by its index. Set the whole collection.");
        } else {
            Array.set(target, index(), value);
        }
    }

    private int index() {
        return (Integer) requireNonNull(key);
    }

    private Object indexMeant(String step) {
        int size = container instanceof Collection<?> items ? items.size() : Array.getLength(container);
        if (!step.matches("\\d{1,9}") || Integer.parseInt(step) >= size) {
            throw new MoltException("There is no item '" + Wording.shorten(step) + "': "
                    + (size == 0 ? "the list is empty." : "the index runs from 0 to " + (size - 1) + "."));
        }
        return Integer.valueOf(step);
    }

    private static @Nullable Object keyMeant(Map<?, ?> map, String step) {
        List<String> names = new ArrayList<>();
        for (Object key : map.keySet()) {
            names.add(nameOfKey(key));
            if (names.get(names.size() - 1).equals(step)) {
                return key;
            }
        }
        throw new MoltException("The map has no key '" + Wording.shorten(step) + "'." + Wording.suggest(step, names)
                + " To add a key, set the whole map.");
    }
}
