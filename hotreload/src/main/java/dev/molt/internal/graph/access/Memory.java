package dev.molt.internal.graph.access;

import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** The operations of {@code Unsafe} that this package uses. They check nothing, so their callers must. */
final class Memory {
    private static final JdkInternals JDK = JdkInternals.open();
    private static final MethodHandle FIELD_OFFSET =
            JDK.method("objectFieldOffset", long.class, Class.class, String.class);
    private static final MethodHandle STATIC_OFFSET = JDK.method("staticFieldOffset", long.class, Field.class);
    private static final MethodHandle ALLOCATE = JDK.method("allocateInstance", Object.class, Class.class);
    private static final MethodHandle NEEDS_INITIALIZATION =
            JDK.method("shouldBeInitialized", boolean.class, Class.class);
    private static final MethodHandle GET_REFERENCE =
            JDK.method("getReference", Object.class, Object.class, long.class);
    private static final MethodHandle PUT_REFERENCE =
            JDK.method("putReference", void.class, Object.class, long.class, Object.class);
    private static final MethodHandle EXCHANGE_REFERENCE =
            JDK.method("compareAndSetReference", boolean.class, Object.class, long.class, Object.class, Object.class);
    private static final MethodHandle GET_BYTE = JDK.method("getByte", byte.class, Object.class, long.class);
    private static final MethodHandle GET_SHORT = JDK.method("getShort", short.class, Object.class, long.class);
    private static final MethodHandle GET_INT = JDK.method("getInt", int.class, Object.class, long.class);
    private static final MethodHandle GET_LONG = JDK.method("getLong", long.class, Object.class, long.class);
    private static final MethodHandle PUT_BYTE =
            JDK.method("putByte", void.class, Object.class, long.class, byte.class);
    private static final MethodHandle PUT_SHORT =
            JDK.method("putShort", void.class, Object.class, long.class, short.class);
    private static final MethodHandle PUT_INT = JDK.method("putInt", void.class, Object.class, long.class, int.class);
    private static final MethodHandle PUT_LONG =
            JDK.method("putLong", void.class, Object.class, long.class, long.class);

    private Memory() {}

    /** The offset of an instance field. A look-up by name also finds the JDK's fields that reflection hides. */
    static long offsetOf(Class<?> type, String fieldName) {
        try {
            return (long) FIELD_OFFSET.invokeExact(type, fieldName);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    /** The offset of a static field within its {@code Class} object. */
    static long staticOffsetOf(Field field) {
        try {
            return (long) STATIC_OFFSET.invokeExact(field);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    /** Defines a class in any loader. Null is the bootstrap loader, where the JDK's classes can see it. */
    static Class<?> define(byte[] bytes, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        try {
            return (Class<?>) JDK.method(
                            "defineClass",
                            Class.class,
                            String.class,
                            byte[].class,
                            int.class,
                            int.class,
                            ClassLoader.class,
                            ProtectionDomain.class)
                    .invokeWithArguments(null, bytes, 0, bytes.length, loader, domain);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    static Object allocate(Class<?> type) {
        try {
            return (Object) ALLOCATE.invokeExact(type);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    static boolean needsInitialization(Class<?> type) {
        try {
            return (boolean) NEEDS_INITIALIZATION.invokeExact(type);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    static @Nullable Object reference(Object base, long offset) {
        try {
            return (Object) GET_REFERENCE.invokeExact(base, offset);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    static void setReference(Object base, long offset, @Nullable Object value) {
        try {
            PUT_REFERENCE.invokeExact(base, offset, value);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    static boolean replaceReference(Object base, long offset, @Nullable Object expected, @Nullable Object value) {
        try {
            return (boolean) EXCHANGE_REFERENCE.invokeExact(base, offset, expected, value);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    /** Reads a primitive of {@code size} bytes, and returns its raw bits. */
    static long bits(Object base, long offset, int size) {
        try {
            return switch (size) {
                case Integer.BYTES -> (int) GET_INT.invokeExact(base, offset);
                case Long.BYTES -> (long) GET_LONG.invokeExact(base, offset);
                case Byte.BYTES -> (byte) GET_BYTE.invokeExact(base, offset);
                default -> (short) GET_SHORT.invokeExact(base, offset);
            };
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    static void setBits(Object base, long offset, int size, long bits) {
        try {
            if (size == Integer.BYTES) {
                PUT_INT.invokeExact(base, offset, (int) bits);
            } else if (size == Long.BYTES) {
                PUT_LONG.invokeExact(base, offset, bits);
            } else if (size == Byte.BYTES) {
                PUT_BYTE.invokeExact(base, offset, (byte) bits);
            } else {
                PUT_SHORT.invokeExact(base, offset, (short) bits);
            }
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }
}
