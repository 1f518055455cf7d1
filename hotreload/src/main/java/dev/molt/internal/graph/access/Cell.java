package dev.molt.internal.graph.access;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The value of one {@link AddedField} in one object. The JVM cannot make an object larger, so each object of a script has a spare
 * reference, which leads to a list of its cells. The list ends in a cell without a field, which tells when the object was made.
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

    /** What a constructor puts into the spare reference before it does anything else. */
    public static Cell birth() {
        return BIRTH.getPlain();
    }

    /** The cells of the list that begins there, by the names of their fields. */
    public static Map<String, Cell> byName(@Nullable Object first) {
        Map<String, Cell> cells = new TreeMap<>();
        for (Cell cell = (Cell) first; cell != null && cell.field != null; cell = cell.next) {
            cells.putIfAbsent(cell.field.name(), cell);
        }
        return cells;
    }

    /** Returns a number that every object made from now on has reached, and no earlier one has. */
    static long nextEpoch() {
        return BIRTH.updateAndGet(last -> {
                    Cell next = new Cell(null, null);
                    next.bits = last.bits + 1;
                    return next;
                })
                .bits;
    }

    /** Zero for an object that was allocated without a constructor. */
    static long epochOf(@Nullable Cell first) {
        Cell last = first;
        while (last != null && last.field != null) {
            last = last.next;
        }
        return last == null ? 0 : last.bits;
    }

    /** A list with the same values, which shares only its end with this one. */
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
