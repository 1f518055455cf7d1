package dev.molt.kit;

import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * The result of {@link Collider#move}.
 *
 * @param moved how far the actor went in the world
 * @param hits what was in the way, in the order of meeting it
 */
public record Movement(Vector2fc moved, List<Hit> hits) {
    /** Just under the cosine of 45 degrees, so that a slope of exactly that angle is still ground. */
    static final float LEVEL = 0.7f;

    /**
     * Whether the move hit a surface below the collider that is at most 45 degrees steep. Only a move with a downward
     * part finds the ground, so keep applying gravity while standing.
     */
    public boolean onGround() {
        return hits.stream().anyMatch(hit -> hit.normal().y() <= -LEVEL);
    }

    /** As {@link #onGround}, for a surface above it. */
    public boolean onCeiling() {
        return hits.stream().anyMatch(hit -> hit.normal().y() >= LEVEL);
    }

    /** Whether the move hit a surface that is neither ground nor ceiling. */
    public boolean onWall() {
        return hits.stream().anyMatch(hit -> Math.abs(hit.normal().y()) < LEVEL);
    }

    /**
     * Removes from {@code velocity} the part that points into the surfaces that were hit, and returns that same vector.
     * For example, landing on a level floor turns (3, 5) into (3, 0).
     */
    public Vector2f slide(Vector2f velocity) {
        for (Hit hit : hits) {
            velocity.fma(-Math.min(0, velocity.dot(hit.normal())), hit.normal());
        }
        return velocity;
    }
}
