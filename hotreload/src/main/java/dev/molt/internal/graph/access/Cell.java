package dev.molt.internal.graph.access;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The value of one {@link AddedField} in one object. The JVM cannot make an object larger, so each object of a script
 * has a spare reference, which points to a linked list of its cells.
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

    /** The end cell of the current epoch. Each constructor first stores it in the object's spare reference. */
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

    /** Starts a new epoch, and returns its number. Objects that were created earlier have a smaller one. */
    static long nextEpoch() {
        return BIRTH.updateAndGet(last -> {
                    Cell next = new Cell(null, null);
                    next.bits = last.bits + 1;
                    return next;
                })
                .bits;
    }

    /** The epoch in which the list's object was created, or zero if it was allocated without a constructor. */
    static long epochOf(@Nullable Cell first) {
        Cell last = first;
        while (last != null && last.field != null) {
            last = last.next;
        }
        return last == null ? 0 : last.bits;
    }

    /** Copies the list from this cell on. The end cell is shared, as it never changes. */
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
