package dev.molt.internal.core.tiled;

import static java.util.Objects.requireNonNull;

import dev.molt.Color;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Map;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * An orthogonal map.
 *
 * @param asset its file's name
 * @param size in pixels
 * @param layers from back to front
 * @param tileLayers by name, which several may share
 * @param objects of all layers, by id, in the file's order
 * @param warnings what the map holds that is not drawn
 */
@NotRewound
public record TiledMap(
        String asset,
        Vector2fc size,
        Grid grid,
        Vector2fc parallaxOrigin,
        @Nullable Color background,
        List<Layer> layers,
        Map<String, List<TileLayer>> tileLayers,
        Map<Integer, TiledObject> objects,
        List<@Nullable Tile> tiles,
        List<String> warnings) {
    /** The size of a cell, and the order in which cells are drawn. */
    public record Grid(Vector2fc size, boolean rightToLeft, boolean bottomToTop) {
        /** The width of the box that the tile takes on a tile layer. */
        public float widthOf(Tile tile) {
            return tile.placing().fillsCell() ? size.x() : tile.picture().width();
        }

        public float heightOf(Tile tile) {
            return tile.placing().fillsCell() ? size.y() : tile.picture().height();
        }
    }

    /** The tile of a cell that is not empty. */
    public Tile tile(int cell) {
        return requireNonNull(tiles.get(cell & Tile.NUMBER));
    }
}
