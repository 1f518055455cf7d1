package dev.molt.kit;

import dev.molt.Actor;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The values that the {@link ColliderIndex} last read from an actor. An actor is tracked if it has a collider, or is an
 * ancestor of one that has.
 */
@SuppressWarnings("ReferenceEquality")
final class TrackedActor {
    final Actor actor;

    /** The collider's shape in the world. */
    final ConvexShape shape = new ConvexShape();

    @Nullable
    Collider collider;

    /** The collider's index among all colliders, oldest first. It is also its number in the {@link SpatialHash}. */
    int number;

    /** Whether a collider has been found below this actor. */
    boolean isAncestor;

    /** False while the collider has a bad value, and so touches nothing. */
    boolean isValid;

    /**
     * The actor's own position vector, and not a copy. Holding it here saves reading the {@link Actor} object, which is
     * seldom in the processor's cache.
     */
    final Vector2f position;

    private final VectorOwners owners;

    // The actor's scale vector and the collider's size and offset vectors, as last registered in VectorOwners. A script
    // or a jump in time can replace each of them with another object.
    private @Nullable Vector2fc scaleVector;
    private @Nullable Vector2fc sizeVector;
    private @Nullable Vector2fc offsetVector;

    private @Nullable Actor parent;
    private float x;
    private float y;
    private float rotation;
    private float scaleX;
    private float scaleY;

    private float radius;
    private float width;
    private float height;
    private float offsetX;
    private float offsetY;

    TrackedActor(Actor actor, VectorOwners owners) {
        this.actor = actor;
        this.owners = owners;
        position = actor.position();
        owners.add(position, actor);
        readTransform();
    }

    /**
     * Registers this actor's position, scale, size and offset vectors in the {@link VectorOwners} again, when that map
     * is rebuilt.
     */
    void addVectors() {
        owners.add(position, actor);
        owners.add(scaleVector, actor);
        owners.add(sizeVector, actor);
        owners.add(offsetVector, actor);
    }

    /**
     * Whether the actor has a parent, or has left the position that was last read. This test is cheaper than
     * {@link #readTransform}.
     */
    boolean mayHaveMoved() {
        return parent != null || (differ(x, position.x) | differ(y, position.y)) != 0;
    }

    /** Reads the actor's parent and its own transform, and says whether they have changed. */
    boolean readTransform() {
        Vector2fc scale = actor.existingScale();
        if (scale != scaleVector) {
            scaleVector = scale;
            owners.add(scale, actor);
        }
        int difference = differ(x, actor.x())
                | differ(y, actor.y())
                | differ(rotation, actor.rotation())
                | differ(scaleX, actor.scaleX())
                | differ(scaleY, actor.scaleY());
        if (parent != actor.parent()) {
            parent = actor.parent();
        } else if (difference == 0) {
            return false;
        }
        x = actor.x();
        y = actor.y();
        rotation = actor.rotation();
        scaleX = actor.scaleX();
        scaleY = actor.scaleY();
        return true;
    }

    /** Reads the collider's radius, size and offset, and says whether they have changed. */
    boolean readCollider() {
        if (collider == null) {
            return false;
        }
        // A scene or a command can set either vector to null, which stands for zero. A circle has no use for its size.
        Vector2f size = collider.radius > 0 ? null : collider.size;
        Vector2f offset = collider.offset;
        if (size != sizeVector) {
            sizeVector = size;
            owners.add(size, actor);
        }
        if (offset != offsetVector) {
            offsetVector = offset;
            owners.add(offset, actor);
        }
        float newWidth = size == null ? 0 : size.x;
        float newHeight = size == null ? 0 : size.y;
        float newOffsetX = offset == null ? 0 : offset.x;
        float newOffsetY = offset == null ? 0 : offset.y;
        int difference = differ(radius, collider.radius)
                | differ(width, newWidth)
                | differ(height, newHeight)
                | differ(offsetX, newOffsetX)
                | differ(offsetY, newOffsetY);
        if (difference == 0) {
            return false;
        }
        radius = collider.radius;
        width = newWidth;
        height = newHeight;
        offsetX = newOffsetX;
        offsetY = newOffsetY;
        return true;
    }

    /**
     * Computes the collider's {@link #shape} in world space, from the radius, size and offset that were last read.
     * Returns a message if a value is invalid, and otherwise null.
     */
    @Nullable
    String place() {
        shape.place(actor, offsetX, offsetY, radius, width, height);
        String problem = problem();
        isValid = problem == null;
        return problem;
    }

    /**
     * Returns what is wrong with the collider's values, or null. The text leaves out the bad value, as one that changes
     * in each frame would fill the log with different messages.
     */
    private @Nullable String problem() {
        if (!isLength(radius)) {
            return "its radius is negative, too large or NaN. Give it a number from 0 to 1e9.";
        } else if (radius == 0 && !(isLength(width) && isLength(height))) {
            return "its size is negative, too large or NaN. Give it two numbers from 0 to 1e9.";
        } else if (!shape.isWithinLimit()) {
            return "its place or size in the world is beyond 1e9, or NaN. Check its offset, and the position, rotation"
                    + " and scale of its actor and the parents.";
        }
        return null;
    }

    private static boolean isLength(float value) {
        return value >= 0 && value <= ConvexShape.LIMIT;
    }

    /**
     * Returns zero if the two floats are the same, and otherwise a non-zero number. It compares their bits, as NaN
     * would otherwise count as a change every time.
     */
    private static int differ(float seen, float now) {
        return Float.floatToRawIntBits(seen) ^ Float.floatToRawIntBits(now);
    }
}
