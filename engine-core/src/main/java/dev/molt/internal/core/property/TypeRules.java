package dev.molt.internal.core.property;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.script.StockScripts;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides which declared types can be saved, and how. */
public final class TypeRules {
    /**
     * How much of an object is saved. A scene stores only its properties, by the declared type of the field. A reload
     * that parks a value stores all of its fields, by the object's actual class.
     */
    private enum Depth {
        PROPERTIES,
        WHOLE
    }

    private final Depth depth;
    private final Predicate<Class<?>> isOwn;
    private final Set<Class<?>> openRecords = new HashSet<>();

    private TypeRules(Depth depth) {
        this(depth, ScriptOrigin::owns);
    }

    private TypeRules(Depth depth, Predicate<Class<?>> isOwn) {
        this.depth = depth;
        this.isOwn = isOwn.or(StockScripts::defines);
    }

    /**
     * Returns the converter between values of this type and the JSON of scene files, or null if the type cannot be
     * saved.
     */
    public static @Nullable ValueType of(Type type) {
        return new TypeRules(Depth.PROPERTIES).find(type);
    }

    /**
     * Returns how scenes store this field, or null if its type cannot be saved. Records and plain objects can be saved
     * only if their class is the project's own. For a field of a hot-reloaded script, that excludes the host's classes,
     * even if they are loaded from a folder and not from a jar.
     */
    static @Nullable ValueType of(Field field) {
        boolean live = field.getDeclaringClass().getClassLoader() instanceof ScriptOrigin;
        return new TypeRules(
                        Depth.PROPERTIES,
                        live ? type -> type.getClassLoader() instanceof ScriptOrigin : ScriptOrigin::owns)
                .find(field.getGenericType());
    }

    /** As {@link #of(Type)}, but it accepts every record class, whether or not the project declares it. */
    static @Nullable ValueType withRecords(Type type) {
        return new TypeRules(Depth.PROPERTIES, Class::isRecord).find(type);
    }

    /** As {@link #of(Type)}, but a plain object keeps its private and final fields too. */
    public static @Nullable ValueType whole(Type type) {
        return new TypeRules(Depth.WHOLE).find(type);
    }

    /**
     * Returns a JSON converter that keeps private and final fields too, as {@link #whole} does. It is for values of
     * exactly this class and never a subclass, so the JSON need not include the class's name.
     */
    static @Nullable ValueType exactly(Class<?> type) {
        return new TypeRules(Depth.WHOLE).findExact(type);
    }

    /** Every named instance field of the class that can be saved. */
    public static Map<String, Attribute> wholeFields(Class<?> type) {
        Map<String, Attribute> fields = new LinkedHashMap<>();
        for (Field field : Layout.of(type).instanceFields()) {
            ValueType valueType = field.isSynthetic() ? null : whole(field.getGenericType());
            if (valueType != null) {
                fields.put(field.getName(), new Attribute(field, valueType));
            }
        }
        return fields;
    }

    /** Whether it is one of JOML's vectors. */
    public static boolean isVector(Class<?> type) {
        return VectorType.covers(type);
    }

    public static Class<?> erasure(Type type) {
        if (type instanceof Class<?> plain) {
            return plain;
        }
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        }
        if (type instanceof GenericArrayType array) {
            return erasure(array.getGenericComponentType()).arrayType();
        }
        return erasure(
                type instanceof WildcardType wild ? wild.getUpperBounds()[0] : ((TypeVariable<?>) type).getBounds()[0]);
    }

    /** The declared type of an array's or collection's items, or of a map's values; {@code Object} if unknown. */
    public static Type itemOf(Type type) {
        if (type instanceof GenericArrayType array) {
            return array.getGenericComponentType();
        }
        Class<?> raw = erasure(type);
        return raw.isArray() ? raw.getComponentType() : argument(type, Map.class.isAssignableFrom(raw) ? 1 : 0);
    }

    public static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic && index < generic.getActualTypeArguments().length
                ? generic.getActualTypeArguments()[index]
                : Object.class;
    }

    private @Nullable ValueType find(Type type) {
        Class<?> raw = erasure(type);
        boolean open = raw == Object.class
                || !raw.isArray()
                        && (ScriptOrigin.owns(raw) || StockScripts.defines(raw))
                        && !raw.isEnum()
                        && !raw.isRecord()
                        && !Component.class.isAssignableFrom(raw);
        return depth == Depth.WHOLE && open ? new TaggedType(raw) : findExact(type);
    }

    private @Nullable ValueType findExact(Type type) {
        Class<?> raw = erasure(type);
        ValueType simple = ScalarType.of(raw);
        if (simple != null) {
            return simple;
        }
        if (VectorType.covers(raw)) {
            return new VectorType(raw);
        }
        if (raw.isEnum()) {
            return new EnumType(raw);
        }
        if (raw == Actor.class || Component.class.isAssignableFrom(raw)) {
            return new ReferenceType(raw);
        }
        if (raw.isArray() || Containers.covers(raw)) {
            return container(type, raw);
        }
        return isOwn.test(raw) ? scriptClass(raw) : null;
    }

    private @Nullable ValueType container(Type type, Class<?> raw) {
        ValueType item = find(itemOf(type));
        if (item == null) {
            return null;
        }
        if (raw.isArray()) {
            return new ArrayType(raw.getComponentType(), item);
        }
        Class<?> keyClass = erasure(argument(type, 0));
        if (!Map.class.isAssignableFrom(raw)) {
            return new CollectionType(raw, keyClass, item);
        }
        ValueType key = find(argument(type, 0));
        return key == null ? null : new MapType(raw, keyClass, key, item);
    }

    private @Nullable ValueType scriptClass(Class<?> raw) {
        if (raw.isInterface()) {
            return new ReferenceType(raw);
        }
        if (raw.isRecord()) {
            return record(raw);
        }
        Class<?> base = raw;
        while (base != null && isOwn.test(base)) {
            base = base.getSuperclass();
        }
        boolean inner = raw.getEnclosingClass() != null && !Modifier.isStatic(raw.getModifiers());
        if (base != Object.class || inner || Modifier.isAbstract(raw.getModifiers())) {
            return null;
        }
        return new ObjectType(
                raw,
                depth == Depth.WHOLE,
                () -> depth == Depth.WHOLE ? wholeFields(raw) : Layout.of(raw).properties());
    }

    private @Nullable ValueType record(Class<?> raw) {
        Supplier<Map<String, Attribute>> parts = () -> {
            Map<String, Attribute> found = new LinkedHashMap<>();
            TypeRules inner = new TypeRules(depth, isOwn);
            for (RecordComponent part : raw.getRecordComponents()) {
                Field field = requireNonNull(Layout.of(raw).namedFields().get(part.getName()));
                found.put(part.getName(), new Attribute(field, requireNonNull(inner.find(part.getGenericType()))));
            }
            return found;
        };
        // A record may have a component of its own type. To end that recursion, a record that was seen before counts as
        // saveable, so the result depends on its other components.
        boolean saveable = !openRecords.add(raw)
                || Arrays.stream(raw.getRecordComponents()).allMatch(part -> find(part.getGenericType()) != null);
        return saveable ? new ObjectType(raw, depth == Depth.WHOLE, parts) : null;
    }
}
