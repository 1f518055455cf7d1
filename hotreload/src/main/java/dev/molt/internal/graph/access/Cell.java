package dev.molt.internal.graph.access;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The value of one {@link AddedField} in one object. The JVM cannot make an object larger, so each object of the
 * project's classes, records aside, has a spare reference. That points to a linked list of its cells.
 *
 * <p>The last cell has no field, and holds the <em>epoch</em> in which the object was created: a counter that grows
 * with each added field. An object that is older than a field still needs that field's initializer to be run.
 */
@Rewound
public final class Cell {
    /** The name of the spare reference. The topmost script class of each hierarchy has it. */
    public static final String SPARE_FIELD = "molt$added";

    private static final AtomicReference<Cell> BIRTH = new AtomicReference<>(new Cell(null, null));

    @NotCompared
    final @Nullable AddedField field;

    @NotCompared
    final @Nullable Cell next;

    long bits;

    @Nullable
    Object reference;

    Cell(@Nullable AddedField field, @Nullable Cell next) {
        this.field = field;
        this.next = next;
    }

    /**
     * Returns the cell that ends a new object's list of cells. It tells which fields had been added when the object was
     * created. Each constructor first stores it in the object's {@link #SPARE_FIELD}.
     */
    public static Cell birth() {
        return BIRTH.getPlain();
    }

    /** The cells of the list that begins at {@code first}, by the names of their fields. */
    public static Map<String, Cell> byName(@Nullable Object first) {
        Map<String, Cell> cells = new TreeMap<>();
        for (Cell cell = (Cell) first; cell != null && cell.field != null; cell = cell.next) {
            cells.putIfAbsent(cell.field.name(), cell);
        }
        return cells;
    }

    /**
     * Increments the epoch, a counter that grows with each added field, and returns it. Each object remembers the epoch
     * of its creation, so those that exist already have a smaller number.
     */
    static long nextEpoch() {
        return BIRTH.updateAndGet(last -> {
                    Cell next = new Cell(null, null);
                    next.bits = last.bits + 1;
                    return next;
                })
                .bits;
    }

    /**
     * Returns the value that the {@link #nextEpoch} counter had when the object with this list of cells was created, or
     * zero if the object was allocated without a constructor.
     */
    static long epochOf(@Nullable Cell first) {
        Cell last = first;
        while (last != null && last.field != null) {
            last = last.next;
        }
        return last == null ? 0 : last.bits;
    }

    /** Copies the linked list from this cell on. The last cell, which holds no field and never changes, is shared. */
    Cell copy() {
        if (field == null) {
            return this;
        }
        Cell copy = new Cell(field, next == null ? null : next.copy());
        copy.bits = bits;
        copy.reference = reference;
        return copy;
    }
}
