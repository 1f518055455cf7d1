package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.internal.core.tiled.Figure;
import dev.molt.internal.core.tiled.Grid;
import dev.molt.internal.core.tiled.Layer;
import dev.molt.internal.core.tiled.MapImage;
import dev.molt.internal.core.tiled.Tile;
import dev.molt.internal.core.tiled.TileLayer;
import dev.molt.internal.core.tiled.TiledMap;
import dev.molt.internal.core.tiled.TiledObject;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Draws the part of a map that can be seen. Lists are walked by index, so that a frame makes no iterators. */
final class MapPainter {
    /**
     * The most copies of a repeating image layer that are drawn along each axis. It limits the work if a tiny image
     * repeats over a huge area.
     */
    private static final int MAX_REPEATS = 4096;

    /**
     * Scratch vectors, reused to avoid allocation. They are not fields of the component, because the history would then
     * see {@code draw} changing the game's state, and report that.
     */
    private static final ThreadLocal<Vector4f> VIEW = ThreadLocal.withInitial(Vector4f::new);

    private static final ThreadLocal<Vector2f> CAMERA = ThreadLocal.withInitial(Vector2f::new);

    private MapPainter() {}

    /**
     * Draws the layers that {@link TileMap#drawLayers} describes, with animated tiles as they are at {@code millis}.
     */
    static void draw(
            Canvas canvas, TiledMap map, Actor actor, PlacedObjects placed, @Nullable Integer actorLayer, long millis) {
        Vector2f camera = actor.toLocal(canvas.camera().position(), CAMERA.get());
        float cameraX = camera.x - map.parallaxOrigin().x();
        float cameraY = camera.y - map.parallaxOrigin().y();
        Vector4f view = canvas.visibleArea(VIEW.get());
        Color background = map.background();
        if (background != null && actorLayer == null) {
            canvas.rect(0, 0, map.size().x(), map.size().y(), background);
        }
        for (int i = 0; i < map.layers().size(); i++) {
            Layer layer = map.layers().get(i);
            Layer.Style style = layer.style();
            if (!style.visible() || !Objects.equals(style.actorLayer(), actorLayer)) {
                continue;
            }
            float shiftX = (1 - style.parallaxX()) * cameraX;
            float shiftY = (1 - style.parallaxY()) * cameraY;
            float x = rounded(style.offsetX() + shiftX);
            float y = rounded(style.offsetY() + shiftY);
            if (layer instanceof TileLayer tiles) {
                drawTiles(canvas, map, tiles, x, y, view, millis);
            } else if (layer instanceof Layer.Image image) {
                drawImage(canvas, image, x, y, view);
            } else if (layer instanceof Layer.ObjectGroup group) {
                drawFigures(canvas, group.figures(), placed, shiftX, shiftY, view, millis);
            }
        }
    }

    private static void drawTiles(
            Canvas canvas, TiledMap map, TileLayer layer, float x, float y, Vector4f view, long millis) {
        Grid grid = map.grid();
        int firstLine = grid.firstLine(layer, view.y - y - layer.overhang());
        int endLine = grid.endLine(layer, view.w - y + layer.overhang());
        for (int i = 0; i < endLine - firstLine; i++) {
            int line = grid.bottomToTop() ? endLine - 1 - i : firstLine + i;
            int firstSlot = grid.firstSlot(layer, line, view.x - x - layer.overhang());
            int endSlot = grid.endSlot(layer, line, view.z - x + layer.overhang());
            float bottom = y + (grid.top(line) + grid.box().y());
            boolean rightToLeft = grid.rightToLeft();
            for (int j = 0; j < endSlot - firstSlot; j++) {
                int slot = rightToLeft ? endSlot - 1 - j : firstSlot + j;
                int cell = grid.cell(layer, line, slot);
                Tile tile = cell == 0 ? null : map.tile(cell);
                if (tile != null) {
                    drawCell(
                            canvas,
                            grid,
                            tile,
                            cell,
                            x + grid.left(line, slot),
                            bottom,
                            layer.style().tint(),
                            millis);
                }
            }
        }
    }

    /** Draws a cell's tile, with the tile's bottom left corner at that of the cell's bounding box. */
    private static void drawCell(
            Canvas canvas, Grid grid, Tile tile, int cell, float left, float bottom, Color tint, long millis) {
        float width = grid.widthOf(tile);
        float height = grid.heightOf(tile);
        boolean transposed = grid.transposes(cell);
        float x = left + (transposed ? height : width) / 2 + tile.shiftXIn(width, height);
        float y = bottom - (transposed ? width : height) / 2 + tile.shiftYIn(width, height);
        drawTile(
                turned(canvas, grid.rotationOf(cell), x, y),
                tile.pictureAt(millis),
                transposed ? cell : cell & ~Tile.TRANSPOSE,
                x,
                y,
                tile.widthIn(width, height),
                tile.heightIn(width, height),
                tint);
    }

    private static void drawFigures(
            Canvas canvas,
            List<Figure> figures,
            PlacedObjects placed,
            float shiftX,
            float shiftY,
            Vector4f view,
            long millis) {
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            TiledObject object = figure.object();
            float x = object.x() + shiftX;
            float y = object.y() + shiftY;
            float reach = (Math.abs(object.width()) + Math.abs(object.height())) / 2;
            boolean inView = x + reach > view.x && y + reach > view.y && x - reach < view.z && y - reach < view.w;
            if (!inView || placed.hasPrefab(object)) {
                continue;
            }
            if (figure instanceof Figure.Stamp stamp) {
                Canvas turned = turned(canvas, stamp.rotation(), x, y);
                Tile.Picture picture = stamp.tile().pictureAt(millis);
                drawTile(turned, picture, stamp.flags(), x, y, stamp.width(), stamp.height(), stamp.tint());
            } else if (figure instanceof Figure.Caption caption) {
                CaptionPainter.draw(turned(canvas, object.rotation(), x, y), caption, x, y);
            }
        }
    }

    private static Canvas turned(Canvas canvas, float radians, float x, float y) {
        return radians == 0 ? canvas : canvas.rotated(radians, x, y);
    }

    private static Canvas keyed(Canvas canvas, MapImage image) {
        Color transparent = image.transparent();
        return transparent == null ? canvas : canvas.colorKey(transparent);
    }

    /** Draws a tile centred on x, y, flipped as the flags say. The width and height are those before transposing. */
    private static void drawTile(
            Canvas canvas, Tile.Picture picture, int flags, float x, float y, float width, float height, Color tint) {
        boolean transposed = (flags & Tile.TRANSPOSE) != 0;
        float across = (flags & (transposed ? Tile.FLIP_Y : Tile.FLIP_X)) == 0 ? width : -width;
        float down = (flags & (transposed ? Tile.FLIP_X : Tile.FLIP_Y)) == 0 ? height : -height;
        keyed(transposed ? canvas.transposed() : canvas, picture.image())
                .image(
                        picture.image().asset(),
                        picture.x(),
                        picture.y(),
                        picture.width(),
                        picture.height(),
                        (transposed ? y : x) - across / 2,
                        (transposed ? x : y) - down / 2,
                        across,
                        down,
                        tint);
    }

    private static void drawImage(Canvas canvas, Layer.Image layer, float x, float y, Vector4f view) {
        MapImage image = layer.image();
        if (image == null) {
            return;
        }
        Vector2fc size = canvas.imageSize(image.asset());
        float width = size.x();
        float height = size.y();
        float left = layer.repeatX() ? x + width * (float) Math.floor((view.x - x) / width) : x;
        float top = layer.repeatY() ? y + height * (float) Math.floor((view.y - y) / height) : y;
        int columns = layer.repeatX() ? within(Math.ceil((view.z - left) / width), 0, MAX_REPEATS) : 1;
        int rows = layer.repeatY() ? within(Math.ceil((view.w - top) / height), 0, MAX_REPEATS) : 1;
        Color tint = layer.style().tint();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                keyed(canvas, image)
                        .image(
                                image.asset(),
                                0,
                                0,
                                width,
                                height,
                                left + column * width,
                                top + row * height,
                                width,
                                height,
                                tint);
            }
        }
    }

    /**
     * Rounds to a 64th of a pixel. Adding whole pixels to that is exact, so neighbouring tiles get the same edge and no
     * seam.
     */
    private static float rounded(float offset) {
        return (float) (Math.rint(offset * 64.0) / 64);
    }

    private static int within(double value, int min, int max) {
        return (int) Math.max(min, Math.min(max, value));
    }
}
