package dev.molt.internal.core.tiled;

import dev.molt.Color;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Map;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * One version of a map, including its tile sets and templates.
 *
 * @param asset the name of the map's file
 * @param size the map's size in pixels
 * @param layers all layers, from back to front
 * @param tileLayers the tile layers by name. Several layers may have the same name
 * @param objects the objects of all layers, by id, in the file's order
 * @param warnings a message for each feature of the map that Molt cannot show as Tiled does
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
    /** Returns the cell's tile, or null if the cell is empty or no tile set has that tile. */
    public @Nullable Tile tile(int cell) {
        return TileSets.find(tiles, cell);
    }
}
