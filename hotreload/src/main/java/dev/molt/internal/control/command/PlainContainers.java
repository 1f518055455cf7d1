package dev.molt.internal.control.command;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.graph.access.OpenField;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the arrays, collections and maps whose {@code size} and iteration run only the JDK's code. That rules out
 * subclasses, views of a script's own collection, and ranges of a sorted one, which call its comparator.
 */
final class PlainContainers {
    /** One element of an array or collection, or one entry of a map. Only a map's entry has a key. */
    record Item(@Nullable Object key, @Nullable Object value) {}

    private static final Set<Class<?>> SELF_CONTAINED = Set.of(
            ArrayList.class,
            LinkedList.class,
            ArrayDeque.class,
            PriorityQueue.class,
            Stack.class,
            Vector.class,
            HashSet.class,
            LinkedHashSet.class,
            HashMap.class,
            LinkedHashMap.class,
            IdentityHashMap.class,
            EnumMap.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            ConcurrentLinkedQueue.class,
            CopyOnWriteArrayList.class);

    /** The JDK's private classes behind {@code List.of}, {@code Arrays.asList}, {@code EnumSet} and the like. */
    private static final Pattern PRIVATE_CLASSES = Pattern.compile(
            "java\\.util\\.(ImmutableCollections\\$.*|Arrays\\$ArrayList|\\w+EnumSet|Collections\\$(Empty|Singleton)\\w+)");

    private PlainContainers() {}

    static boolean covers(Object value) {
        Class<?> type = value.getClass();
        if (!Containers.hasItems(value)) {
            return false;
        } else if (type == TreeSet.class || type.getName().startsWith("java.util.Collections$Unmodifiable")) {
            // A TreeSet or an unmodifiable view passes each call on to the container in its first field, so check that
            // container instead.
            Object backing = OpenField.instanceFieldsOf(type).get(0).get(value);
            return backing != null && covers(backing);
        }
        return type.isArray()
                || SELF_CONTAINED.contains(type)
                || PRIVATE_CLASSES.matcher(type.getName()).matches();
    }

    /** The first items of a container that this class {@link #covers}. */
    static List<Item> first(Object container, int limit) {
        List<Item> items = new ArrayList<>();
        if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                if (items.size() < limit) {
                    items.add(new Item(key, value));
                }
            });
        } else if (container instanceof Collection<?> collection) {
            for (Iterator<?> rest = collection.iterator(); rest.hasNext() && items.size() < limit; ) {
                items.add(new Item(null, rest.next()));
            }
        } else {
            for (int i = 0; i < Math.min(limit, Array.getLength(container)); i++) {
                items.add(new Item(null, Array.get(container, i)));
            }
        }
        return items;
    }
}
