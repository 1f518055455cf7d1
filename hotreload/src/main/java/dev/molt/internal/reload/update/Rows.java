package dev.molt.internal.reload.update;

import dev.molt.internal.reload.carry.Likeness;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the rows of a table before and after an edit. */
final class Rows {
    /** Stands for a row that is new. */
    static final int NEW = -1;

    /** Comparing each edited row with each other one takes too long beyond this many. */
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

    /** For each new row, the index of its old one. Equal rows are paired first, and the rest in order if they are as many as before. */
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
        int[] open = IntStream.range(0, sources.length)
                .filter(i -> sources[i] == NEW)
                .toArray();
        for (int i = 0; i < open.length && open.length == left.size(); i++) {
            sources[open[i]] = left.get(i);
        }
        return sources;
    }

    /** The sources for a table that has only grown or shrunk at its end. */
    static int[] inPlace(int oldSize, int newSize) {
        return IntStream.range(0, newSize).map(i -> i < oldSize ? i : NEW).toArray();
    }

    static Object toArray(Class<?> arrayType, List<@Nullable Object> items) {
        Object array = Array.newInstance(arrayType.getComponentType(), items.size());
        IntStream.range(0, items.size()).forEach(i -> Array.set(array, i, items.get(i)));
        return array;
    }
}
