package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.Asset;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.TypeRules;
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
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Place} of an item in an array or collection, or of a map's value. Setting one in an immutable container
 * replaces the whole container.
 */
final class ItemPlace extends InnerPlace {
    private @Nullable Object key;
    private Object container;

    ItemPlace(Place parent, Object container, String step) {
        super(parent);
        this.container = container;
        key = container instanceof Map<?, ?> map ? new MapKeys(parent, map).meant(step) : indexMeant(step);
    }

    ItemPlace(Place parent, Map<?, ?> map, Map.Entry<?, ?> entry) {
        super(parent);
        container = map;
        key = entry.getKey();
    }

    @Override
    Type type() {
        return container.getClass().isArray() && !(parent.type() instanceof GenericArrayType)
                ? container.getClass().getComponentType()
                : TypeRules.itemOf(parent.type());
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
        if (container instanceof Collection<?> && !(container instanceof List<?>)) {
            refillWith(value);
            return;
        }
        try {
            put(container, value);
            parent.changedInside();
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
    void changedInside() {
        Object item = container instanceof Set<?> ? get() : null;
        boolean foundByValue =
                item != null && (container instanceof SortedSet<?> || item.hashCode() != System.identityHashCode(item));
        if (foundByValue && Containers.covers(TypeRules.erasure(parent.type()))) {
            refillWith(item);
        } else {
            super.changedInside();
        }
    }

    void remove() {
        if (container instanceof Map<?, ?> map) {
            Items.changeMap(parent, map, entries -> entries.remove(key));
        } else {
            List<@Nullable Object> items = Items.of(container);
            items.remove(index());
            Items.replace(parent, container, items);
        }
    }

    void moveTo(String step) {
        if (!Items.canBeReordered(container)) {
            throw new BadValue("this kind of " + (container instanceof Map<?, ?> ? "map" : "collection")
                    + " decides the order of its items itself. Use a List where the order matters.");
        }
        int target = indexMeant(step);
        List<@Nullable Object> items = Items.of(container);
        items.add(target, items.remove(index()));
        Items.replace(parent, container, items);
    }

    @Override
    boolean isSaved() {
        return parent.isSaved();
    }

    @Override
    @Nullable
    Asset assetMark() {
        return parent.assetMark();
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
        } else {
            Array.set(target, index(), value);
        }
    }

    /**
     * Replaces this item by refilling the container, as a set or queue cannot replace one item by index. The new item
     * may end up at another index.
     */
    private void refillWith(@Nullable Object item) {
        List<@Nullable Object> items = Items.of(container);
        items.set(index(), item);
        container = Items.replace(parent, container, items);
        key = Items.of(container).indexOf(item);
    }

    private int index() {
        return (Integer) requireNonNull(key);
    }

    private Integer indexMeant(String step) {
        int size = Items.count(container);
        if (!step.matches("\\d{1,9}") || Integer.parseInt(step) >= size) {
            throw new MoltException("There is no item '" + Wording.shorten(step) + "': "
                    + (size == 0 ? "the list is empty." : "the index runs from 0 to " + (size - 1) + "."));
        }
        return Integer.valueOf(step);
    }
}
