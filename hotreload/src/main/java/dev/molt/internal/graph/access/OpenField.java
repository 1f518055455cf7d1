package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field that can be read and written whatever its access: private, final, a record's, a lambda's or the JDK's. Values
 * are type-checked. The {@code holder} of each method is the object that has the field. For a static field it is
 * ignored, and the class is not initialized.
 */
public final class OpenField {
    private static final ClassValue<Map<String, OpenField>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, OpenField> computeValue(Class<?> type) {
            Map<String, OpenField> fields = new LinkedHashMap<>();
            boolean mayHaveGrown = AdoptedClasses.loaderOf(type) instanceof GrowingLoader;
            for (Field field : mayHaveGrown ? LoadedMembers.fields(type) : type.getDeclaredFields()) {
                fields.put(field.getName(), new OpenField(field, field, null));
            }
            return fields;
        }
    };

    private static final long CELL_BITS = Memory.offsetOf(Cell.class, "bits");
    private static final long CELL_REFERENCE = Memory.offsetOf(Cell.class, "reference");

    private final Field field;

    /** The loaded field that stores the value. After a rename, it has the old name. Unused for a field in a cell. */
    private final Field loaded;

    private final @Nullable AddedField added;
    private final Class<?> declaringClass;
    private final Class<?> type;
    private final boolean isStatic;
    private final long offset;

    /** The size of a primitive field in bytes, or zero for a reference. */
    private final int size;

    private OpenField(Field field, Field loaded, @Nullable AddedField added) {
        this.field = field;
        this.loaded = loaded;
        this.added = added;
        declaringClass = field.getDeclaringClass();
        type = field.getType();
        isStatic = Modifier.isStatic(field.getModifiers());
        if (added != null) {
            offset = type.isPrimitive() ? CELL_BITS : CELL_REFERENCE;
            size = type.isPrimitive() ? Long.BYTES : 0;
            return;
        }
        offset = isStatic ? Memory.staticOffsetOf(loaded) : Memory.offsetOf(declaringClass, loaded.getName());
        size = switch (type.descriptorString()) {
            case "J", "D" -> Long.BYTES;
            case "I", "F" -> Integer.BYTES;
            case "S", "C" -> Short.BYTES;
            case "B", "Z" -> Byte.BYTES;
            default -> 0;
        };
    }

    public static OpenField of(Field field) {
        return VirtualMembers.accessorOf(field) instanceof VirtualMembers.FieldAccess virtual
                ? virtual.storage()
                : of(field.getDeclaringClass(), field.getName());
    }

    /** Wraps a field that a patch has added, whose values are stored in {@link Cell}s. */
    public static OpenField inCells(Field field, AddedField added) {
        return new OpenField(field, field, added);
    }

    /** Wraps a field that a patch has renamed. Its values stay in the loaded field {@code loadedName}. */
    public static OpenField renamed(Field field, String loadedName) {
        return new OpenField(field, of(field.getDeclaringClass(), loadedName).field, null);
    }

    /** The class's spare reference, which points to an object's first {@link Cell}, or null if it has none. */
    public static @Nullable OpenField spareOf(Class<?> type) {
        if (!(AdoptedClasses.loaderOf(type) instanceof GrowingLoader) || type.getSuperclass() == null) {
            return null;
        }
        OpenField own = DECLARED.get(type).get(Cell.SPARE_FIELD);
        return own != null ? own : spareOf(type.getSuperclass());
    }

    /**
     * Whether the cells of the class's objects may refer to other objects: a patch has added an instance field of a
     * reference type to the class or a superclass, even if the field was removed since.
     */
    public static boolean mayHaveCells(@Nullable Class<?> type) {
        return type != null
                && AdoptedClasses.loaderOf(type) instanceof GrowingLoader loader
                && (loader.sourceMembers().hasCells(type) || mayHaveCells(type.getSuperclass()));
    }

    /** The instance fields of the class and its superclasses that are in cells. */
    static List<OpenField> addedTo(Class<?> type) {
        List<OpenField> fields = new ArrayList<>();
        for (Class<?> each = type;
                each != null && AdoptedClasses.loaderOf(each) instanceof GrowingLoader loader;
                each = each.getSuperclass()) {
            loader.sourceMembers().addedFields(each).stream()
                    .filter(field -> !field.isStatic)
                    .forEach(fields::add);
        }
        return fields;
    }

    /** The loaded field of that name. */
    public static OpenField of(Class<?> declaringClass, String name) {
        return requireNonNull(DECLARED.get(declaringClass).get(name), name);
    }

    /** The static fields of the class itself: those that the JVM has, and those that patches have added. */
    public static List<OpenField> staticsOf(Class<?> type) {
        List<OpenField> added = AdoptedClasses.loaderOf(type) instanceof GrowingLoader loader
                ? loader.sourceMembers().addedFields(type)
                : List.of();
        return Stream.concat(DECLARED.get(type).values().stream(), added.stream())
                .filter(each -> each.isStatic)
                .toList();
    }

    /**
     * The loaded instance fields of the class and its superclasses, superclasses first. Fields that patches have added
     * are not listed, but the spare reference that leads to their cells is.
     */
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

    /** Where the JVM keeps a loaded instance field within its object. */
    public long offset() {
        return offset;
    }

    /** Whether a patch has added this field, so that its values are stored in {@link Cell}s. */
    public boolean isInCells() {
        return added != null;
    }

    /**
     * Whether a patch has added this field and the object has not used it yet, so that a read could still run its
     * initializer.
     */
    public boolean isPendingIn(Object holder) {
        return added != null && !added.isUsedIn(holder);
    }

    public boolean isReference() {
        return size == 0;
    }

    /** Reads the field. A primitive is returned boxed. */
    public @Nullable Object get(@Nullable Object holder) {
        return size == 0 ? Memory.reference(base(holder, false), offset) : Bits.box(type, bits(holder));
    }

    /** Writes the field. A primitive must be in its exact wrapper class, such as {@code Long} for {@code long}. */
    public void set(@Nullable Object holder, @Nullable Object value) {
        if (size == 0) {
            Memory.setReference(base(holder, true), offset, type.cast(value));
        } else {
            setBits(holder, Bits.of(type, requireNonNull(value)));
        }
    }

    /** A method handle that reads or writes the field. It takes the holder first, unless the field is static. */
    public MethodHandle handle(boolean writes, boolean isVolatile) {
        if (added != null) {
            MethodHandle access = writes ? added.setter(isVolatile) : added.getter(isVolatile);
            return isStatic ? access : access.asType(access.type().changeParameterType(0, declaringClass));
        }
        return writes ? LoadedMembers.setter(loaded, isVolatile) : LoadedMembers.getter(loaded, isVolatile);
    }

    /** Writes a reference atomically, unless another thread has written one since {@code expected} was read. */
    public boolean replace(@Nullable Object holder, @Nullable Object expected, @Nullable Object value) {
        requireKind(size == 0);
        return Memory.replaceReference(base(holder, false), offset, expected, type.cast(value));
    }

    /** Reads a primitive field's raw bits, without boxing. */
    public long bits(@Nullable Object holder) {
        requireKind(size != 0);
        return Memory.bits(base(holder, false), offset, size);
    }

    public void setBits(@Nullable Object holder, long bits) {
        requireKind(size != 0);
        Memory.setBits(base(holder, true), offset, size, bits);
    }

    /** Gives {@code target}, a field of the same type, this field's value. */
    public void copy(Object holder, OpenField target, Object targetHolder) {
        if (size == 0) {
            target.set(targetHolder, get(holder));
        } else {
            target.setBits(targetHolder, bits(holder));
        }
    }

    /** The size of a primitive's storage in bytes. */
    int size() {
        return size;
    }

    /** Whether each object of that class has this field's value at its {@link #offset}. */
    boolean liesInObjectsOf(Class<?> holderType) {
        return added == null && !isStatic && declaringClass.isAssignableFrom(holderType);
    }

    /** The object that has the value at this field's offset: the holder, a cell, or the class for a static field. */
    Object base(@Nullable Object holder, boolean toWrite) {
        if (added != null) {
            return added.cell(holder, toWrite);
        }
        return isStatic ? declaringClass : requireNonNull(declaringClass.cast(holder));
    }

    void requireKind(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("That cannot be done with " + field);
        }
    }
}
