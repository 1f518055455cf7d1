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

    /** Whether it has met a surface below it that is at most 45 degrees steep. A move must press down to find one. */
    public boolean onGround() {
        return hits.stream().anyMatch(hit -> hit.normal().y() <= -LEVEL);
    }

    /** As {@link #onGround}, for a surface above it. */
    public boolean onCeiling() {
        return hits.stream().anyMatch(hit -> hit.normal().y() >= LEVEL);
    }

    /** Whether it has met a surface that is neither ground nor ceiling. */
    public boolean onWall() {
        return hits.stream().anyMatch(hit -> Math.abs(hit.normal().y()) < LEVEL);
    }

    /** Takes out of the velocity what points into the surfaces that were hit, as when a fall ends, and returns it. */
    public Vector2f slide(Vector2f velocity) {
        for (Hit hit : hits) {
            velocity.fma(-Math.min(0, velocity.dot(hit.normal())), hit.normal());
        }
        return velocity;
    }
}
