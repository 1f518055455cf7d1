package dev.molt.internal.reload.diff;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Pairs the items of an old and a new sequence, as a diff does. Each possible pair has a weight that says how alike its
 * items are. The best alignment keeps the items in order and has the highest total weight. If several tie, a diff picks
 * any one. This class considers all of them, and so can tell a certain pair from a guess.
 */
final class Alignment {
    static final int NONE = -1;

    private final int newCount;
    private final int[][] weights;

    /**
     * {@code heads[i][j]} is the best total weight for aligning the first {@code i} old items with the first {@code j}
     * new ones. {@code tails[i][j]} is the same for the remaining items.
     */
    private final int[][] heads;

    private final int[][] tails;
    private final int[] partners;

    /**
     * Aligns the sequences. Given an old and a new index, {@code weight} returns how well those two items match, or
     * zero if they must not be paired.
     */
    Alignment(int oldCount, int newCount, IntBinaryOperator weight) {
        this.newCount = newCount;
        weights = new int[oldCount][newCount];
        heads = new int[oldCount + 1][newCount + 1];
        tails = new int[oldCount + 1][newCount + 1];
        for (int i = 0; i < oldCount; i++) {
            for (int j = 0; j < newCount; j++) {
                weights[i][j] = weight.applyAsInt(i, j);
                heads[i + 1][j + 1] = Math.max(heads[i][j] + weights[i][j], Math.max(heads[i][j + 1], heads[i + 1][j]));
            }
        }
        for (int i = oldCount - 1; i >= 0; i--) {
            for (int j = newCount - 1; j >= 0; j--) {
                tails[i][j] = Math.max(tails[i + 1][j + 1] + weights[i][j], Math.max(tails[i][j + 1], tails[i + 1][j]));
            }
        }
        partners = new int[oldCount];
        for (int i = 0; i < oldCount; i++) {
            List<Integer> found = candidates(i);
            partners[i] = found.size() == 1 && !mayBeRemoved(i) ? found.get(0) : NONE;
        }
    }

    /**
     * Returns the index of the new item that certainly matches the old item at index {@code old}: every alignment with
     * the highest score pairs the two. Returns {@link #NONE} if there is no such item.
     */
    int partner(int old) {
        return partners[old];
    }

    /**
     * Returns the indexes of the new items that may match the old item at index {@code old}: each is paired with it in
     * at least one of the alignments that tie for the highest score.
     */
    List<Integer> candidates(int old) {
        return IntStream.range(0, newCount)
                .filter(j ->
                        weights[old][j] > 0 && heads[old][j] + weights[old][j] + tails[old + 1][j + 1] == tails[0][0])
                .boxed()
                .toList();
    }

    /**
     * Whether the old item at that index may have been removed: at least one of the alignments that tie for the highest
     * score pairs it with no new item.
     */
    boolean mayBeRemoved(int old) {
        return IntStream.rangeClosed(0, newCount).anyMatch(j -> heads[old][j] + tails[old + 1][j] == tails[0][0]);
    }
}
