package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.script.Reflect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** Makes the standard collections and maps that declared types ask for. */
public final class Containers {
    /** The implementations to choose from. A field gets the first one that is assignable to its declared type. */
    private static final List<Class<?>> MUTABLE = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            ArrayDeque.class,
            LinkedList.class,
            PriorityQueue.class,
            CopyOnWriteArrayList.class,
            CopyOnWriteArraySet.class,
            ConcurrentLinkedQueue.class,
            java.util.Stack.class,
            LinkedHashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            ConcurrentSkipListMap.class,
            ConcurrentSkipListSet.class,
            IdentityHashMap.class);

    private Containers() {}

    public static boolean covers(Class<?> declared) {
        return (Collection.class.isAssignableFrom(declared) || Map.class.isAssignableFrom(declared))
                && (declared == EnumSet.class
                        || declared == EnumMap.class
                        || MUTABLE.stream().anyMatch(declared::isAssignableFrom));
    }

    /** Whether the value is a collection, a map or an array. */
    public static boolean hasItems(@Nullable Object value) {
        return value instanceof Collection<?>
                || value instanceof Map<?, ?>
                || value != null && value.getClass().isArray();
    }

    /**
     * Returns a new, empty collection that fits the declared type. Where possible, it has the same class and comparator
     * as {@code like}.
     */
    public static Collection<@Nullable Object> collection(Class<?> declared, Class<?> item, @Nullable Object like) {
        Object made;
        if (item.isEnum() && (declared == EnumSet.class || like instanceof EnumSet<?>)) {
            made = enumSet(item);
        } else if (like instanceof TreeSet<?> sorted) {
            made = new TreeSet<>(sorted.comparator());
        } else if (like instanceof PriorityQueue<?> queue) {
            made = new PriorityQueue<>(queue.comparator());
        } else {
            made = construct(declared, like);
        }
        return asCollection(made);
    }

    /** As {@link #collection}, for maps. */
    public static Map<@Nullable Object, @Nullable Object> map(Class<?> declared, Class<?> key, @Nullable Object like) {
        if (key.isEnum() && (declared == EnumMap.class || like instanceof EnumMap<?, ?>)) {
            return enumMap(key);
        }
        return asMap(
                like instanceof TreeMap<?, ?> sorted ? new TreeMap<>(sorted.comparator()) : construct(declared, like));
    }

    @SuppressWarnings("unchecked")
    public static <E extends Enum<E>> Collection<@Nullable Object> enumSet(Class<?> type) {
        return asCollection(EnumSet.noneOf((Class<E>) type));
    }

    @SuppressWarnings("unchecked")
    public static <E extends Enum<E>> Map<@Nullable Object, @Nullable Object> enumMap(Class<?> type) {
        return asMap(new EnumMap<>((Class<E>) type));
    }

    @SuppressWarnings("unchecked")
    public static Collection<@Nullable Object> asCollection(Object collection) {
        return (Collection<@Nullable Object>) collection;
    }

    @SuppressWarnings("unchecked")
    public static Map<@Nullable Object, @Nullable Object> asMap(Object map) {
        return (Map<@Nullable Object, @Nullable Object>) map;
    }

    /**
     * Whether the container keeps its items in a defined order, as a list does and a {@code HashSet} does not.
     * Unordered containers are sorted when they are written, so that the same content always gives the same JSON.
     */
    static boolean isOrdered(Object container) {
        return container instanceof LinkedHashSet<?>
                || container instanceof LinkedHashMap<?, ?>
                || container instanceof SortedSet<?>
                || container instanceof SortedMap<?, ?>
                || container instanceof EnumSet<?>
                || container instanceof EnumMap<?, ?>
                || !(container instanceof Set<?> || container instanceof Map<?, ?>);
    }

    /** Runs the insertion. If the container rejects the item, as a TreeSet rejects null, this throws a BadValue. */
    static void insert(JsonNode item, Runnable insertion) {
        try {
            insertion.run();
        } catch (NullPointerException | ClassCastException refused) {
            throw BadValue.expected("a value that this kind of collection can hold", item);
        }
    }

    /**
     * Reports an error through {@link Scope#badItem} if a set or map that was read from JSON has lost entries, because
     * they differ only in parked values. For example, two stored records become equal once the field that told them
     * apart is removed, and a set then keeps only one of them.
     */
    static void requireApart(
            JsonNode container,
            List<JsonNode> stored,
            int kept,
            List<@Nullable Object> read,
            ValueType type,
            Scope scope) {
        if (scope.readsStored()
                && kept < Set.copyOf(stored).size()
                && read.stream()
                        .flatMap(item -> scope.objectsIn(type, item).stream())
                        .anyMatch(
                                found -> !scope.parkedParts().of(found.object()).isEmpty())) {
            scope.badItem(container, new BadValue("some of its members or keys differ only in fields that are gone."));
        }
    }

    private static Object construct(Class<?> declared, @Nullable Object like) {
        if (like != null && declared.isInstance(like)) {
            Class<?> same = like.getClass();
            if (same == HashSet.class || same == HashMap.class || MUTABLE.contains(same)) {
                return Reflect.construct(same);
            }
        }
        return Reflect.construct(
                MUTABLE.stream().filter(declared::isAssignableFrom).findFirst().orElseThrow());
    }
}
