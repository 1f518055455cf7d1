package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A field that can be read and written whatever its access: private, final, a record's, a lambda's or the JDK's. Types are checked
 * as reflection would. The holder of a static field is ignored, and its class is not initialized.
 */
public final class OpenField {
    private static final ClassValue<Map<String, OpenField>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, OpenField> computeValue(Class<?> type) {
            Map<String, OpenField> fields = new LinkedHashMap<>();
            for (Field field : type.getDeclaredFields()) {
                fields.put(field.getName(), new OpenField(field));
            }
            return fields;
        }
    };

    private final Field field;
    private final Class<?> declaringClass;
    private final Class<?> type;
    private final boolean isStatic;
    private final long offset;

    /** In bytes; zero for a reference. */
    private final int size;

    private OpenField(Field field) {
        this.field = field;
        declaringClass = field.getDeclaringClass();
        type = field.getType();
        isStatic = Modifier.isStatic(field.getModifiers());
        offset = isStatic ? Memory.staticOffsetOf(field) : Memory.offsetOf(declaringClass, field.getName());
        size = switch (type.descriptorString()) {
            case "J", "D" -> Long.BYTES;
            case "I", "F" -> Integer.BYTES;
            case "S", "C" -> Short.BYTES;
            case "B", "Z" -> Byte.BYTES;
            default -> 0;
        };
    }

    public static OpenField of(Field field) {
        return of(field.getDeclaringClass(), field.getName());
    }

    public static OpenField of(Class<?> declaringClass, String name) {
        return requireNonNull(DECLARED.get(declaringClass).get(name), name);
    }

    /** The static fields that the class itself declares. */
    public static List<OpenField> staticsOf(Class<?> type) {
        return DECLARED.get(type).values().stream()
                .filter(each -> each.isStatic)
                .toList();
    }

    /** The instance fields of the class and its superclasses, theirs first. */
    public static List<OpenField> instanceFieldsOf(Class<?> type) {
        List<OpenField> fields =
                type.getSuperclass() == null ? new ArrayList<>() : instanceFieldsOf(type.getSuperclass());
        DECLARED.get(type).values().stream().filter(each -> !each.isStatic).forEach(fields::add);
        return fields;
    }

    public Field field() {
        return field;
    }

    public String name() {
        return field.getName();
    }

    public Class<?> type() {
        return type;
    }

    public boolean isReference() {
        return size == 0;
    }

    /** A primitive comes boxed. */
    public @Nullable Object get(@Nullable Object holder) {
        if (size == 0) {
            return Memory.reference(base(holder), offset);
        }
        long bits = bits(holder);
        return switch (type.descriptorString()) {
            case "J" -> Long.valueOf(bits);
            case "D" -> Double.valueOf(Double.longBitsToDouble(bits));
            case "I" -> Integer.valueOf((int) bits);
            case "F" -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case "S" -> Short.valueOf((short) bits);
            case "C" -> Character.valueOf((char) bits);
            case "B" -> Byte.valueOf((byte) bits);
            default -> Boolean.valueOf(bits != 0);
        };
    }

    /** A primitive must come in its own box. */
    public void set(@Nullable Object holder, @Nullable Object value) {
        if (size == 0) {
            Memory.setReference(base(holder), offset, type.cast(value));
            return;
        }
        Object boxed = requireNonNull(value);
        setBits(
                holder,
                switch (type.descriptorString()) {
                    case "J" -> (Long) boxed;
                    case "D" -> Double.doubleToRawLongBits((Double) boxed);
                    case "I" -> (Integer) boxed;
                    case "F" -> Float.floatToRawIntBits((Float) boxed);
                    case "S" -> (Short) boxed;
                    case "C" -> (Character) boxed;
                    case "B" -> (Byte) boxed;
                    default -> (Boolean) boxed ? 1 : 0;
                });
    }

    /** Writes a reference atomically, unless another thread has written one since {@code expected} was read. */
    public boolean replace(@Nullable Object holder, @Nullable Object expected, @Nullable Object value) {
        requireKind(size == 0);
        return Memory.replaceReference(base(holder), offset, expected, type.cast(value));
    }

    /** A primitive's bits, which take no box. */
    public long bits(@Nullable Object holder) {
        requireKind(size != 0);
        return Memory.bits(base(holder), offset, size);
    }

    public void setBits(@Nullable Object holder, long bits) {
        requireKind(size != 0);
        Memory.setBits(base(holder), offset, size, bits);
    }

    /** Gives {@code target}, a field of the same type, this field's value. */
    public void copy(Object holder, OpenField target, Object targetHolder) {
        if (size == 0) {
            target.set(targetHolder, get(holder));
        } else {
            target.setBits(targetHolder, bits(holder));
        }
    }

    private Object base(@Nullable Object holder) {
        return isStatic ? declaringClass : requireNonNull(declaringClass.cast(holder));
    }

    private void requireKind(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("That cannot be done with " + field);
        }
    }
}
