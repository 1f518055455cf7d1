package dev.molt.internal.carry;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the kind of node for the JDK's own classes, whose fields are closed to reflection. */
final class JdkValues {
    private JdkValues() {}

    /** Null for what holds no script object, or is not searched. */
    static @Nullable Function<Object, Node> maker(Class<?> type, Carry carry) {
        if (type == Class.class) {
            return value -> classNode((Class<?>) value, carry);
        }
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return containerMaker(type);
        }
        if (Map.Entry.class.isAssignableFrom(type)) {
            return JdkValues::entryNode;
        }
        if (type == Optional.class) {
            return value -> new Immutable(
                    value,
                    new Object[] {((Optional<?>) value).orElse(null)},
                    parts -> Optional.ofNullable(parts.get(0)));
        }
        if (type == WeakReference.class || type == SoftReference.class) {
            return value -> new Immutable(
                    value,
                    new Object[] {((Reference<?>) value).get()},
                    parts -> type == WeakReference.class
                            ? new WeakReference<>(parts.get(0))
                            : new SoftReference<>(parts.get(0)));
        }
        return cellMaker(type);
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Function<Object, Node> cellMaker(Class<?> type) {
        if (type == AtomicReference.class) {
            return Cell.maker(AtomicReference<@Nullable Object>::get, AtomicReference::set);
        }
        if (type == AtomicMarkableReference.class) {
            return Cell.maker(
                    AtomicMarkableReference<@Nullable Object>::getReference,
                    (cell, value) -> cell.set(value, cell.isMarked()));
        }
        if (type == AtomicStampedReference.class) {
            return Cell.maker(
                    AtomicStampedReference<@Nullable Object>::getReference,
                    (cell, value) -> cell.set(value, cell.getStamp()));
        }
        if (ThreadLocal.class.isAssignableFrom(type)) {
            return Cell.maker(ThreadLocal<@Nullable Object>::get, ThreadLocal::set);
        }
        if (type == AtomicReferenceArray.class) {
            return value -> {
                AtomicReferenceArray<@Nullable Object> array = (AtomicReferenceArray<@Nullable Object>) value;
                return new Cell(
                        array,
                        IntStream.range(0, array.length()).mapToObj(array::get).toArray(),
                        array::set);
            };
        }
        return null;
    }

    private static Function<Object, Node> containerMaker(Class<?> type) {
        if (type.getName().startsWith("java.util.ImmutableCollections$")) {
            return Immutable::collection;
        }
        if (EnumSet.class.isAssignableFrom(type) || type == EnumMap.class) {
            return value -> new Reordered(value, enumClassOf(value));
        }
        if (JdkBase.keepsContents(type)) {
            return value -> {
                Comparator<?> comparator = Reordered.comparatorOf(value);
                return comparator == null && !Reordered.isRange(value)
                        ? new Contents(value, value)
                        : new Reordered(value, comparator);
            };
        }
        return value -> {
            SerialForm form = SerialForm.of(value);
            return form == null ? View.of(value) : new Wrapper(value, form);
        };
    }

    private static Class<?> enumClassOf(Object container) {
        Collection<?> keys = container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
        return keys.isEmpty()
                ? requireNonNull(SerialForm.of(container)).classes().stream()
                        .filter(Class::isEnum)
                        .findFirst()
                        .orElseThrow()
                : ((Enum<?>) keys.iterator().next()).getDeclaringClass();
    }

    private static Node classNode(Class<?> type, Carry carry) {
        Class<?> successor = carry.succession.successor(type);
        if (successor == null) {
            carry.notes.vanished(type);
        }
        return Node.fixed(type, successor);
    }

    private static Node entryNode(Object value) {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
        return new Immutable(
                entry,
                new Object[] {entry.getKey(), entry.getValue()},
                parts -> new AbstractMap.SimpleEntry<>(parts.get(0), parts.get(1)));
    }
}
