package dev.molt.internal.core.render;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the sides of a polygon that lie near three given corners, without testing every side. It keeps a binary tree of
 * bounding boxes: each node bounds a range of consecutive sides, and its two children the halves of that range. One
 * object serves many polygons, so that drawing need not allocate.
 */
public final class NearbySides {
    private static final int SIDES_IN_A_LEAF = 8;

    /**
     * The bounding boxes of ranges of the polygon's sides, as a binary tree. The root, which bounds all sides, is at
     * index 1, and the children of the node at i are at 2i and 2i + 1.
     */
    private final List<Box> boxes = new ArrayList<>();

    private final Box wanted = new Box();
    private Contour polygon = new Contour();
    private int[] found = {};
    private int count;

    public void begin(Contour newPolygon) {
        polygon = newPolygon;
        if (found.length < polygon.size()) {
            found = new int[polygon.size()];
        }
        build(1, 0, polygon.size());
    }

    /**
     * Finds every side that touches the bounding box of the three corners, and perhaps a few more. Returns how many
     * there are. To search near one side, give one of its corners twice.
     */
    public int find(int first, int second, int third) {
        wanted.set(polygon.x(first), polygon.y(first), polygon.x(first), polygon.y(first));
        wanted.add(polygon.x(second), polygon.y(second)).add(polygon.x(third), polygon.y(third));
        count = 0;
        collect(1, 0, polygon.size());
        return count;
    }

    /**
     * Returns one of the sides that the last {@link #find} found, as the index of the polygon's corner at which that
     * side begins. The found sides are in ascending order.
     */
    public int side(int index) {
        return found[index];
    }

    private Box build(int node, int from, int to) {
        while (boxes.size() <= node) {
            boxes.add(new Box());
        }
        Box box = boxes.get(node);
        if (to - from <= SIDES_IN_A_LEAF) {
            box.set(polygon.x(from), polygon.y(from), polygon.x(from), polygon.y(from));
            for (int side = from; side < to; side++) {
                box.add(polygon.x(polygon.after(side)), polygon.y(polygon.after(side)));
            }
            return box;
        }
        box.set(build(2 * node, from, (from + to) / 2));
        Box second = build(2 * node + 1, (from + to) / 2, to);
        return box.add(second.left, second.top).add(second.right, second.bottom);
    }

    private void collect(int node, int from, int to) {
        Box box = boxes.get(node);
        if (box.left > wanted.right || box.right < wanted.left || box.top > wanted.bottom || box.bottom < wanted.top) {
            return;
        }
        if (to - from <= SIDES_IN_A_LEAF) {
            for (int side = from; side < to; side++) {
                found[count++] = side;
            }
        } else {
            collect(2 * node, from, (from + to) / 2);
            collect(2 * node + 1, (from + to) / 2, to);
        }
    }
}
