package dev.molt.kit;

import java.util.List;
import org.joml.Vector2fc;

/**
 * A cell that holds a tile of one of a map's {@link TileMap#solidLayers} or {@link TileMap#oneWayLayers}.
 *
 * @param corners of its rectangle, diamond or hexagon in the world, in order around it
 */
public record SolidTile(String layer, List<Vector2fc> corners) {}
