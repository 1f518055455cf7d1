package dev.molt.internal.carry;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JDK value that is a plain function of its parts: an {@code Optional}, a {@code List.of}, a wrapper. */
final class Immutable extends Derived {
    private final Function<List<@Nullable Object>, @Nullable Object> maker;

    Immutable(Object old, @Nullable Object[] parts, Function<List<@Nullable Object>, @Nullable Object> maker) {
        super(old, parts);
        this.maker = maker;
    }

    static Immutable collection(Object old) {
        return new Immutable(
                old,
                Contents.snapshot(old),
                old instanceof List<?> ? Immutable::list : old instanceof Set<?> ? Immutable::set : Immutable::map);
    }

    @Override
    boolean readsParts() {
        return (old instanceof Set<?> || old instanceof Map<?, ?>)
                && Arrays.stream(parts).anyMatch(Node.class::isInstance);
    }

    @Override
    @Nullable
    Object rebuild(Carry carry) {
        return maker.apply(resolvedParts(carry));
    }

    /** Unlike {@code List.of}, this allows null, as the original may have. */
    private static Object list(List<@Nullable Object> items) {
        return items.stream().toList();
    }

    private static Object set(List<@Nullable Object> items) {
        Set<Object> ordered =
                items.stream().filter(Objects::nonNull).collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Object> compact = Set.of(ordered.toArray());
        return sameOrder(compact, ordered) ? compact : Collections.unmodifiableSet(ordered);
    }

    private static Object map(List<@Nullable Object> pairs) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            if (pairs.get(i) != null && pairs.get(i + 1) != null) {
                map.put(pairs.get(i), pairs.get(i + 1));
            }
        }
        Map<Object, Object> compact = Map.copyOf(map);
        return sameOrder(compact.keySet(), map.keySet()) ? compact : Collections.unmodifiableMap(map);
    }

    /** The JDK scrambles the order of its immutable sets and maps, and a reload must not change a game's course. */
    private static boolean sameOrder(Set<Object> a, Set<Object> b) {
        return Arrays.equals(a.toArray(), b.toArray());
    }
}
