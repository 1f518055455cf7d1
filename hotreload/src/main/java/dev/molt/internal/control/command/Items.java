package dev.molt.internal.control.command;

import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.TypeRules;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Changes which items a container holds. A standard mutable container is changed in place, as others may share it. */
final class Items {
    private Items() {}

    static int count(Object container) {
        if (container instanceof Map<?, ?> map) {
            return map.size();
        }
        return container instanceof Collection<?> items ? items.size() : Array.getLength(container);
    }

    /** A mutable copy of the items of an array or collection. */
    static List<@Nullable Object> of(Object container) {
        if (container instanceof Collection<?> items) {
            return new ArrayList<>(items);
        }
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(container); i++) {
            items.add(Array.get(container, i));
        }
        return items;
    }

    static boolean canBeReordered(Object container) {
        return container instanceof LinkedHashSet<?>
                || !(container instanceof Set<?>
                        || container instanceof Map<?, ?>
                        || container instanceof PriorityQueue<?>);
    }

    /**
     * Makes the array or collection at the place hold these items. Returns the container that the place then holds,
     * which is a new one if the old one could not be changed in place.
     */
    static Object replace(Place place, Object container, List<@Nullable Object> items) {
        if (container.getClass().isArray()) {
            Object array = Array.newInstance(container.getClass().getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            place.set(array);
            return array;
        }
        // Try the items in a new collection first, so that the original stays as it was if one is rejected.
        Collection<@Nullable Object> copy = Containers.collection(declared(place), firstArgument(place), container);
        insert(() -> copy.addAll(items));
        if (copy.size() < items.size()) {
            throw new BadValue("the set has that item already.");
        }
        if (copy.getClass() != container.getClass()) {
            place.set(copy);
            return copy;
        }
        Containers.asCollection(container).clear();
        Containers.asCollection(container).addAll(items);
        place.changedInside();
        return container;
    }

    static void changeMap(Place place, Map<?, ?> map, Consumer<Map<@Nullable Object, @Nullable Object>> change) {
        Map<@Nullable Object, @Nullable Object> copy = Containers.map(declared(place), firstArgument(place), map);
        if (copy.getClass() == map.getClass()) {
            insert(() -> change.accept(Containers.asMap(map)));
            place.changedInside();
        } else {
            copy.putAll(map);
            insert(() -> change.accept(copy));
            place.set(copy);
        }
    }

    private static void insert(Runnable insertion) {
        try {
            insertion.run();
        } catch (NullPointerException | ClassCastException refused) {
            throw new BadValue("this kind of collection cannot hold null, or items that it cannot compare.");
        }
    }

    private static Class<?> declared(Place place) {
        Class<?> declared = TypeRules.erasure(place.type());
        if (!Containers.covers(declared)) {
            throw new BadValue("the items of a " + declared.getSimpleName() + " cannot be changed from a command.");
        }
        return declared;
    }

    private static Class<?> firstArgument(Place place) {
        return TypeRules.erasure(TypeRules.argument(place.type(), 0));
    }
}
