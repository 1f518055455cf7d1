package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.internal.core.tiled.Grid;
import dev.molt.internal.core.tiled.TileLayer;
import dev.molt.internal.core.tiled.TiledMap;

/**
 * Tests points and boxes against one tile layer whose cells are diamonds or hexagons. The calculations use the map's
 * own pixels, and describe a box by its centre and half its size. No method allocates.
 */
final class ShapedCells {
    private ShapedCells() {}

    /** The content of the cell that holds the point. */
    static int cellAt(TiledMap map, Actor actor, TileLayer layer, float worldX, float worldY) {
        Grid grid = map.grid();
        double x = Axis.X.inLayer(actor, map, layer, worldX);
        double y = Axis.Y.inLayer(actor, map, layer, worldY);
        // A cell includes its left and top edges, as in an orthogonal map. The search reaches one pixel further, so
        // that it finds a cell which begins exactly at the point.
        int found = 0;
        for (int line = grid.firstLine(layer, y); line < grid.endLine(layer, y + 1); line++) {
            double reach = reach(grid, Axis.X, Math.abs(y - centreY(grid, line)));
            for (int slot = grid.firstSlot(layer, line, x); slot < grid.endSlot(layer, line, x + 1); slot++) {
                double offset = x - centreX(grid, line, slot);
                if (offset >= -reach && offset < reach) {
                    found = grid.cell(layer, line, slot);
                }
            }
        }
        return found;
    }

    static boolean overlaps(TiledMap map, Actor actor, TileLayer layer, float x, float y, float width, float height) {
        if (width == 0 && height == 0) {
            return cellAt(map, actor, layer, x, y) != 0;
        }
        return room(map, actor, layer, Axis.X, x, width, y, height, 0) < 0;
    }

    /**
     * Returns how far the box can move before it touches a tile, in world units and without a sign. The result may be
     * infinite if no tile lies within {@code distance}. For a distance of 0, it is negative if the box overlaps a tile.
     */
    static double room(
            TiledMap map,
            Actor actor,
            TileLayer layer,
            Axis axis,
            float start,
            float length,
            float side,
            float breadth,
            float distance) {
        Grid grid = map.grid();
        Axis other = axis.other();
        double scale = axis.scale(actor, map);
        double otherScale = other.scale(actor, map);
        double along = axis.inLayer(actor, map, layer, start + length / 2.0);
        double across = other.inLayer(actor, map, layer, side + breadth / 2.0);
        double halfLength = length / 2.0 / scale;
        double halfBreadth = breadth / 2.0 / otherScale;
        double slack = TileQueries.tolerance(start, length, axis.cellLength(actor, map)) / scale;
        double otherSlack = TileQueries.tolerance(side, breadth, other.cellLength(actor, map)) / otherScale;

        // The area that the box sweeps.
        double from = along - halfLength + Math.min(0, distance / scale);
        double to = along + halfLength + Math.max(0, distance / scale);
        boolean alongX = axis == Axis.X;
        double left = alongX ? from : across - halfBreadth;
        double right = alongX ? to : across + halfBreadth;
        int endLine = grid.endLine(layer, alongX ? across + halfBreadth : to);

        double room = Double.POSITIVE_INFINITY;
        for (int line = grid.firstLine(layer, alongX ? across - halfBreadth : from); line < endLine; line++) {
            int endSlot = grid.endSlot(layer, line, right);
            for (int slot = grid.firstSlot(layer, line, left); slot < endSlot; slot++) {
                if (grid.cell(layer, line, slot) == 0) {
                    continue;
                }
                double ahead = (alongX ? centreX(grid, line, slot) : centreY(grid, line)) - along;
                double aside =
                        Math.abs((alongX ? centreY(grid, line) : centreX(grid, line, slot)) - across) - halfBreadth;
                double toCentre = Math.abs(ahead) - halfLength;
                double innerReach = reach(grid, axis, aside + otherSlack);
                boolean overlapped = toCentre + slack < innerReach;
                if (overlapped && distance == 0) {
                    return -1;
                } else if (!overlapped && innerReach >= 0 && ahead * distance > 0) {
                    double gap = toCentre - reach(grid, axis, aside);
                    room = Math.min(room, gap <= slack ? 0 : gap * scale);
                }
            }
        }
        return room;
    }

    /**
     * Returns half the length of a cell along {@code axis}, measured on a line that passes {@code aside} pixels from
     * the cell's centre. For a diamond of 64 by 32 and the x axis, that is 32 through the centre, and 16 at 8 pixels
     * above it. The result is negative infinity if the line misses the cell.
     */
    private static double reach(Grid grid, Axis axis, double aside) {
        double widest = axis.of(grid.box()) / 2.0;
        double narrowest = axis.of(grid.edges()) / 2.0;
        double slopeStart = axis.other().of(grid.edges()) / 2.0;
        double slopeEnd = axis.other().of(grid.box()) / 2.0;
        if (aside > slopeEnd) {
            return Double.NEGATIVE_INFINITY;
        }
        return aside <= slopeStart
                ? widest
                : widest - (widest - narrowest) * (aside - slopeStart) / (slopeEnd - slopeStart);
    }

    private static double centreX(Grid grid, int line, int slot) {
        return grid.left(line, slot) + grid.box().x() / 2.0;
    }

    private static double centreY(Grid grid, int line) {
        return grid.top(line) + grid.box().y() / 2.0;
    }
}
