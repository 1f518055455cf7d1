package dev.molt.e2e;

import dev.molt.internal.control.command.Reply;
import dev.molt.internal.graph.access.OpenField;
import java.awt.Color;
import java.awt.Font;
import java.awt.datatransfer.DataFlavor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Judges a static field by the object that it holds, since a declared type such as {@code Map} does not say whether it can change. */
final class Immutability {
    /** A {@link ClassValue} only caches facts about a class, which are the same for every world. A reply's JSON is never changed. */
    private static final List<Class<?>> IMMUTABLE = List.of(
            String.class,
            Boolean.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            Enum.class,
            Pattern.class,
            Duration.class,
            LocalDateTime.class,
            Path.class,
            Color.class,
            Font.class,
            DataFlavor.class,
            Class.class,
            ClassValue.class,
            MethodHandle.class,
            MethodHandles.Lookup.class,
            VarHandle.class,
            StackWalker.class,
            OpenField.class,
            Reply.class,
            Type.class,
            Handle.class);

    private static final Pattern IMMUTABLE_CONTAINER = Pattern.compile(
            "java\\.util\\.(ImmutableCollections|Collections\\$(Unmodifiable|Empty)).*|org\\.pcollections\\..*");

    private Immutability() {}

    /** {@code owner} is null for a static field. */
    static boolean isConstant(Field field, Object owner) {
        if (!Modifier.isFinal(field.getModifiers())) {
            return false;
        } else if (field.getType().isPrimitive() || isImmutableType(field.getType())) {
            return true;
        }
        try {
            field.setAccessible(true);
            return isImmutable(field.get(owner));
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean isImmutableType(Class<?> type) {
        return IMMUTABLE.stream().anyMatch(each -> each.isAssignableFrom(type));
    }

    private static boolean isImmutable(Object value) {
        if (value == null || isImmutableType(value.getClass()) || value.getClass() == Object.class) {
            return true;
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return Array.getLength(value) == 0;
        } else if (IMMUTABLE_CONTAINER.matcher(type.getName()).matches()) {
            Collection<?> items = value instanceof Map<?, ?> map ? map.values() : (Collection<?>) value;
            return items.stream().allMatch(Immutability::isImmutable);
        } else if (!type.getName().startsWith("dev.molt.")) {
            // The JDK's lambdas are its comparators, whose fields cannot be opened.
            return type.isHidden();
        }
        for (; type != Object.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !isConstant(field, value)) {
                    return false;
                }
            }
        }
        return true;
    }
}
