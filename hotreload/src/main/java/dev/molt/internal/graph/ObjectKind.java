package dev.molt.internal.graph;

import dev.molt.Color;
import dev.molt.internal.graph.access.OpenField;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Classifies objects by whether a walk of the object graph may read their fields. */
public enum ObjectKind {
    /** Never changes, and holds nothing of interest: a string, a boxed number. */
    VALUE,
    /** An array, of objects or of primitives. */
    ARRAY,
    /** A {@code Class}, {@code Method}, {@code MethodHandle} or the like. Its fields belong to the JVM. */
    REFLECTION,
    /** An object such as a thread or a class loader. A walk never enters it, as it leads to the whole JVM. */
    OPAQUE,
    /** Any other object. All of its state is in its {@link #stateFields}. */
    FIELDS;

    private static final Set<Class<?>> VALUES = Set.of(
            String.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            Locale.class,
            Pattern.class,
            Color.class,
            StackTraceElement.class);
    private static final List<Class<?>> REFLECTIVE = List.of(
            Class.class,
            AccessibleObject.class,
            RecordComponent.class,
            MethodHandle.class,
            VarHandle.class,
            MethodType.class,
            MethodHandles.Lookup.class);
    private static final List<Class<?>> OWNED_BY_THE_JVM = List.of(
            Thread.class,
            ThreadGroup.class,
            ClassLoader.class,
            Module.class,
            ModuleLayer.class,
            Package.class,
            ProtectionDomain.class,
            CallSite.class,
            ClassValue.class,
            ReferenceQueue.class,
            FileSystem.class,
            Path.class,
            Charset.class);

    /**
     * The class of the JDK's native buffers for file paths, which a thread that has used a file keeps in a
     * thread-local. It counts as {@link #OPAQUE}, because each buffer is linked into the JDK's list of native
     * resources, which leads to every open jar and its manifest.
     */
    private static final String PATH_BUFFER = "sun.nio.fs.NativeBuffer";

    private static final ClassValue<ObjectKind> BY_CLASS = new ClassValue<>() {
        @Override
        protected ObjectKind computeValue(Class<?> type) {
            if (type.isArray()) {
                return ARRAY;
            } else if (VALUES.contains(type) || type.getPackageName().equals("java.time")) {
                return VALUE;
            } else if (REFLECTIVE.stream().anyMatch(each -> each.isAssignableFrom(type))) {
                return REFLECTION;
            }
            boolean isOpaque = type.getName().equals(PATH_BUFFER)
                    || OWNED_BY_THE_JVM.stream().anyMatch(each -> each.isAssignableFrom(type));
            return isOpaque ? OPAQUE : FIELDS;
        }
    };

    public static ObjectKind of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /**
     * The instance fields that hold an object's state. It throws a {@link LinkageError} if a field's type is missing.
     */
    public static List<OpenField> stateFields(Class<?> type) {
        return OpenField.instanceFieldsOf(type).stream()
                .filter(field -> !belongsToTheJvm(field.field()))
                .toList();
    }

    /**
     * Whether the JVM manages the field, so that it must not be copied. The garbage collector links {@code Reference}
     * objects through two of their fields, and a throwable's backtrace points into the JVM's own tables.
     */
    private static boolean belongsToTheJvm(Field field) {
        return field.getDeclaringClass() == Reference.class
                        && (field.getName().equals("next") || field.getName().equals("discovered"))
                || field.getDeclaringClass() == Throwable.class
                        && (field.getName().equals("backtrace")
                                || field.getName().equals("depth"));
    }
}
