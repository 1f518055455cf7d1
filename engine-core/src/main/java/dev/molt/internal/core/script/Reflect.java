package dev.molt.internal.core.script;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reflection without checked exceptions. An exception from a script's own code is rethrown as it is, not wrapped. */
public final class Reflect {
    private static final ClassValue<Constructor<?>> BLANK = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            return borrowConstructor(type, requireNonNull(noArgumentConstructor(Object.class)));
        }
    };

    private static final ClassValue<Optional<Constructor<?>>> PLAIN = new ClassValue<>() {
        @Override
        protected Optional<Constructor<?>> computeValue(Class<?> type) {
            return Optional.<Constructor<?>>ofNullable(noArgumentConstructor(type))
                    .filter(Constructor::trySetAccessible);
        }
    };

    private Reflect() {}

    /**
     * Invalidates the cached constructor of a class. Call it when a patch may have changed the class's constructors.
     */
    public static void forget(Class<?> type) {
        PLAIN.remove(type);
    }

    public static @Nullable Object get(Field field, @Nullable Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void set(Field field, @Nullable Object holder, @Nullable Object value) {
        try {
            field.set(holder, value);
        } catch (IllegalAccessException e) {
            throw new MoltException("'" + field.getName() + "' is a constant, and cannot be set.", e);
        }
    }

    public static @Nullable Object call(Method method, @Nullable Object receiver, @Nullable Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    public static <T> T construct(Constructor<T> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    /** Runs the no-argument constructor, whatever its access. */
    public static <T> T construct(Class<T> type) {
        Optional<Constructor<?>> plain = Modifier.isAbstract(type.getModifiers()) ? Optional.empty() : PLAIN.get(type);
        return type.cast(construct(plain.orElseThrow(() -> new MoltException(
                type.getSimpleName() + " is not a script: it needs to be concrete, with a no-argument constructor."))));
    }

    public static boolean canConstruct(Class<?> type) {
        return PLAIN.get(type).isPresent();
    }

    /** An instance with every field zero, on which no constructor has run. */
    public static Object allocate(Class<?> type) {
        return construct(BLANK.get(type));
    }

    /** A constructor that makes a {@code type}, but runs only the given constructor of one of its superclasses. */
    public static Constructor<?> borrowConstructor(Class<?> type, Constructor<?> ofSuperclass) {
        try {
            // The class is looked up by name, because naming it in the source causes a javac warning that cannot be
            // suppressed.
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, ofSuperclass);
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    public static @Nullable Constructor<?> noArgumentConstructor(Class<?> type) {
        try {
            return type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    /** Throws anything without declaring it. The return type only lets a caller write {@code throw}. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private static RuntimeException unwrap(ReflectiveOperationException e) {
        Throwable cause = e.getCause();
        return e instanceof InvocationTargetException && cause != null ? rethrow(cause) : new IllegalStateException(e);
    }
}
