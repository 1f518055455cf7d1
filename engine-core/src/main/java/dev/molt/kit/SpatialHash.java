package dev.molt.kit;

import java.util.Arrays;

/**
 * Finds the numbered boxes that touch an area. It has grids of several cell sizes, and each box is in the one cell that
 * holds its centre, in the finest grid whose cells are as large as the box. So moving a box takes constant time, however
 * large it is, and a search looks as far beyond its area as that grid's boxes reach.
 */
final class SpatialHash {
    /** The finest grid's cells are 32 pixels wide, and each further grid's four times the last. */
    private static final int FINEST_SHIFT = 5;

    private static final int GRIDS = 15;
    private static final int NOTHING = -1;

    // A box's numbers lie side by side in one array, so that a search reads one cache line for each box.
    private static final int LEFT = 0;
    private static final int TOP = 1;
    private static final int RIGHT = 2;
    private static final int BOTTOM = 3;
    private static final int NEXT = 4;
    private static final int PREVIOUS = 5;
    private static final int BUCKET = 6;
    private static final int GRID = 7;
    private static final int STRIDE = 8;

    private final int[] boxes;

    /** For each hash of a cell, where its first box begins in {@link #boxes}. */
    private final int[] buckets;

    private final int[] counts = new int[GRIDS];

    /** For each grid, the largest distance from a centre to a side among the boxes that it has held. */
    private final double[] reaches = new double[GRIDS];

    private int[] found = new int[16];
    private int foundCount;

    /** The boxes' numbers run from 0 to below the capacity. */
    SpatialHash(int capacity) {
        boxes = new int[capacity * STRIDE];
        buckets = new int[Integer.highestOneBit(capacity) * 4];
        Arrays.fill(boxes, NOTHING);
        Arrays.fill(buckets, NOTHING);
    }

    /** Adds the box around the shape, or moves it. */
    void put(int number, ConvexShape shape) {
        double reach = Math.max(shape.halfWidth(), shape.halfHeight());
        int grid = 0;
        while (2 * reach > 1L << shift(grid)) {
            grid++;
        }
        reaches[grid] = Math.max(reaches[grid], reach);
        int at = number * STRIDE;
        int bucket = bucket(cell(shape.x, grid), cell(shape.y, grid), grid);
        if (boxes[at + BUCKET] != bucket || boxes[at + GRID] != grid) {
            remove(number);
            int first = buckets[bucket];
            if (first != NOTHING) {
                boxes[first + PREVIOUS] = at;
            }
            buckets[bucket] = at;
            boxes[at + NEXT] = first;
            boxes[at + PREVIOUS] = NOTHING;
            boxes[at + BUCKET] = bucket;
            boxes[at + GRID] = grid;
            counts[grid]++;
        }
        // Rounding keeps the order of two numbers or makes them equal, so it never parts boxes that touch.
        boxes[at + LEFT] = Float.floatToRawIntBits((float) (shape.x - shape.halfWidth()));
        boxes[at + TOP] = Float.floatToRawIntBits((float) (shape.y - shape.halfHeight()));
        boxes[at + RIGHT] = Float.floatToRawIntBits((float) (shape.x + shape.halfWidth()));
        boxes[at + BOTTOM] = Float.floatToRawIntBits((float) (shape.y + shape.halfHeight()));
    }

    /** Does nothing if there is no such box. */
    void remove(int number) {
        int at = number * STRIDE;
        if (boxes[at + BUCKET] == NOTHING) {
            return;
        }
        int next = boxes[at + NEXT];
        int previous = boxes[at + PREVIOUS];
        if (previous == NOTHING) {
            buckets[boxes[at + BUCKET]] = next;
        } else {
            boxes[previous + NEXT] = next;
        }
        if (next != NOTHING) {
            boxes[next + PREVIOUS] = previous;
        }
        boxes[at + BUCKET] = NOTHING;
        counts[boxes[at + GRID]]--;
    }

    /** Returns how many boxes touch the one around the shape. {@link #found} gives their numbers until the next search. */
    int search(ConvexShape area) {
        double left = area.x - area.halfWidth();
        double top = area.y - area.halfHeight();
        double right = area.x + area.halfWidth();
        double bottom = area.y + area.halfHeight();
        foundCount = 0;
        for (int grid = 0; grid < GRIDS; grid++) {
            if (counts[grid] == 0) {
                continue;
            }
            long firstColumn = cell(left - reaches[grid], grid);
            long lastColumn = cell(right + reaches[grid], grid);
            long firstRow = cell(top - reaches[grid], grid);
            long lastRow = cell(bottom + reaches[grid], grid);
            if ((lastColumn - firstColumn + 1.0) * (lastRow - firstRow + 1.0) > buckets.length) {
                // So many cells would visit every bucket anyway.
                for (int first : buckets) {
                    collect(first, (float) left, (float) top, (float) right, (float) bottom);
                }
                break;
            }
            for (long row = firstRow; row <= lastRow; row++) {
                for (long column = firstColumn; column <= lastColumn; column++) {
                    collect(buckets[bucket(column, row, grid)], (float) left, (float) top, (float) right, (float) bottom);
                }
            }
        }
        return sortFound();
    }

    /** The numbers rise with the index. */
    int found(int index) {
        return found[index];
    }

    private void collect(int first, float left, float top, float right, float bottom) {
        for (int at = first; at != NOTHING; at = boxes[at + NEXT]) {
            if (side(at + LEFT) <= right && side(at + RIGHT) >= left && side(at + TOP) <= bottom && side(at + BOTTOM) >= top) {
                if (foundCount == found.length) {
                    found = Arrays.copyOf(found, 2 * foundCount);
                }
                found[foundCount++] = at / STRIDE;
            }
        }
    }

    /** It also drops repeats, which arise where two cells share a bucket. */
    private int sortFound() {
        Arrays.sort(found, 0, foundCount);
        int distinct = 0;
        for (int i = 0; i < foundCount; i++) {
            if (i == 0 || found[i] != found[i - 1]) {
                found[distinct++] = found[i];
            }
        }
        return distinct;
    }

    private float side(int at) {
        return Float.intBitsToFloat(boxes[at]);
    }

    /** The cells of a row get neighbouring buckets, which a search then finds in one cache line. */
    private int bucket(long column, long row, int grid) {
        return (int) (column + ((row * GRIDS + grid) * 0x9E3779B97F4A7C15L >>> 32)) & buckets.length - 1;
    }

    private static long cell(double position, int grid) {
        return (long) Math.floor(position) >> shift(grid);
    }

    private static int shift(int grid) {
        return FINEST_SHIFT + 2 * grid;
    }
}
