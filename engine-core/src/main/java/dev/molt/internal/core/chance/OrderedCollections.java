package dev.molt.internal.core.chance;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * What rewritten scripts call in place of {@code Set.of}, {@code Map.of} and their kin, whose order the JDK shuffles at
 * each launch. These keep the order of their arguments. They refuse nulls and duplicates as the originals do.
 */
public final class OrderedCollections {
    private OrderedCollections() {}

    /**
     * The bootstrap method for the overloads of {@code Set.of} and {@code Map.of} that have a fixed number of
     * arguments.
     */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type)
            throws ReflectiveOperationException {
        MethodType ofArray = MethodType.methodType(type.returnType(), Object[].class);
        return new ConstantCallSite(MethodHandles.lookup()
                .findStatic(OrderedCollections.class, type.returnType() == Set.class ? "of" : "ofPairs", ofArray)
                .asCollector(Object[].class, type.parameterCount()));
    }

    public static <E> Set<E> of(E[] elements) {
        if (elements.length < 2 || isFormatOne()) {
            return Set.of(elements);
        }
        Set<E> set = new LinkedHashSet<>();
        for (E element : elements) {
            if (!set.add(requireNonNull(element))) {
                throw new IllegalArgumentException("duplicate element: " + element);
            }
        }
        return Collections.unmodifiableSet(set);
    }

    public static Set<?> copyOf(Collection<?> elements) {
        return isFormatOne() ? Set.copyOf(elements) : of(new LinkedHashSet<>(elements).toArray());
    }

    public static Map<?, ?> ofPairs(Object[] keysAndValues) {
        Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[keysAndValues.length / 2];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = Map.entry(keysAndValues[2 * i], keysAndValues[2 * i + 1]);
        }
        return ofEntries(entries);
    }

    public static Map<?, ?> ofEntries(Map.Entry<?, ?>[] entries) {
        if (entries.length < 2 || isFormatOne()) {
            return Map.ofEntries(entries);
        }
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : entries) {
            if (map.put(requireNonNull(entry.getKey()), requireNonNull(entry.getValue())) != null) {
                throw new IllegalArgumentException("duplicate key: " + entry.getKey());
            }
        }
        return Collections.unmodifiableMap(map);
    }

    public static Map<?, ?> copyOf(Map<?, ?> map) {
        return isFormatOne() ? Map.copyOf(map) : ofEntries(map.entrySet().toArray(new Map.Entry<?, ?>[0]));
    }

    public static <T> Collector<T, ?, Set<?>> toUnmodifiableSet() {
        return Collectors.collectingAndThen(Collectors.<T>toSet(), OrderedCollections::copyOf);
    }

    public static <T, K, V> Collector<T, ?, Map<?, ?>> toUnmodifiableMap(Function<T, K> key, Function<T, V> value) {
        return Collectors.collectingAndThen(Collectors.toMap(key, value), OrderedCollections::copyOf);
    }

    public static <T, K, V> Collector<T, ?, Map<?, ?>> toUnmodifiableMap(
            Function<T, K> key, Function<T, V> value, BinaryOperator<V> merge) {
        return Collectors.collectingAndThen(Collectors.toMap(key, value, merge), OrderedCollections::copyOf);
    }

    /**
     * Whether a replay in the old file format 1 is playing. Such a replay needs the JDK's own {@code Set.of} and
     * {@code Map.of}, because this class's replacements call {@code hashCode()} on their elements at other times. A
     * script object's first {@code hashCode()} draws a seeded random number, so the replay's later numbers would shift.
     */
    private static boolean isFormatOne() {
        return SeededSources.current() != null && SeededSources.withClock() == null;
    }
}
