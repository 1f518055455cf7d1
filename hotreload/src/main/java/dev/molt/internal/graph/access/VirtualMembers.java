package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link Field}, {@link Method} and {@link Constructor} objects for members that a patch has added or
 * renamed, and that the JVM therefore does not know.
 *
 * <p>Each starts as a real member of a generated <em>model</em> class, which gives it its types and annotations. Its
 * declaring class is then overwritten with the patched class, and its accessor with one of Molt's.
 */
public final class VirtualMembers {
    private static final Map<Class<?>, String> ACCESSORS = Map.of(
            Field.class, "fieldAccessor", Method.class, "methodAccessor", Constructor.class, "constructorAccessor");

    private VirtualMembers() {}

    /**
     * Turns a model class's field into a field of {@code declarer}. The object is modified, so it must be a fresh one
     * from {@link LoadedMembers}.
     *
     * @param storage is given the finished field, and returns where its value is stored
     */
    public static Field field(Field model, Class<?> declarer, Function<Field, OpenField> storage) {
        adopt(model, declarer, 0);
        Object accessor = install(model, new FieldAccess(storage.apply(model)));
        Memory.setReference(model, Memory.offsetOf(Field.class, "overrideFieldAccessor"), accessor);
        return model;
    }

    /**
     * Turns a model class's method or constructor into one of {@code declarer}. The object is modified, so it must be a
     * fresh one from {@link LoadedMembers}.
     *
     * @param standIn the loaded member that the JVM sees when native code is asked about this one
     */
    public static <T extends Executable> T executable(
            T model, Class<?> declarer, @Nullable Executable standIn, Supplier<MethodHandle> body) {
        adopt(
                model,
                declarer,
                standIn == null ? 0 : Memory.bits(standIn, Memory.offsetOf(standIn.getClass(), "slot"), Integer.BYTES));
        install(model, new Call(model, body));
        return model;
    }

    /** Overwrites the member's modifiers. It must be a fresh object from the JVM, which no other code shares. */
    public static void setModifiers(Member member, int modifiers) {
        Memory.setBits(member, Memory.offsetOf(member.getClass(), "modifiers"), Integer.BYTES, modifiers);
    }

    /**
     * Makes a static field or a record's field look final, and refuse {@link Field#set}. It must be a fresh object from
     * the JVM, which no other code shares.
     */
    public static void makeFinal(Field field) {
        setModifiers(field, field.getModifiers() | Modifier.FINAL);
        Memory.setBits(field, Memory.offsetOf(Field.class, "trustedFinal"), 1, 1);
    }

    /**
     * Returns the handler that carries out reflective reads, writes or calls of a member that a patch has added or
     * renamed. Returns null for an ordinary member.
     */
    static @Nullable InvocationHandler accessorOf(Member member) {
        if (!(AdoptedClasses.loaderOf(member.getDeclaringClass()) instanceof GrowingLoader)) {
            return null;
        }
        return Memory.reference(member, accessorOffset(member)) instanceof Proxy accessor
                ? Proxy.getInvocationHandler(accessor)
                : null;
    }

    private static <T extends AccessibleObject & Member> void adopt(T model, Class<?> declarer, long slot) {
        // Annotations are parsed lazily, from the constant pool of the declaring class. So parse them now, while that
        // is still the model class.
        requireNonNull(model.getDeclaredAnnotations());
        Memory.setReference(model, Memory.offsetOf(model.getClass(), "clazz"), declarer);
        Memory.setBits(model, Memory.offsetOf(model.getClass(), "slot"), Integer.BYTES, slot);
    }

    private static Object install(Member member, InvocationHandler handler) {
        try {
            Class<?> type =
                    Class.forName("jdk.internal.reflect." + member.getClass().getSimpleName() + "Accessor");
            Object accessor =
                    Proxy.newProxyInstance(VirtualMembers.class.getClassLoader(), new Class<?>[] {type}, handler);
            Memory.setReference(member, accessorOffset(member), accessor);
            return accessor;
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long accessorOffset(Member member) {
        return Memory.offsetOf(member.getClass(), requireNonNull(ACCESSORS.get(member.getClass())));
    }

    /**
     * Unboxes and widens as reflection does, and throws its {@link IllegalArgumentException} where the value does not
     * fit.
     */
    private static @Nullable Object fit(@Nullable Object value, Class<?> type) {
        if (type.isInstance(value)) {
            return value;
        } else if (value == null && type.isPrimitive()) {
            throw new IllegalArgumentException("null is no " + type);
        }
        Object box = Array.newInstance(type, 1);
        Array.set(box, 0, value);
        return Array.get(box, 0);
    }

    private static void checkReceiver(Member member, @Nullable Object receiver) {
        if (Modifier.isStatic(member.getModifiers()) || member instanceof Constructor<?>) {
            LoadedClasses.initialize(member.getDeclaringClass());
        } else if (!member.getDeclaringClass().isInstance(requireNonNull(receiver))) {
            throw new IllegalArgumentException(receiver.getClass().getName() + " has no member " + member);
        }
    }

    /** Implements {@code get}, {@code set}, {@code getInt} and the other accessors of an added or renamed field. */
    record FieldAccess(OpenField storage) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method asked, @Nullable Object[] arguments)
                throws IllegalAccessException {
            Field field = storage.field();
            checkReceiver(field, arguments[0]);
            if (Modifier.isVolatile(field.getModifiers())) {
                VarHandle.fullFence();
            }
            if (arguments.length == 1) {
                return fit(storage.get(arguments[0]), asked.getReturnType());
            } else if (Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers())) {
                throw new IllegalAccessException("Can not set " + field);
            }
            storage.set(arguments[0], fit(arguments[1], field.getType()));
            return null;
        }
    }

    /** Serves {@link Method#invoke} and {@link Constructor#newInstance}. */
    static final class Call implements InvocationHandler {
        private final Executable member;
        private final Supplier<MethodHandle> linker;
        private volatile @Nullable MethodHandle body;

        Call(Executable member, Supplier<MethodHandle> linker) {
            this.member = member;
            this.linker = linker;
        }

        /** The handle that calls the member. It is linked at first use, as most members are listed but never called. */
        MethodHandle body() {
            MethodHandle known = body;
            if (known == null) {
                known = linker.get();
                body = known;
            }
            return known;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method asked, @Nullable Object[] arguments)
                throws ReflectiveOperationException {
            boolean isMethod = member instanceof Method;
            if (!isMethod && Modifier.isAbstract(member.getDeclaringClass().getModifiers())) {
                throw new InstantiationException(member.getName());
            }
            checkReceiver(member, arguments[0]);
            @Nullable
            Object[] given = Objects.requireNonNullElse((Object[]) arguments[isMethod ? 1 : 0], new Object[0]);
            Class<?>[] types = member.getParameterTypes();
            if (given.length != types.length) {
                throw new IllegalArgumentException("wrong number of arguments");
            }
            List<@Nullable Object> all = new ArrayList<>();
            if (isMethod && !Modifier.isStatic(member.getModifiers())) {
                all.add(arguments[0]);
            }
            for (int i = 0; i < types.length; i++) {
                all.add(fit(given[i], types[i]));
            }
            try {
                return body().invokeWithArguments(all);
            } catch (Throwable thrown) {
                throw new InvocationTargetException(thrown);
            }
        }
    }
}
