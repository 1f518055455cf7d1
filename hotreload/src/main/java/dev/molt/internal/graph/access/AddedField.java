package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.rewind.NotRewound;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field that a patch has given a loaded class. An object gets its {@link Cell} at the field's first use, so adding a field takes no
 * search for the objects. Safe on any thread.
 */
@NotRewound
public final class AddedField {
    private static final MethodHandle TO_READ = finder("toRead");
    private static final MethodHandle TO_WRITE = finder("toWrite");

    private final Class<?> owner;
    private final String name;
    private final Class<?> type;
    private final boolean isStatic;

    /** Where the list of cells begins: in the object, or for a static field in {@link #ownCells}. */
    private final OpenField spare;

    /** The holders whose first value is being worked out. An initializer that leads back to its own field reads zero, as in Java. */
    private final Set<Object> beginning = Collections.newSetFromMap(new IdentityHashMap<>(1));

    @SuppressWarnings("UnusedVariable") // It is read and written through "spare".
    private @Nullable Cell ownCells;

    private volatile long since = Long.MAX_VALUE;
    private final Function<Object, @Nullable Object> firstValue;
    private volatile List<OpenField> predecessors = List.of();

    /** {@code firstValue} says what the field holds in an object that is older than the field. */
    public AddedField(
            Class<?> owner,
            String name,
            Class<?> type,
            boolean isStatic,
            Function<Object, @Nullable Object> firstValue) {
        this.firstValue = firstValue;
        this.owner = owner;
        this.name = name;
        this.type = type;
        this.isStatic = isStatic;
        spare = isStatic ? OpenField.of(AddedField.class, "ownCells") : requireNonNull(OpenField.spareOf(owner));
    }

    /** Gives a copy that {@code Object.clone} has made cells of its own. */
    public static void separate(Object original, @Nullable Object copy) {
        OpenField spare = OpenField.spareOf(original.getClass());
        // A script's own clone method has separated the two already, and may have changed the copy since.
        if (spare != null
                && copy != null
                && copy != original
                && copy.getClass() == original.getClass()
                && spare.get(original) == spare.get(copy)) {
            // Both objects must share what an initializer makes, so it has to run before the cells are copied.
            OpenField.addedTo(original.getClass()).forEach(field -> field.get(original));
            spare.set(copy, spare.get(original) instanceof Cell first ? first.copy() : null);
        }
    }

    public String name() {
        return name;
    }

    public Class<?> type() {
        return type;
    }

    /** Has the field begin with the value of the one of those that its object has, as it has moved here from there. */
    public void takeOver(List<OpenField> fields) {
        predecessors = fields;
    }

    /** Call it once the new constructors are in place. They set the field themselves in every object that is made from now on. */
    public void noteInstalled() {
        since = Cell.nextEpoch();
    }

    /** Takes the holder, unless the field is static. The JIT compiles it to a few loads. */
    public MethodHandle getter(boolean isVolatile) {
        MethodHandle value = valueHandle(isVolatile ? VarHandle.AccessMode.GET_VOLATILE : VarHandle.AccessMode.GET);
        if (type == float.class || type == double.class) {
            value = MethodHandles.filterReturnValue(value, Bits.decoder(type));
        }
        return MethodHandles.collectArguments(
                MethodHandles.explicitCastArguments(value, MethodType.methodType(type, Cell.class)),
                0,
                cellOf(TO_READ));
    }

    /** Takes the holder, unless the field is static, and then the value. */
    public MethodHandle setter(boolean isVolatile) {
        MethodHandle value = valueHandle(isVolatile ? VarHandle.AccessMode.SET_VOLATILE : VarHandle.AccessMode.SET);
        if (type == float.class || type == double.class) {
            value = MethodHandles.filterArguments(value, 1, Bits.encoder(type));
        }
        return MethodHandles.collectArguments(
                MethodHandles.explicitCastArguments(value, MethodType.methodType(void.class, Cell.class, type)),
                0,
                cellOf(TO_WRITE));
    }

    /** A cell that is about to be written needs no first value. */
    Cell cell(@Nullable Object holder, boolean toWrite) {
        Object base = isStatic ? this : requireNonNull(owner.cast(holder));
        Cell first = (Cell) spare.get(base);
        return toWrite ? toWrite(first, base) : toRead(first, base);
    }

    Cell toRead(@Nullable Cell first, Object holder) {
        Cell cell = among(first);
        return cell != null ? cell : begin(holder);
    }

    Cell toWrite(@Nullable Cell first, Object holder) {
        Cell cell = among(first);
        return cell != null ? cell : attach(holder, null);
    }

    private @Nullable Cell among(@Nullable Cell first) {
        for (Cell cell = first; cell != null; cell = cell.next) {
            if (cell.field == this) {
                return cell;
            }
        }
        return null;
    }

    private Cell begin(Object holder) {
        if (Cell.epochOf((Cell) spare.get(holder)) >= since) {
            return attach(holder, null);
        }
        // The lock keeps two threads from running the initializer for one object.
        synchronized (beginning) {
            Cell made = among((Cell) spare.get(holder));
            if (made != null || !beginning.add(holder)) {
                return made != null ? made : new Cell(this, null);
            }
            try {
                for (OpenField old : predecessors) {
                    Class<?> formerOwner = old.field().getDeclaringClass();
                    if (isStatic ? LoadedClasses.isInitialized(formerOwner) : formerOwner.isInstance(holder)) {
                        return attach(holder, old.get(holder));
                    }
                }
                return attach(holder, firstValue.apply(holder));
            } finally {
                beginning.remove(holder);
            }
        }
    }

    private Cell attach(Object holder, @Nullable Object value) {
        while (true) {
            Cell first = (Cell) spare.get(holder);
            Cell made = among(first);
            if (made != null) {
                return made;
            }
            Cell cell = new Cell(this, first);
            if (type.isPrimitive()) {
                cell.bits = value == null ? 0 : Bits.of(type, value);
            } else {
                cell.reference = value;
            }
            if (spare.replace(holder, first, cell)) {
                return cell;
            }
        }
    }

    private MethodHandle cellOf(MethodHandle finder) {
        MethodHandle first =
                LoadedMembers.getter(spare.field(), false).asType(MethodType.methodType(Cell.class, Object.class));
        MethodHandle cell = MethodHandles.foldArguments(finder.bindTo(this), first);
        return isStatic ? cell.bindTo(this) : cell;
    }

    private MethodHandle valueHandle(VarHandle.AccessMode mode) {
        try {
            return (type.isPrimitive()
                            ? MethodHandles.lookup().findVarHandle(Cell.class, "bits", long.class)
                            : MethodHandles.lookup().findVarHandle(Cell.class, "reference", Object.class))
                    .toMethodHandle(mode);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle finder(String name) {
        try {
            return MethodHandles.lookup()
                    .findVirtual(AddedField.class, name, MethodType.methodType(Cell.class, Cell.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
