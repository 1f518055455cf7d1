package dev.molt.internal.core.tiled;

import dev.molt.Color;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Map;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * One version of a map, with its tile sets and templates read in.
 *
 * @param asset its file's name
 * @param size in pixels
 * @param layers from back to front
 * @param tileLayers by name, which several may share
 * @param objects of all layers, by id, in the file's order
 * @param warnings what the map holds that is not shown as in Tiled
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
