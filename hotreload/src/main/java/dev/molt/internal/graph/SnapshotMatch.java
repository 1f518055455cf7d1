package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One comparison for {@link Snapshot#matches}. An object that both snapshots have must hold the same in both. Where a
 * reference leads to different objects, such as a bullet that each of two runs has spawned, those are compared in turn.
 */
final class SnapshotMatch {
    private record Pair(SnapshotRow first, SnapshotRow second) {}

    private final Predicate<OpenField> isCompared;

    /** For each of the two snapshots, its objects that the other snapshot lacks or stores in another page or row. */
    private final Map<Object, SnapshotRow> restOfFirst = new IdentityHashMap<>();

    private final Map<Object, SnapshotRow> restOfSecond = new IdentityHashMap<>();

    /** For an object that only the first snapshot has, the one that stands in for it in the second. */
    private final Map<Object, Object> partners = new IdentityHashMap<>();

    private final Deque<Pair> open = new ArrayDeque<>();

    SnapshotMatch(Predicate<OpenField> isCompared) {
        this.isCompared = isCompared;
    }

    boolean test(Snapshot first, Snapshot second) {
        int pages = Math.max(first.pages.length, second.pages.length);
        for (int i = 0; i < pages; i++) {
            noteRest(first.pageAt(i), second.pageAt(i), restOfFirst);
            noteRest(second.pageAt(i), first.pageAt(i), restOfSecond);
        }
        for (int i = 0; i < pages; i++) {
            if (!matchInCommonRows(first.pageAt(i), second.pageAt(i))) {
                return false;
            }
        }
        restOfFirst.forEach((object, row) -> {
            SnapshotRow moved = restOfSecond.get(object);
            if (moved != null) {
                open.add(new Pair(row, moved));
            }
        });
        while (!open.isEmpty()) {
            Pair pair = open.remove();
            if (!haveSameFields(pair.first.page().format, pair.second.page().format)
                    || !match(pair.first.page(), pair.first.index(), pair.second.page(), pair.second.index())) {
                return false;
            }
        }
        return true;
    }

    private static void noteRest(
            @Nullable SnapshotPage page, @Nullable SnapshotPage other, Map<Object, SnapshotRow> rest) {
        if (page == null || other != null && other.objects == page.objects) {
            return;
        }
        for (int row = 0; row < page.objects.size(); row++) {
            Object object = page.objects.get(row);
            if (object != null && (other == null || other.format != page.format || other.objectAt(row) != object)) {
                rest.put(object, new SnapshotRow(page, row));
            }
        }
    }

    private boolean matchInCommonRows(@Nullable SnapshotPage first, @Nullable SnapshotPage second) {
        if (first == null || second == null || first.format != second.format || first.hasSameStateAs(second)) {
            return true;
        }
        for (int row = 0; row < first.objects.size(); row++) {
            Object object = first.objects.get(row);
            if (object != null && object == second.objectAt(row) && !match(first, row, second, row)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether two formats describe the same class and fields. Comparing them by identity is not enough: the static
     * fields get a new format whenever their list changes, so after a jump back in time, two formats may describe the
     * same list.
     */
    private static boolean haveSameFields(ClassFormat first, ClassFormat second) {
        return first.type == second.type
                && Arrays.equals(first.references, second.references)
                && Arrays.equals(first.primitives, second.primitives);
    }

    private boolean match(SnapshotPage first, int firstRow, SnapshotPage second, int secondRow) {
        ClassFormat format = first.format;
        for (int f = 0; f < format.primitives.length; f++) {
            if (first.primitives[f][firstRow] != second.primitives[f][secondRow]
                    && isCompared.test(format.primitives[f])) {
                return false;
            }
        }
        for (int f = 0; f < format.references.length; f++) {
            Object value = first.references[f][firstRow];
            Object other = second.references[f][secondRow];
            if (value != other && isCompared.test(format.references[f]) && !mayMatch(value, other)) {
                return false;
            }
        }
        return contentsMayMatch(first.contentsAt(firstRow), second.contentsAt(secondRow));
    }

    private boolean contentsMayMatch(@Nullable Object contents, @Nullable Object other) {
        if (contents == other || !(contents instanceof Object[] items && other instanceof Object[] others)) {
            return Objects.deepEquals(contents, other);
        }
        boolean same = items.length == others.length;
        for (int i = 0; same && i < items.length; i++) {
            same = items[i] == others[i] || mayMatch(items[i], others[i]);
        }
        return same;
    }

    /**
     * Whether two references that are not identical may still count as equal. Values such as strings are compared at
     * once. If each object is only in its own snapshot, the pair is queued to have its fields compared later.
     */
    private boolean mayMatch(@Nullable Object value, @Nullable Object other) {
        if (value == null || other == null) {
            return false;
        } else if (ObjectKind.of(value.getClass()) == ObjectKind.VALUE) {
            return value.equals(other);
        }
        SnapshotRow first = restOfFirst.get(value);
        SnapshotRow second = restOfSecond.get(other);
        if (first == null || second == null || restOfSecond.containsKey(value) || restOfFirst.containsKey(other)) {
            return false;
        }
        Object partner = partners.putIfAbsent(value, other);
        if (partner == null) {
            open.add(new Pair(first, second));
        }
        return partner == null || partner == other;
    }
}
