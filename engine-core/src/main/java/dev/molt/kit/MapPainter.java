package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.internal.core.tiled.Layer;
import dev.molt.internal.core.tiled.Tile;
import dev.molt.internal.core.tiled.TileLayer;
import dev.molt.internal.core.tiled.TiledMap;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Draws the part of a map that can be seen. Nothing here allocates, so lists are walked by index. */
final class MapPainter {
    /** Bounds the work where a tiny image repeats over a huge area. */
    private static final int MAX_REPEATS = 4096;

    /** Scratch vectors. As fields of the component, they would make the history report that drawing changes the game. */
    private static final ThreadLocal<Vector4f> VIEW = ThreadLocal.withInitial(Vector4f::new);

    private static final ThreadLocal<Vector2f> CAMERA = ThreadLocal.withInitial(Vector2f::new);

    private MapPainter() {}

    /** Draws the layers that {@link TileMap#drawLayers} describes, with animated tiles as they are at {@code millis}. */
    static void draw(Canvas canvas, TiledMap map, Actor actor, @Nullable Integer actorLayer, long millis) {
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
            } else if (layer instanceof Layer.Image image && !image.asset().isEmpty()) {
                drawImage(canvas, image, x, y, view);
            } else if (layer instanceof Layer.ObjectGroup group) {
                drawStamps(canvas, group.stamps(), shiftX, shiftY, view, millis);
            }
        }
    }

    private static void drawTiles(
            Canvas canvas, TiledMap map, TileLayer layer, float x, float y, Vector4f view, long millis) {
        TiledMap.Grid grid = map.grid();
        float cellWidth = grid.size().x();
        float cellHeight = grid.size().y();
        TileLayer.Bounds bounds = layer.bounds();
        int left = within(Math.floor((view.x - x - layer.overhang()) / cellWidth), bounds.left(), bounds.right());
        int top = within(Math.floor((view.y - y - layer.overhang()) / cellHeight), bounds.top(), bounds.bottom());
        int right = within(Math.ceil((view.z - x + layer.overhang()) / cellWidth), bounds.left(), bounds.right());
        int bottom = within(Math.ceil((view.w - y + layer.overhang()) / cellHeight), bounds.top(), bounds.bottom());
        for (int i = 0; i < bottom - top; i++) {
            int row = grid.bottomToTop() ? bottom - 1 - i : top + i;
            for (int j = 0; j < right - left; j++) {
                int column = grid.rightToLeft() ? right - 1 - j : left + j;
                int cell = layer.cell(column, row);
                if (cell == 0) {
                    continue;
                }
                Tile tile = map.tile(cell);
                float width = grid.widthOf(tile);
                float height = grid.heightOf(tile);
                boolean transposed = (cell & Tile.TRANSPOSE) != 0;
                // A tile stands on the bottom left corner of its cell.
                float centreX = x + column * cellWidth + (transposed ? height : width) / 2;
                float centreY = y + (row + 1) * cellHeight - (transposed ? width : height) / 2;
                drawTile(
                        canvas,
                        tile.pictureAt(millis),
                        cell,
                        centreX + tile.shiftXIn(width, height),
                        centreY + tile.shiftYIn(width, height),
                        tile.widthIn(width, height),
                        tile.heightIn(width, height),
                        layer.style().tint());
            }
        }
    }

    private static void drawStamps(
            Canvas canvas, List<Layer.Stamp> stamps, float shiftX, float shiftY, Vector4f view, long millis) {
        for (int i = 0; i < stamps.size(); i++) {
            Layer.Stamp stamp = stamps.get(i);
            float x = stamp.x() + shiftX;
            float y = stamp.y() + shiftY;
            float reach = Math.max(Math.abs(stamp.width()), Math.abs(stamp.height())) / 2;
            if (x + reach > view.x && y + reach > view.y && x - reach < view.z && y - reach < view.w) {
                Tile.Picture picture = stamp.tile().pictureAt(millis);
                drawTile(canvas, picture, stamp.flags(), x, y, stamp.width(), stamp.height(), stamp.tint());
            }
        }
    }

    /** x and y are the centre, and the size is that before transposing. */
    private static void drawTile(
            Canvas canvas, Tile.Picture picture, int flags, float x, float y, float width, float height, Color tint) {
        boolean transposed = (flags & Tile.TRANSPOSE) != 0;
        float across = (flags & (transposed ? Tile.FLIP_Y : Tile.FLIP_X)) == 0 ? width : -width;
        float down = (flags & (transposed ? Tile.FLIP_X : Tile.FLIP_Y)) == 0 ? height : -height;
        (transposed ? canvas.transposed() : canvas)
                .image(
                        picture.asset(),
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
        Vector2fc size = canvas.imageSize(layer.asset());
        float width = size.x();
        float height = size.y();
        float left = layer.repeatX() ? x + width * (float) Math.floor((view.x - x) / width) : x;
        float top = layer.repeatY() ? y + height * (float) Math.floor((view.y - y) / height) : y;
        int columns = layer.repeatX() ? within(Math.ceil((view.z - left) / width), 0, MAX_REPEATS) : 1;
        int rows = layer.repeatY() ? within(Math.ceil((view.w - top) / height), 0, MAX_REPEATS) : 1;
        Color tint = layer.style().tint();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                canvas.image(
                        layer.asset(),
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

    /** Rounds to a 64th of a pixel. Adding whole pixels to that is exact, so neighbouring tiles get the same edge and no seam. */
    private static float rounded(float offset) {
        return (float) (Math.rint(offset * 64.0) / 64);
    }

    private static int within(double value, int min, int max) {
        return (int) Math.max(min, Math.min(max, value));
    }
}
