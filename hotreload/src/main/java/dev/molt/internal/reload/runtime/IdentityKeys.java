package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.property.Layout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which keys a hash table places by their identity hash. The JVM picks that hash at random, so a frame that is
 * run again would put a newly created key in another place, and then iterate over the table in another order.
 */
final class IdentityKeys {
    /** How deep collections inside a key are searched. The limit ends the search in a list that contains itself. */
    private static final int DEEPEST_NESTING = 4;

    /**
     * The class of the sets from {@code Collections.newSetFromMap}. Most of them wrap an {@code IdentityHashMap}, so
     * all are assumed to place their keys by identity hash.
     */
    private static final Class<?> SET_FROM_MAP =
            Collections.newSetFromMap(new HashMap<>()).getClass();

    /** Where the {@code hashCode} of a class's objects comes from. */
    private enum Hash {
        /**
         * The class overrides {@code hashCode}. A {@code Class} or an enum constant counts too, as Molt gives it a hash
         * that follows from its name.
         */
        COMPUTED,
        IDENTITY,

        /**
         * The class is one of the JDK's collections, maps or map entries, which combine the hashes of what they hold.
         */
        OF_PARTS
    }

    /**
     * Caches where each class's hash comes from. A look-up here is several times as fast as testing each key with
     * {@code instanceof Collection}, which is slow when it fails.
     */
    private static final ClassValue<Hash> HASHES = new ClassValue<>() {
        @Override
        protected Hash computeValue(Class<?> type) {
            try {
                if (type != Class.class && type.getMethod("hashCode").getDeclaringClass() == Object.class) {
                    return Hash.IDENTITY;
                }
            } catch (NoSuchMethodException | LinkageError unknown) {
                return Hash.IDENTITY;
            }
            boolean hasParts = Stream.of(Collection.class, Map.class, Map.Entry.class)
                    .anyMatch(container -> container.isAssignableFrom(type));
            return hasParts && Layout.isJdk(type) ? Hash.OF_PARTS : Hash.COMPUTED;
        }
    };

    private IdentityKeys() {}

    /**
     * Whether an identity hash may decide the key's place in that map or set. This quick test is false for most keys,
     * which spares them the slower {@link #decidingPlaceOf}.
     */
    static boolean mayMatter(@Nullable Object table, Object key) {
        return hashOf(key) != Hash.COMPUTED || comparesByIdentity(table);
    }

    /**
     * Returns the objects whose identity hashes decide the key's place in that map or set. That may be the key itself,
     * or the parts of a key such as {@code List.of(a, b)}.
     */
    static List<Object> decidingPlaceOf(@Nullable Object table, Object key) {
        List<Object> found = new ArrayList<>();
        if (comparesByIdentity(table)) {
            found.add(key);
        } else if (isOrderedByHash(table)) {
            collect(key, 0, found);
        }
        return found;
    }

    static boolean isOrderedByHash(@Nullable Object table) {
        return table instanceof HashMap<?, ?> && !(table instanceof LinkedHashMap<?, ?>)
                || table instanceof HashSet<?> && !(table instanceof LinkedHashSet<?>)
                || table instanceof Hashtable<?, ?>
                || table instanceof ConcurrentHashMap<?, ?>
                || table instanceof ConcurrentHashMap.KeySetView<?, ?>;
    }

    /**
     * Returns the objects whose identity hashes decide the hashes of a collection's items, or of a map's keys.
     * Only the JDK's containers are
     * read, as iterating over another could run the game's code.
     */
    static List<Object> of(@Nullable Object container) {
        Object items = container instanceof Map<?, ?> map && Layout.isJdk(map.getClass()) ? map.keySet() : container;
        List<Object> keys = new ArrayList<>();
        if (items instanceof Collection<?> collection && Layout.isJdk(items.getClass())) {
            collection.forEach(item -> collect(item, 0, keys));
        }
        return keys;
    }

    /** Whether the object's {@code hashCode} is the one that the JVM picks at random. */
    static boolean hasIdentityHash(Object key) {
        return hashOf(key) == Hash.IDENTITY;
    }

    /** Adds the object if it has an identity hash, or those of its parts that have one. */
    private static void collect(@Nullable Object object, int depth, List<Object> found) {
        Hash hash = object == null ? Hash.COMPUTED : hashOf(object);
        if (object == null || hash == Hash.COMPUTED) {
            return;
        } else if (hash == Hash.IDENTITY) {
            found.add(object);
        } else if (object instanceof Map.Entry<?, ?> pair) {
            collect(pair.getKey(), depth, found);
            collect(pair.getValue(), depth, found);
        } else if (depth < DEEPEST_NESTING) {
            Collection<?> parts = object instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) object;
            parts.forEach(part -> collect(part, depth + 1, found));
        }
    }

    private static Hash hashOf(Object key) {
        return key instanceof String || key instanceof Number ? Hash.COMPUTED : HASHES.get(key.getClass());
    }

    private static boolean comparesByIdentity(@Nullable Object table) {
        return table instanceof IdentityHashMap<?, ?> || table != null && table.getClass() == SET_FROM_MAP;
    }
}
