package dev.molt.kit;

import dev.molt.Actor;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * What a ray or a moving {@link Collider} has met, in world space.
 *
 * @param actor that of the collider, or of the {@link TileMap}
 * @param collider null for a tile
 * @param group the collider's group, or the name of the tile's layer
 * @param point where the ray ended, or where the centre of the moving shape was
 * @param normal points out of the surface, and has a length of 1. A floor's is 0, -1
 * @param distance how far the ray or the shape had come
 */
public record Hit(
        Actor actor, @Nullable Collider collider, String group, Vector2fc point, Vector2fc normal, float distance) {}
