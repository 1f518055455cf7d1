package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.property.Layout;
import java.util.ArrayList;
import java.util.Arrays;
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
import org.jspecify.annotations.Nullable;

/**
 * Tells which keys a hash table places by their identity hash. The JVM picks that hash at random, so a frame that is
 * run again would put a newly created key in another place, and then iterate over the table in another order.
 */
final class IdentityKeys {
    /** The class of the sets from {@code Collections.newSetFromMap}, which mostly wrap an {@code IdentityHashMap}. */
    private static final Class<?> SET_FROM_MAP =
            Collections.newSetFromMap(new HashMap<>()).getClass();

    private static final ClassValue<Boolean> INHERITS_HASH_CODE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return type.getMethod("hashCode").getDeclaringClass() == Object.class;
            } catch (NoSuchMethodException | LinkageError unknown) {
                return true;
            }
        }
    };

    private IdentityKeys() {}

    /** Whether the key's identity hash decides its place in the order of that map or set. */
    static boolean decidesOrder(@Nullable Object table, Object key) {
        return table instanceof IdentityHashMap<?, ?>
                || table != null && table.getClass() == SET_FROM_MAP
                || hasIdentityHash(key) && isOrderedByHash(table);
    }

    /** Returns the parts of a key such as {@code List.of(a, b)} whose identity hashes decide its place in that table. */
    static List<Object> partsOf(@Nullable Object table, @Nullable Object key) {
        if (key == null || key instanceof String || key instanceof Number || !isOrderedByHash(table)) {
            return List.of();
        } else if (key instanceof Map.Entry<?, ?> pair && Layout.isJdk(key.getClass())) {
            return of(Arrays.asList(pair.getKey(), pair.getValue()));
        }
        return key instanceof Collection<?> ? of(key) : List.of();
    }

    static boolean isOrderedByHash(@Nullable Object table) {
        return table instanceof HashMap<?, ?> && !(table instanceof LinkedHashMap<?, ?>)
                || table instanceof HashSet<?> && !(table instanceof LinkedHashSet<?>)
                || table instanceof Hashtable<?, ?>
                || table instanceof ConcurrentHashMap<?, ?>
                || table instanceof ConcurrentHashMap.KeySetView<?, ?>;
    }

    /**
     * Returns those items of a collection, or keys of a map, that have an identity hash. Only the JDK's containers are
     * read, as iterating over another could run the game's code.
     */
    static List<Object> of(@Nullable Object container) {
        Object items = container instanceof Map<?, ?> map && Layout.isJdk(map.getClass()) ? map.keySet() : container;
        List<Object> keys = new ArrayList<>();
        if (items instanceof Collection<?> collection && Layout.isJdk(items.getClass())) {
            for (Object item : collection) {
                if (item != null && hasIdentityHash(item)) {
                    keys.add(item);
                }
            }
        }
        return keys;
    }

    /**
     * Whether the object's {@code hashCode} is the JVM's random one. That of a {@code Class} is not, as Molt computes it
     * from the name. Strings, numbers and enum constants are ruled out first, for speed.
     */
    static boolean hasIdentityHash(Object key) {
        return !(key instanceof String || key instanceof Number || key instanceof Enum<?> || key instanceof Class<?>)
                && INHERITS_HASH_CODE.get(key.getClass());
    }
}
