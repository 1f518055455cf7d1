package dev.molt.internal.carry;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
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
        return Set.of(items.stream().filter(Objects::nonNull).distinct().toArray());
    }

    private static Object map(List<@Nullable Object> pairs) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            if (pairs.get(i) != null && pairs.get(i + 1) != null) {
                map.put(pairs.get(i), pairs.get(i + 1));
            }
        }
        return Map.copyOf(map);
    }
}
