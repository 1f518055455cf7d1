package dev.molt.kit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.tiled.CustomProperties;
import dev.molt.internal.core.tiled.TiledObject;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * An object of a map, as {@link TileMap#objects} gives it. Lengths are in the map's own pixels.
 *
 * @param type its class in Tiled; empty for none
 * @param position the origin of a point or a polygon, or the centre of any other object
 * @param rotation in radians, about the position
 * @param points a polygon's or polyline's corners, relative to the position and before the rotation. In an isometric
 *     map a rectangle has its four corners here, and its size is that of the box around them
 * @param properties its custom properties in the JSON form of scene files; a reference is the other object's id
 */
public record MapObject(
        int id,
        String name,
        String type,
        Vector2fc position,
        Vector2fc size,
        float rotation,
        List<Vector2fc> points,
        JsonNode properties) {
    static MapObject of(TiledObject object) {
        return new MapObject(
                object.id(),
                object.name(),
                object.type(),
                new Vector2f(object.x(), object.y()),
                new Vector2f(object.width(), object.height()),
                object.rotation(),
                object.points().stream().<Vector2fc>map(Vector2f::new).toList(),
                CustomProperties.withNumbers(object.properties()));
    }
}
