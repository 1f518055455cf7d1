package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.MoltException;
import dev.molt.internal.core.tiled.Tile;
import dev.molt.internal.core.tiled.TileLayer;
import dev.molt.internal.core.tiled.TiledMap;
import java.util.List;

/**
 * Tests points and boxes for collision with a map's tiles. {@link ShapedCells} handles the maps whose cells are not
 * rectangles. These queries must not allocate, so they loop by index rather than with iterators.
 */
final class TileQueries {
    private TileQueries() {}

    static void requireBox(float x, float y, float width, float height, float distance) {
        if (!Float.isFinite(x + y + width + height) || width < 0 || height < 0 || Float.isNaN(distance)) {
            throw new MoltException(
                    "A TileMap cannot be queried at " + x + ", " + y + " with a size of " + width + " by " + height
                            + " and a distance of " + distance + ". Give finite numbers, and a size of 0 or more.");
        }
    }

    static int tileAt(TiledMap map, Actor actor, String name, float x, float y) {
        List<TileLayer> layers = layers(map, name);
        int cell = 0;
        for (int i = layers.size() - 1; i >= 0 && cell == 0; i--) {
            TileLayer layer = layers.get(i);
            cell = map.grid().isOrthogonal()
                    ? layer.cell((int) Math.floor(inCells(map, actor, layer, Axis.X, x)), (int)
                            Math.floor(inCells(map, actor, layer, Axis.Y, y)))
                    : ShapedCells.cellAt(map, actor, layer, x, y);
        }
        return cell & Tile.NUMBER;
    }

    static boolean overlaps(TiledMap map, Actor actor, String name, float x, float y, float width, float height) {
        List<TileLayer> layers = layers(map, name);
        for (int i = 0; i < layers.size(); i++) {
            TileLayer layer = layers.get(i);
            if (map.grid().isOrthogonal()
                    ? overlapsRectangle(map, actor, layer, x, y, width, height)
                    : ShapedCells.overlaps(map, actor, layer, x, y, width, height)) {
                return true;
            }
        }
        return false;
    }

    private static boolean overlapsRectangle(
            TiledMap map, Actor actor, TileLayer layer, float x, float y, float width, float height) {
        int left = first(map, actor, layer, Axis.X, x, width);
        int right = Math.max(left, last(map, actor, layer, Axis.X, x, width));
        int top = first(map, actor, layer, Axis.Y, y, height);
        int bottom = Math.max(top, last(map, actor, layer, Axis.Y, y, height));
        for (int row = Math.max(top, Axis.Y.firstCell(layer)); row <= Math.min(bottom, Axis.Y.lastCell(layer)); row++) {
            if (hasTile(layer, Axis.Y, row, left, right)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns how much of {@code distance} a box can move along the axis before it touches a tile, with the same sign.
     * {@code start} and {@code length} give the box's position and size on that axis, and {@code side} and
     * {@code breadth} those on the other axis.
     */
    static float move(
            TiledMap map,
            Actor actor,
            String name,
            Axis axis,
            float start,
            float length,
            float side,
            float breadth,
            float distance) {
        List<TileLayer> layers = layers(map, name);
        boolean forward = distance > 0;
        double front = forward ? (double) start + length : start;
        float free = Math.abs(distance);
        for (int i = 0; i < layers.size(); i++) {
            TileLayer layer = layers.get(i);
            if (!map.grid().isOrthogonal()) {
                double room = ShapedCells.room(map, actor, layer, axis, start, length, side, breadth, distance);
                free = (float) Math.min(free, Math.max(0, room));
                continue;
            }
            int from = first(map, actor, layer, axis.other(), side, breadth);
            int to = Math.max(from, last(map, actor, layer, axis.other(), side, breadth));
            double origin = axis.origin(actor, layer);
            double cellLength = axis.cellLength(actor, map);
            int line = forward
                    ? Math.max(
                                    axis.firstCell(layer) - 1,
                                    Math.min(axis.lastCell(layer), last(map, actor, layer, axis, start, length)))
                            + 1
                    : Math.min(
                                    axis.lastCell(layer) + 1,
                                    Math.max(axis.firstCell(layer), first(map, actor, layer, axis, start, length)))
                            - 1;
            for (; line >= axis.firstCell(layer) && line <= axis.lastCell(layer); line += forward ? 1 : -1) {
                double gap = forward ? origin + line * cellLength - front : front - origin - (line + 1) * cellLength;
                if (gap >= free) {
                    break;
                } else if (hasTile(layer, axis, line, from, to)) {
                    free = gap <= tolerance(start, length, cellLength) ? 0 : (float) gap;
                    break;
                }
            }
        }
        return free == Math.abs(distance) ? distance : forward || free == 0 ? free : -free;
    }

    /**
     * Whether column {@code line} has a tile in the rows {@code from} to {@code to}, inclusive. For the y axis, rows
     * and columns are exchanged.
     */
    private static boolean hasTile(TileLayer layer, Axis axis, int line, int from, int to) {
        int end = Math.min(to, axis.other().lastCell(layer));
        for (int i = Math.max(from, axis.other().firstCell(layer)); i <= end; i++) {
            if (axis.cell(layer, line, i) != 0) {
                return true;
            }
        }
        return false;
    }

    /** The first cell that an interval overlaps. */
    private static int first(TiledMap map, Actor actor, TileLayer layer, Axis axis, float start, float length) {
        double tolerance = tolerance(start, length, axis.cellLength(actor, map));
        return (int) Math.floor(inCells(map, actor, layer, axis, start + tolerance));
    }

    /**
     * Returns the last cell that an interval overlaps. For an interval of length 0 on the border between two cells, the
     * result is one less than that of {@link #first}.
     */
    private static int last(TiledMap map, Actor actor, TileLayer layer, Axis axis, float start, float length) {
        double tolerance = tolerance(start, length, axis.cellLength(actor, map));
        return (int) (Math.ceil(inCells(map, actor, layer, axis, (double) start + length - tolerance)) - 1);
    }

    /**
     * A box that reaches no further than this into a cell only touches it. A script's sums of floats leave a box a few
     * rounding steps off the tile that it rests on; without the tolerance, it would sink into that tile or catch on the
     * next.
     */
    static double tolerance(float start, float length, double cellLength) {
        return cellLength / 16384 + 4 * Math.ulp(Math.abs(start) + length);
    }

    private static double inCells(TiledMap map, Actor actor, TileLayer layer, Axis axis, double position) {
        return (position - axis.origin(actor, layer)) / axis.cellLength(actor, map);
    }

    private static List<TileLayer> layers(TiledMap map, String name) {
        List<TileLayer> layers = map.tileLayers().get(name);
        if (layers == null) {
            throw new MoltException("assets/" + map.asset() + " has no tile layer '" + name + "'. It has "
                    + map.tileLayers().keySet() + ".");
        }
        return layers;
    }
}
