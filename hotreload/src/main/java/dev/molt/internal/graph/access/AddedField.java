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
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field that a patch has added to a loaded class. Each object stores its value in a {@link Cell}, which it gets at
 * the field's first use, so a patch need not search the heap for the objects. Safe on any thread.
 */
@NotRewound
public final class AddedField {
    private static final MethodHandle TO_READ = finder("toRead");
    private static final MethodHandle TO_WRITE = finder("toWrite");

    private final Class<?> owner;
    private final String name;
    private final Class<?> type;
    private final boolean isStatic;

    /**
     * The field that points to the first cell: the object's spare reference, or for a static field {@link #ownCells}.
     */
    private final OpenField spare;

    /**
     * The objects for which this field's initializer is running. An initializer that reads its own field, directly or
     * not, gets zero or null, as in plain Java.
     */
    private final Set<Object> beginning = Collections.newSetFromMap(new IdentityHashMap<>(1));

    @SuppressWarnings("UnusedVariable") // It is read and written through "spare".
    private @Nullable Cell ownCells;

    private volatile long since = Long.MAX_VALUE;
    private final Function<Object, @Nullable Object> firstValue;
    private volatile List<OpenField> predecessors = List.of();
    private volatile @Nullable Consumer<Object> setUp;

    /** {@code firstValue} computes the field's value for an object that was created before the field was added. */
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

    /**
     * Gives a clone its own cells. {@code Object.clone} copies only the reference to the list, so the two objects would
     * otherwise share their added fields.
     */
    public static void separate(Object original, @Nullable Object copy) {
        OpenField spare = OpenField.spareOf(original.getClass());
        // A script's own clone method has separated the two already, and may have changed the copy since.
        if (spare != null
                && copy != null
                && copy != original
                && copy.getClass() == original.getClass()
                && spare.get(original) == spare.get(copy)) {
            // A clone refers to the same objects as its original. So run the pending initializers before copying the
            // cells, or each of the two would later run them for itself.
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

    /**
     * Names the old fields that this one replaces, as when a field moves up to a superclass. An object starts with the
     * value of the first of them that it has, and not with the initializer's.
     */
    public void takeOver(List<OpenField> fields) {
        predecessors = fields;
    }

    /**
     * Sets the code that gives this field its value in an object that was created before the field was added. The code
     * is called with the object just before the field's first read or write, on the thread that does it. If the code is
     * called again for an object that it is still working on, it must return at once.
     */
    public void setUpWith(@Nullable Consumer<Object> code) {
        setUp = code;
    }

    /** Whether the field has been read or written in that object. For a static field, the object is ignored. */
    public boolean isUsedIn(Object holder) {
        return (isStatic || owner.isInstance(holder)) && among((Cell) spare.get(isStatic ? this : holder)) != null;
    }

    /**
     * Records that the patched constructors are in place. They initialize this field themselves, so only objects that
     * were created before this call need it initialized at its first use.
     */
    public void noteInstalled() {
        since = Cell.nextEpoch();
    }

    /**
     * A handle that reads the field, and that the JIT compiles to a few loads. Its parameter is the object, or none for
     * a static field.
     */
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

    /** A handle that writes the field. Its parameters are the object, unless the field is static, and the value. */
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

    /**
     * Finds or creates the object's cell. With {@code toWrite}, the initializer is skipped, as its value would be
     * overwritten at once.
     */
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
        if (cell != null) {
            return cell;
        }
        runSetUp(holder);
        return attach(holder, null);
    }

    private void runSetUp(Object holder) {
        Consumer<Object> code = setUp;
        if (code != null && Cell.epochOf((Cell) spare.get(holder)) < since) {
            code.accept(holder);
        }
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
        runSetUp(holder);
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
