package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Successors;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value to a field's new type if that loses nothing, such as an {@code int} to a {@code long}. Recursion
 * follows the declared type, so cyclic data cannot make it loop.
 */
public final class Conversions {
    /** The marker that {@link #convert} returns if converting would lose data, such as 2.5 to an {@code int}. */
    public static final Object LOSSY = new Object();

    private Conversions() {}

    /** Returns the converted value, the same object if it already fits, or {@link #LOSSY}. */
    public static @Nullable Object convert(@Nullable Object value, Type type) {
        Class<?> raw = TypeRules.erasure(type);
        if (value == null) {
            return raw.isPrimitive() ? LOSSY : null;
        }
        Class<?> boxed = MethodType.methodType(raw).wrap().returnType();
        boolean hasItemType = type instanceof ParameterizedType && Layout.isJdk(raw) && Containers.hasItems(value);
        if (boxed.isInstance(value) && !hasItemType) {
            return type instanceof ParameterizedType generic ? toHolder(value, generic) : value;
        }
        if (value instanceof Character letter && Number.class.isAssignableFrom(boxed)) {
            return toNumber((int) letter, boxed);
        }
        if (value instanceof Map<?, ?> map) {
            return Map.class.isAssignableFrom(raw) ? toMap(map, type, raw) : LOSSY;
        }
        if (Containers.hasItems(value)) {
            return toSequence(value, type, raw);
        }
        if (value instanceof Number number) {
            return toNumber(number, boxed);
        }
        String text = value instanceof Enum<?> constant
                ? constant.name()
                : value instanceof String || value instanceof Character ? value.toString() : null;
        return text == null ? LOSSY : fromText(text, boxed);
    }

    /**
     * Returns a generic object such as a {@code Box<T>} unchanged if its contents fit the new type arguments, and
     * otherwise {@link #LOSSY}. Only for an {@code Optional} does it also try to convert the contents.
     */
    private static Object toHolder(Object holder, ParameterizedType type) {
        if (holder instanceof Optional<?> optional) {
            Object held = optional.orElse(null);
            Object item = convert(held, TypeRules.argument(type, 0));
            return item == held ? holder : item == LOSSY ? LOSSY : Optional.ofNullable(item);
        }
        Class<?> raw = TypeRules.erasure(type);
        if (raw == AtomicReference.class) {
            return fits(((AtomicReference<?>) holder).get(), TypeRules.argument(type, 0)) ? holder : LOSSY;
        }
        List<Type> variables = List.of(raw.getTypeParameters());
        for (Field field : Layout.isJdk(raw) ? List.<Field>of() : Layout.of(raw).instanceFields()) {
            Object held = Reflect.get(field, holder);
            boolean many = held instanceof Object[] && field.getType().isArray()
                    || held instanceof Collection<?> && Collection.class.isAssignableFrom(field.getType());
            int index = variables.indexOf(many ? TypeRules.itemOf(field.getGenericType()) : field.getGenericType());
            if (index >= 0
                    && !Arrays.stream(many ? itemsOf(held) : new Object[] {held})
                            .allMatch(item -> fits(item, TypeRules.argument(type, index)))) {
                return LOSSY;
            }
        }
        return holder;
    }

    private static @Nullable Object[] itemsOf(@Nullable Object many) {
        return many instanceof Object[] array
                ? array
                : many instanceof Collection<?> items ? items.toArray() : new Object[0];
    }

    private static boolean fits(@Nullable Object value, Type type) {
        return value == null || TypeRules.erasure(type).isInstance(value);
    }

    private static @Nullable Object fromText(String text, Class<?> type) {
        if (type.isEnum()) {
            Field constant = Successors.field(
                    text,
                    Layout.of(type).staticFields().stream()
                            .filter(Field::isEnumConstant)
                            .toList());
            return constant == null ? LOSSY : Reflect.get(constant, null);
        }
        if (type == Character.class && text.length() == 1) {
            return text.charAt(0);
        }
        return type == String.class ? text : LOSSY;
    }

    private static Object toNumber(Number number, Class<?> type) {
        Number converted = switch (type.getName()) {
            case "java.lang.Byte" -> Byte.valueOf(number.byteValue());
            case "java.lang.Short" -> Short.valueOf(number.shortValue());
            case "java.lang.Integer" -> Integer.valueOf(number.intValue());
            case "java.lang.Long" -> Long.valueOf(number.longValue());
            case "java.lang.Float" -> Float.valueOf(number.floatValue());
            case "java.lang.Double" -> Double.valueOf(number.doubleValue());
            default -> null;
        };
        if (converted == null || !Layout.isJdk(number.getClass())) {
            return LOSSY;
        }
        if (!Double.isFinite(number.doubleValue()) || !Double.isFinite(converted.doubleValue())) {
            return Double.compare(number.doubleValue(), converted.doubleValue()) == 0 ? converted : LOSSY;
        }
        // The double 0.1 and the float 0.1f differ slightly, but whoever typed them meant the same number.
        boolean printsAlike = number instanceof Double && converted.toString().equals(number.toString());
        return printsAlike || exact(number).compareTo(exact(converted)) == 0 ? converted : LOSSY;
    }

    private static BigDecimal exact(Number number) {
        return number instanceof Float || number instanceof Double
                ? new BigDecimal(number.doubleValue())
                : new BigDecimal(number.toString());
    }

    private static Object toSequence(Object value, Type type, Class<?> raw) {
        List<@Nullable Object> items = value instanceof Collection<?> collection
                ? new ArrayList<>(collection)
                : IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> Array.get(value, i))
                        .toList();
        List<@Nullable Object> converted = convertAll(items, TypeRules.itemOf(type));
        if (converted == null) {
            return LOSSY;
        }
        if (raw.isInstance(value) && converted == items) {
            return value;
        }
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            IntStream.range(0, items.size()).forEach(i -> Array.set(array, i, converted.get(i)));
            return array;
        }
        if (!Collection.class.isAssignableFrom(raw) || !Containers.covers(raw)) {
            return LOSSY;
        }
        try {
            Collection<@Nullable Object> made =
                    Containers.collection(raw, TypeRules.erasure(TypeRules.itemOf(type)), orderToKeep(value, raw));
            made.addAll(converted);
            return made.size() == items.size() ? made : LOSSY;
        } catch (NullPointerException | ClassCastException refused) {
            return LOSSY;
        }
    }

    private static Object toMap(Map<?, ?> map, Type type, Class<?> raw) {
        List<@Nullable Object> keys = new ArrayList<>(map.keySet());
        List<@Nullable Object> values = new ArrayList<>(map.values());
        List<@Nullable Object> newKeys = convertAll(keys, TypeRules.argument(type, 0));
        List<@Nullable Object> newValues = convertAll(values, TypeRules.argument(type, 1));
        if (raw.isInstance(map) && newKeys == keys && newValues == values) {
            return map;
        }
        if (newKeys == null || newValues == null || !Containers.covers(raw)) {
            return LOSSY;
        }
        try {
            Map<@Nullable Object, @Nullable Object> made =
                    Containers.map(raw, TypeRules.erasure(TypeRules.argument(type, 0)), orderToKeep(map, raw));
            IntStream.range(0, keys.size()).forEach(i -> made.put(newKeys.get(i), newValues.get(i)));
            return made.size() == map.size() ? made : LOSSY;
        } catch (NullPointerException | ClassCastException refused) {
            return LOSSY;
        }
    }

    /** Converts each item. Returns the same list if none had to change, and null if one cannot be converted. */
    private static @Nullable List<@Nullable Object> convertAll(List<@Nullable Object> items, Type type) {
        List<@Nullable Object> converted = new ArrayList<>(items.size());
        boolean same = true;
        for (Object item : items) {
            Object each = convert(item, type);
            if (each == LOSSY) {
                return null;
            }
            same &= each == item;
            converted.add(each);
        }
        return same ? items : converted;
    }

    /**
     * Returns the container if it is sorted and its class fits the declared type, so that the converted copy can keep
     * its order. Otherwise returns null.
     */
    private static @Nullable Object orderToKeep(Object container, Class<?> declared) {
        boolean sorted = container instanceof TreeSet<?>
                || container instanceof TreeMap<?, ?>
                || container instanceof PriorityQueue<?>;
        return sorted && declared.isInstance(container) ? container : null;
    }
}
