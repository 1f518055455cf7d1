package dev.molt.internal.graph.access;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** A primitive of any type as a {@code long}, and back. */
final class Bits {
    private Bits() {}

    /**
     * Returns the raw bits of a boxed primitive. It must be of the type's own wrapper class: an {@code Integer} is not
     * accepted for {@code long}.
     */
    static long of(Class<?> type, Object boxed) {
        return switch (type.descriptorString()) {
            case "J" -> (Long) boxed;
            case "D" -> Double.doubleToRawLongBits((Double) boxed);
            case "I" -> (Integer) boxed;
            case "F" -> Float.floatToRawIntBits((Float) boxed);
            case "S" -> (Short) boxed;
            case "C" -> (Character) boxed;
            case "B" -> (Byte) boxed;
            default -> (Boolean) boxed ? 1 : 0;
        };
    }

    static Object box(Class<?> type, long bits) {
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

    /**
     * A handle that turns a {@code long} of bits into a {@code float} or {@code double}. Other types need only a cast.
     */
    static MethodHandle decoder(Class<?> type) {
        MethodHandle decode = type == float.class
                ? find(Float.class, "intBitsToFloat", float.class, int.class)
                : find(Double.class, "longBitsToDouble", double.class, long.class);
        return MethodHandles.explicitCastArguments(decode, MethodType.methodType(type, long.class));
    }

    static MethodHandle encoder(Class<?> type) {
        MethodHandle encode = type == float.class
                ? find(Float.class, "floatToRawIntBits", int.class, float.class)
                : find(Double.class, "doubleToRawLongBits", long.class, double.class);
        return encode.asType(MethodType.methodType(long.class, type));
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?> parameter) {
        try {
            return MethodHandles.publicLookup().findStatic(owner, name, MethodType.methodType(result, parameter));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
