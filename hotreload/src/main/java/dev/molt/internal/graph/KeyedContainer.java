package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One of the JDK's containers that place their keys by hash code or by order. Copying its fields is not enough: after
 * an edit of a key's {@code hashCode}, for example, a {@code HashMap} finds the key only once it has been filled again.
 * Sets are not listed, as each wraps one of these maps.
 *
 * @param type the JDK's class, which the container may extend
 * @param blank makes an empty container with the same comparator or enum type as the given one
 */
public record KeyedContainer(Class<?> type, UnaryOperator<Object> blank) {
    /** To support another kind of container, add it here, before its superclass. */
    private static final List<KeyedContainer> KINDS = List.of(
            new KeyedContainer(LinkedHashMap.class, old -> new LinkedHashMap<>()),
            new KeyedContainer(HashMap.class, old -> new HashMap<>()),
            new KeyedContainer(Hashtable.class, old -> new Hashtable<>()),
            new KeyedContainer(IdentityHashMap.class, old -> new IdentityHashMap<>()),
            new KeyedContainer(WeakHashMap.class, old -> new WeakHashMap<>()),
            new KeyedContainer(ConcurrentHashMap.class, old -> new ConcurrentHashMap<>()),
            new KeyedContainer(TreeMap.class, old -> new TreeMap<>(comparatorOf(old))),
            new KeyedContainer(ConcurrentSkipListMap.class, old -> new ConcurrentSkipListMap<>(comparatorOf(old))),
            new KeyedContainer(PriorityQueue.class, old -> new PriorityQueue<>(comparatorOf(old))),
            new KeyedContainer(PriorityBlockingQueue.class, old -> new PriorityBlockingQueue<>(1, comparatorOf(old))),
            new KeyedContainer(EnumMap.class, old -> Containers.enumMap(enumOf(old))),
            new KeyedContainer(Set.of(1, 2, 3).getClass(), old -> new HashSet<>()),
            new KeyedContainer(Map.of(1, 1, 2, 2).getClass(), old -> new HashMap<>()));

    /**
     * The fields that {@link #copyTable} leaves alone: a container's cached views, its lock, and a linked map's order
     * mode.
     */
    private static final Set<String> VIEWS_AND_LOCKS = Set.of(
            "keySet", "values", "entrySet", "descendingMap", "navigableKeySet", "lock", "notEmpty", "accessOrder");

    /**
     * How many look-ups of a key in a concurrent map must fail before the key counts as stored in the wrong place. One
     * failure proves nothing, as another thread may just have removed the key.
     */
    private static final int SEARCHES = 8;

    /** The kind of container that the class is or extends, or null if it is none of those listed. */
    public static @Nullable KeyedContainer of(Class<?> type) {
        // Properties extends Hashtable, but keeps its entries in a separate map, which is checked instead.
        return Properties.class.isAssignableFrom(type)
                ? null
                : KINDS.stream()
                        .filter(kind -> kind.type.isAssignableFrom(type))
                        .findFirst()
                        .orElse(null);
    }

    /**
     * Copies the container's entries, without calling any method that a subclass overrides. For a queue or a set, the
     * entries' values are null.
     */
    public List<Map.Entry<Object, Object>> entries(Object container) {
        List<Map.Entry<Object, Object>> entries = new ArrayList<>();
        Object plain = plain(container);
        if (plain instanceof Map<?, ?> map) {
            map.forEach((key, value) -> entries.add(new AbstractMap.SimpleEntry<>(key, value)));
        } else {
            ((Collection<?>) plain).forEach(item -> entries.add(new AbstractMap.SimpleEntry<>(item, null)));
        }
        return entries;
    }

    /**
     * Whether its order depends on a comparator or on an enum's constants. A reload can change those although the keys
     * stay the same.
     */
    public boolean hasOwnOrder(Object container) {
        return container instanceof EnumMap<?, ?> || comparatorOf(plain(container)) != null;
    }

    /**
     * Whether the container still works: a look-up would find each of its {@link #entries}, and no two keys have become
     * equal.
     */
    public boolean isSound(Object container, List<Map.Entry<Object, Object>> entries) {
        Object plain = plain(container);
        if (plain instanceof EnumMap<?, ?>) {
            return Arrays.equals(
                    (Object[]) OpenField.of(EnumMap.class, "keyUniverse").get(plain),
                    enumOf(plain).getEnumConstants());
        }
        if (plain instanceof Queue<?> || plain instanceof SortedMap<?, ?>) {
            Comparator<Object> order =
                    Objects.requireNonNullElse(comparatorOf(plain), KeyedContainer::compareNaturally);
            // A queue is a binary heap, in which each item follows its parent.
            return IntStream.range(1, entries.size())
                    .allMatch(i -> plain instanceof Queue<?>
                            ? order.compare(
                                            entries.get((i - 1) / 2).getKey(),
                                            entries.get(i).getKey())
                                    <= 0
                            : order.compare(
                                            entries.get(i - 1).getKey(),
                                            entries.get(i).getKey())
                                    < 0);
        }
        boolean findsItsKeys = plain instanceof Map<?, ?> map
                ? findsItsKeys(map)
                : entries.stream().allMatch(entry -> ((Collection<?>) plain).contains(entry.getKey()));
        return findsItsKeys && sizeOf(filled(plain, entries)) == entries.size();
    }

    /**
     * Whether the map finds each of its own keys. A concurrent map is searched several times, because a key that
     * another thread has just removed is missed once, while a misplaced key is missed every time.
     */
    private static boolean findsItsKeys(Map<?, ?> map) {
        Set<Object> missed = missedKeys(map);
        for (int search = 1; search < SEARCHES && map instanceof ConcurrentMap<?, ?> && !missed.isEmpty(); search++) {
            missed.retainAll(missedKeys(map));
        }
        return missed.isEmpty();
    }

    /**
     * The keys that the map iterates over but cannot look up. If another thread changes a map that is not thread-safe,
     * this throws a {@link ConcurrentModificationException}.
     */
    private static Set<Object> missedKeys(Map<?, ?> map) {
        Set<Object> missed = Collections.newSetFromMap(new IdentityHashMap<>());
        map.forEach((key, value) -> {
            if (!map.containsKey(key)) {
                missed.add(key);
            }
        });
        return missed;
    }

    /**
     * Rebuilds the container's internal table from those entries. The table is built aside and then copied in, so
     * another thread never sees the container empty.
     *
     * @param onUndo is given an action that puts the old table back
     * @return how many entries were lost because their keys now equal other keys
     */
    public int refill(Object container, List<Map.Entry<Object, Object>> entries, Consumer<Runnable> onUndo) {
        if (container instanceof PriorityBlockingQueue<?>) {
            requeue(container);
            return 0;
        }
        Object filled = filled(plain(container), entries);
        int lost = entries.size() - sizeOf(filled);
        Object table = type.isInstance(filled) ? filled : immutableCopy(filled);
        if (!type.isInstance(table)) {
            // Leave this Set.of or Map.of container as it is. So many keys have become equal that the JDK chose its
            // class for tiny containers for the rebuilt copy, and that class has different fields.
            return lost;
        }
        synchronized (container) {
            Object before = copy(container);
            copyTable(table, container);
            onUndo.accept(() -> copyTable(before, container));
            if (container instanceof ConcurrentMap<?, ?> || container instanceof Hashtable<?, ?>) {
                entries(before)
                        .forEach(entry -> Containers.asMap(container).putIfAbsent(entry.getKey(), entry.getValue()));
            }
        }
        return lost;
    }

    private Object filled(Object like, List<Map.Entry<Object, Object>> entries) {
        Object filled = blank.apply(like);
        for (Map.Entry<Object, Object> entry : entries) {
            if (filled instanceof Map<?, ?>) {
                Containers.asMap(filled).put(entry.getKey(), entry.getValue());
            } else {
                Containers.asCollection(filled).add(entry.getKey());
            }
        }
        return filled;
    }

    /**
     * Returns the container as an object of the JDK's own class, so that no override in a subclass runs. For a
     * subclass, that is a shallow copy which shares the container's table.
     */
    private Object plain(Object container) {
        return container.getClass() == type ? container : copy(container);
    }

    private Object copy(Object container) {
        Object copy = LoadedClasses.allocate(type);
        copyTable(container, copy);
        if (container instanceof PriorityBlockingQueue<?>) {
            OpenField lock = OpenField.of(PriorityBlockingQueue.class, "lock");
            lock.copy(container, lock, copy);
        }
        return copy;
    }

    private void copyTable(Object from, Object to) {
        for (OpenField field : OpenField.instanceFieldsOf(type)) {
            if (!VIEWS_AND_LOCKS.contains(field.name())) {
                field.copy(from, field, to);
            }
        }
    }

    /**
     * Orders a blocking queue again, by draining it and adding the items back. Draining is atomic, so no item is lost.
     */
    @SuppressWarnings("unchecked")
    private static void requeue(Object queue) {
        List<Object> items = new ArrayList<>();
        ((BlockingQueue<Object>) queue).drainTo(items);
        ((BlockingQueue<Object>) queue).addAll(items);
    }

    private static Object immutableCopy(Object filled) {
        return filled instanceof Map<?, ?> map ? Map.copyOf(map) : Set.copyOf((Collection<?>) filled);
    }

    private static Class<?> enumOf(Object map) {
        return (Class<?>) requireNonNull(OpenField.of(EnumMap.class, "keyType").get(map));
    }

    private static int sizeOf(Object container) {
        return container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
    }

    @SuppressWarnings("unchecked")
    private static int compareNaturally(Object a, Object b) {
        return ((Comparable<Object>) a).compareTo(b);
    }

    /** The comparator of a sorted map, set or queue. Null for natural order, and for any other object. */
    @SuppressWarnings("unchecked")
    public static @Nullable Comparator<Object> comparatorOf(Object container) {
        if (container instanceof SortedMap<?, ?> map) {
            return (Comparator<Object>) map.comparator();
        } else if (container instanceof SortedSet<?> set) {
            return (Comparator<Object>) set.comparator();
        } else if (container instanceof PriorityBlockingQueue<?> queue) {
            return (Comparator<Object>) queue.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? (Comparator<Object>) queue.comparator() : null;
    }
}
