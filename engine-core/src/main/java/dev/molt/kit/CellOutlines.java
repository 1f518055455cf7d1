package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.internal.core.tiled.Grid;
import dev.molt.internal.core.tiled.TileLayer;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector4fc;

/** Lists the cells of a map that lie in a box of the world, as polygons. The map's actor may be turned or mirrored. */
final class CellOutlines {
    private CellOutlines() {}

    /** Adds the layer's tiles to {@code found}. The box is its left, top, right and bottom in the world. */
    static void addTo(List<SolidTile> found, Grid grid, TileLayer layer, Actor actor, Vector4fc box) {
        // Convert the box's four corners from world space to the map's pixels. min and max become their bounding box.
        Vector2f min = new Vector2f(Float.POSITIVE_INFINITY);
        Vector2f max = new Vector2f(Float.NEGATIVE_INFINITY);
        Vector2f corner = new Vector2f();
        for (int i = 0; i < 4; i++) {
            actor.toLocal(corner.set(i % 2 == 0 ? box.x() : box.z(), i < 2 ? box.y() : box.w()), corner);
            min.min(corner);
            max.max(corner);
        }
        float x = layer.style().offsetX();
        float y = layer.style().offsetY();
        int endLine = grid.endLine(layer, max.y - y);
        for (int line = grid.firstLine(layer, min.y - y); line < endLine; line++) {
            int endSlot = grid.endSlot(layer, line, max.x - x);
            for (int slot = grid.firstSlot(layer, line, min.x - x); slot < endSlot; slot++) {
                if (grid.cell(layer, line, slot) != 0) {
                    found.add(new SolidTile(
                            layer.name(), corners(grid, actor, x + grid.left(line, slot), y + grid.top(line))));
                }
            }
        }
    }

    /**
     * Returns the cell's corners in world space. Each kind of cell is its bounding box with the corners cut off: not at
     * all for a rectangle, partly for a hexagon, and up to the middle of each side for a diamond.
     */
    private static List<Vector2fc> corners(Grid grid, Actor actor, float left, float top) {
        float right = left + grid.box().x();
        float bottom = top + grid.box().y();
        float cutX = (grid.box().x() - grid.edges().x()) / 2;
        float cutY = (grid.box().y() - grid.edges().y()) / 2;
        float[] xs = {left + cutX, right - cutX, right, right, right - cutX, left + cutX, left, left};
        float[] ys = {top, top, top + cutY, bottom - cutY, bottom, bottom, bottom - cutY, top + cutY};
        List<Vector2fc> corners = new ArrayList<>(6);
        for (int i = 0; i < xs.length; i++) {
            int next = (i + 1) % xs.length;
            if (xs[i] != xs[next] || ys[i] != ys[next]) {
                Vector2f corner = new Vector2f(xs[i], ys[i]);
                corners.add(actor.toWorld(corner, corner));
            }
        }
        return corners;
    }
}
