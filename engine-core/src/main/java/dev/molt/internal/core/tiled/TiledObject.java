package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * An object of an object layer, with what it inherits from its template and tile.
 *
 * @param id unique in the map; negative where the file gives none
 * @param x in the map's pixels. For a point or a polygon, x and y are its origin, and otherwise its centre
 * @param rotation in radians
 * @param flags its tile's flips
 * @param points a polygon's or polyline's corners, or those of an isometric map's rectangle, relative to x and y
 * @param properties as {@link CustomProperties} gives them
 */
@NotRewound
public record TiledObject(
        int id,
        String name,
        String type,
        float x,
        float y,
        float width,
        float height,
        float rotation,
        int flags,
        @Nullable Integer actorLayer,
        List<Vector2fc> points,
        JsonNode properties) {}
