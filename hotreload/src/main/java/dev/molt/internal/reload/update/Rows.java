package dev.molt.internal.reload.update;

import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the elements (<em>rows</em>) of an array or collection (a <em>table</em>) before an edit to those after it.
 */
final class Rows {
    /** Stands in for the old index of a row that the edit has added. */
    static final int NEW = -1;

    /** Searching for moved rows takes quadratic time, so it is skipped if the changed range has more rows than this. */
    private static final int MOST_TO_SEARCH = 300;

    private Rows() {}

    /** The items of an array or a collection; null for anything else. */
    static @Nullable List<@Nullable Object> of(@Nullable Object table) {
        if (table instanceof Collection<?> items) {
            return new ArrayList<>(items);
        }
        return table == null || !table.getClass().isArray()
                ? null
                : IntStream.range(0, Array.getLength(table))
                        .mapToObj(i -> Array.get(table, i))
                        .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The length of an array or the size of a collection; -1 for anything else. */
    static int countOf(@Nullable Object table) {
        if (table instanceof Collection<?> items) {
            return items.size();
        }
        return table != null && table.getClass().isArray() ? Array.getLength(table) : -1;
    }

    /**
     * Returns the live items with the table's old rows replaced by its new ones. Items that the game has added keep
     * their places, and rows that the game has removed stay out.
     *
     * @param positions each old row's index in {@code lives}, from {@link Originals#positions}
     * @param sources the old index of each of the new {@code rows}, from {@link #sources}
     */
    static List<@Nullable Object> interleave(
            List<@Nullable Object> lives, int[] positions, List<@Nullable Object> rows, int[] sources) {
        int[] present =
                Arrays.stream(positions).filter(at -> at != Originals.GONE).toArray();
        // Unless the game has put the rows in another order, they take the order of the source.
        boolean isInOrder = IntStream.range(1, present.length).allMatch(i -> present[i - 1] < present[i]);
        Map<Integer, List<@Nullable Object>> byPlace = new HashMap<>();
        Arrays.stream(present).forEach(at -> byPlace.put(at, new ArrayList<>()));
        int place = -1;
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] != NEW) {
                int at = positions[sources[i]];
                if (at == Originals.GONE) {
                    continue;
                }
                place = isInOrder ? Math.max(place, at) : at;
            }
            byPlace.computeIfAbsent(place, unused -> new ArrayList<>()).add(rows.get(i));
        }
        List<@Nullable Object> merged = new ArrayList<>(byPlace.getOrDefault(-1, List.of()));
        for (int at = 0; at < lives.size(); at++) {
            merged.addAll(byPlace.getOrDefault(at, lives.subList(at, at + 1)));
        }
        return merged;
    }

    /**
     * Matches the rows of an edited table to the old ones. Returns the old index of each new row, or {@link #NEW}.
     * Equal rows are paired first, and then rows with the same name. The rest are paired in order, if equally many are
     * left on both sides.
     */
    static int[] sources(List<@Nullable Object> olds, List<@Nullable Object> news) {
        int[] sources = new int[news.size()];
        Arrays.fill(sources, NEW);
        int start = 0;
        int oldEnd = olds.size();
        int newEnd = news.size();
        for (; start < Math.min(oldEnd, newEnd) && Likeness.isAlike(olds.get(start), news.get(start)); start++) {
            sources[start] = start;
        }
        while (start < Math.min(oldEnd, newEnd) && Likeness.isAlike(olds.get(oldEnd - 1), news.get(newEnd - 1))) {
            sources[--newEnd] = --oldEnd;
        }
        List<Integer> left = IntStream.range(start, oldEnd).boxed().collect(Collectors.toCollection(ArrayList::new));
        for (int i = start; i < newEnd && oldEnd - start <= MOST_TO_SEARCH; i++) {
            Object row = news.get(i);
            Integer match = left.stream()
                    .filter(old -> Likeness.isAlike(olds.get(old), row))
                    .findFirst()
                    .orElse(NEW);
            sources[i] = match;
            left.remove(match);
        }
        if (oldEnd - start <= MOST_TO_SEARCH) {
            pairByName(olds, news, sources, left);
        }
        int[] open = IntStream.range(0, sources.length)
                .filter(i -> sources[i] == NEW)
                .toArray();
        for (int i = 0; i < open.length && open.length == left.size(); i++) {
            sources[open[i]] = left.get(i);
        }
        return sources;
    }

    /** Whether the edit has removed no row, so that each old row is matched by a new one. */
    static boolean keepsAll(List<@Nullable Object> olds, List<@Nullable Object> news) {
        return Arrays.stream(sources(olds, news)).filter(old -> old != NEW).count() == olds.size();
    }

    /**
     * Matches each new element that is still unmatched to the old one with the same {@linkplain #nameOf name}, if that
     * name is unique in both lists, and stores the old index in {@code sources}. For example,
     * {@code new Quest("rats", 8)} matches {@code new Quest("rats", 5)} at any position.
     */
    private static void pairByName(
            List<@Nullable Object> olds, List<@Nullable Object> news, int[] sources, List<Integer> left) {
        List<@Nullable Object> oldNames = olds.stream().map(Rows::nameOf).toList();
        List<@Nullable Object> newNames = news.stream().map(Rows::nameOf).toList();
        for (int i = 0; i < sources.length; i++) {
            Object name = newNames.get(i);
            if (sources[i] == NEW
                    && name != null
                    && Collections.frequency(oldNames, name) == 1
                    && Collections.frequency(newNames, name) == 1
                    && left.remove((Integer) oldNames.indexOf(name))) {
                sources[i] = oldNames.indexOf(name);
            }
        }
    }

    /**
     * Returns the row's name, which is the first string or enum constant in the fields of a script's object. Returns
     * null if there is none.
     */
    static @Nullable Object nameOf(@Nullable Object row) {
        return row == null || ScriptLoader.of(row.getClass()) == null || !Likeness.hasParts(row.getClass())
                ? null
                : Likeness.fieldsOf(row.getClass())
                        .map(field -> field.get(row))
                        .filter(value -> value instanceof String || value instanceof Enum<?>)
                        .findFirst()
                        .orElse(null);
    }

    /**
     * Returns the old index of each element of an array or collection that has only grown or shrunk at its end. Each
     * keeps its index, and an added one gets {@link #NEW}.
     */
    static int[] inPlace(int oldSize, int newSize) {
        return IntStream.range(0, newSize).map(i -> i < oldSize ? i : NEW).toArray();
    }

    static Object toArray(Class<?> arrayType, List<@Nullable Object> items) {
        Object array = Array.newInstance(arrayType.getComponentType(), items.size());
        IntStream.range(0, items.size()).forEach(i -> Array.set(array, i, items.get(i)));
        return array;
    }
}
