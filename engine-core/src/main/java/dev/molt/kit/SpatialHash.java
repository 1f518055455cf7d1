package dev.molt.kit;

import java.util.Arrays;

/**
 * Finds the axis-aligned boxes that touch an area. The caller identifies each box by a number.
 *
 * <p>There are several grids, with different cell sizes. A box goes into the finest grid whose cells are at least as
 * large as the box, and there only into the cell that holds its centre. So moving a box takes constant time, however
 * large it is. As boxes stick out of their cells, a search widens its area by half the size of each grid's largest box.
 */
final class SpatialHash {
    /** The finest grid's cells are 32 pixels wide, and each further grid's four times the last. */
    private static final int FINEST_SHIFT = 5;

    private static final int GRIDS = 15;
    private static final int NOTHING = -1;

    // Each box takes STRIDE consecutive ints of the array "boxes", so that a search reads one cache line for each box.
    // These constants are the offsets of its values among those ints.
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

    /**
     * The hash table of grid cells. Each entry is the offset in {@link #boxes} of the first box in a linked list, or
     * {@link #NOTHING}.
     */
    private final int[] buckets;

    private final int[] counts = new int[GRIDS];

    /**
     * For each grid, the largest half width or half height of any box that it has held. A search widens its area by
     * this much, as boxes stick out of their cells.
     */
    private final double[] reaches = new double[GRIDS];

    /**
     * During a search, this holds the offsets in {@link #boxes} of the boxes to test. Afterwards it holds the numbers
     * of the boxes that were found.
     */
    private int[] queue = new int[16];

    /** Creates an empty hash for boxes that the caller numbers from 0 to {@code capacity - 1}. */
    SpatialHash(int capacity) {
        boxes = new int[capacity * STRIDE];
        buckets = new int[Integer.highestOneBit(capacity) * 4];
        Arrays.fill(boxes, NOTHING);
        Arrays.fill(buckets, NOTHING);
    }

    /** Stores the shape's bounding box under {@code number}, in place of any earlier box with that number. */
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
        // Storing the edges as floats loses no hits. Rounding may make two edges equal, but never reverses their order,
        // so boxes that touch still do.
        boxes[at + LEFT] = Float.floatToRawIntBits((float) (shape.x - shape.halfWidth()));
        boxes[at + TOP] = Float.floatToRawIntBits((float) (shape.y - shape.halfHeight()));
        boxes[at + RIGHT] = Float.floatToRawIntBits((float) (shape.x + shape.halfWidth()));
        boxes[at + BOTTOM] = Float.floatToRawIntBits((float) (shape.y + shape.halfHeight()));
    }

    /** Removes the box with that number, if there is one. */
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

    /**
     * Finds the stored boxes that touch the bounding box of {@code area}, and returns their count. {@link #found} gives
     * their numbers until the next search.
     */
    int search(ConvexShape area) {
        double left = area.x - area.halfWidth();
        double top = area.y - area.halfHeight();
        double right = area.x + area.halfWidth();
        double bottom = area.y + area.halfHeight();
        int heads = enqueueCells(0, left, top, right, bottom);
        return sortFound(collect(heads, (float) left, (float) top, (float) right, (float) bottom));
    }

    /**
     * Loads into the processor's cache the neighbours of the boxes numbered {@code from} to {@code to - 1}, so that the
     * coming searches around those boxes are faster.
     */
    void prefetchAround(int from, int to) {
        int heads = 0;
        for (int at = from * STRIDE; at < to * STRIDE; at += STRIDE) {
            if (boxes[at + BUCKET] != NOTHING) {
                heads = enqueueCells(heads, side(at + LEFT), side(at + TOP), side(at + RIGHT), side(at + BOTTOM));
            }
        }
        collect(heads, 0, 0, 0, 0);
    }

    /**
     * Finds the cells that may hold a box touching the area, and appends the head of each cell's linked list of boxes
     * to the queue. Returns the queue's new length.
     */
    private int enqueueCells(int length, double left, double top, double right, double bottom) {
        int queued = length;
        for (int grid = 0; grid < GRIDS; grid++) {
            if (counts[grid] == 0) {
                continue;
            }
            long firstColumn = cell(left - reaches[grid], grid);
            long lastColumn = cell(right + reaches[grid], grid);
            long firstRow = cell(top - reaches[grid], grid);
            long lastRow = cell(bottom + reaches[grid], grid);
            if ((lastColumn - firstColumn + 1.0) * (lastRow - firstRow + 1.0) > buckets.length) {
                // The area covers more cells than there are buckets, so it is cheaper to visit each bucket once.
                queued = 0;
                for (int first : buckets) {
                    queued = enqueue(queued, first);
                }
                break;
            }
            for (long row = firstRow; row <= lastRow; row++) {
                for (long column = firstColumn; column <= lastColumn; column++) {
                    queued = enqueue(queued, buckets[bucket(column, row, grid)]);
                }
            }
        }
        return queued;
    }

    /** Returns the number of one box that the last {@link #search} found. The results are in ascending order. */
    int found(int index) {
        return queue[index];
    }

    /**
     * Walks the linked lists whose heads are in the queue, and returns how many of their boxes touch the area. The
     * numbers of those boxes overwrite the start of the queue.
     *
     * <p>In a large world, cache misses dominate. So the lists are walked in turns, and the overlap test uses sign bits
     * instead of branches, which lets the processor load several boxes at once.
     */
    private int collect(int heads, float left, float top, float right, float bottom) {
        int touching = 0;
        for (int i = 0, queued = heads; i < queued; i++) {
            int at = queue[i];
            queued = enqueue(queued, boxes[at + NEXT]);
            int apart = Float.floatToRawIntBits(right - side(at + LEFT))
                    | Float.floatToRawIntBits(side(at + RIGHT) - left)
                    | Float.floatToRawIntBits(bottom - side(at + TOP))
                    | Float.floatToRawIntBits(side(at + BOTTOM) - top);
            queue[touching] = at / STRIDE;
            touching += oneUnlessNegative(apart);
        }
        return touching;
    }

    /** Appends a box's offset to the queue, unless it is {@link #NOTHING}. Returns the queue's new length. */
    private int enqueue(int queued, int at) {
        if (queued == queue.length) {
            queue = Arrays.copyOf(queue, 2 * queued);
        }
        queue[queued] = at;
        return queued + oneUnlessNegative(at);
    }

    private static int oneUnlessNegative(int value) {
        return ~value >>> 31;
    }

    /**
     * Sorts the search's results, and returns their count after dropping duplicates. Those arise where two cells share
     * a bucket.
     */
    private int sortFound(int count) {
        Arrays.sort(queue, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || queue[i] != queue[i - 1]) {
                queue[distinct++] = queue[i];
            }
        }
        return distinct;
    }

    private float side(int at) {
        return Float.intBitsToFloat(boxes[at]);
    }

    /**
     * Returns the index of a cell's bucket. Adjacent cells of a row get adjacent buckets, so that a search finds them
     * in one cache line.
     */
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
