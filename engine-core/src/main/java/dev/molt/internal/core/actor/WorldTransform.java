package dev.molt.internal.core.actor;

import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Converts between an actor's space and the world's. A null actor stands for the world itself. It uses
 * {@link StrictMath}, so that a replay gives the same numbers on every machine.
 */
final class WorldTransform {
    private WorldTransform() {}

    static Vector2f toWorld(@Nullable LiveActor actor, Vector2fc point, Vector2f into) {
        into.set(point.x(), point.y());
        for (LiveActor each = actor; each != null; each = each.parent()) {
            into.mul(each.scaleX(), each.scaleY());
            double cos = cos(each.rotation());
            double sin = sin(each.rotation());
            into.set(into.x * cos - into.y * sin, into.x * sin + into.y * cos).add(each.x(), each.y());
        }
        return into;
    }

    /**
     * Converts a point from world space to the actor's, and writes it to {@code into}. It multiplies the inverse
     * transforms from the actor up to the root, which needs neither a list nor recursion.
     */
    static Vector2f toLocal(@Nullable LiveActor actor, Vector2fc point, Vector2f into) {
        // These six numbers are the affine transform built so far. It maps a point p in the space of the ancestor
        // reached so far to the actor's local point (xx * p.x + xy * p.y + x, yx * p.x + yy * p.y + y).
        double xx = 1;
        double xy = 0;
        double yx = 0;
        double yy = 1;
        double x = 0;
        double y = 0;
        for (LiveActor each = actor; each != null; each = each.parent()) {
            double cos = cos(each.rotation());
            double sin = sin(each.rotation());
            double perX = each.scaleX() == 0 ? 0 : 1.0 / each.scaleX();
            double perY = each.scaleY() == 0 ? 0 : 1.0 / each.scaleY();
            double nextXx = xx * perX * cos - xy * perY * sin;
            double nextYx = yx * perX * cos - yy * perY * sin;
            xy = xx * perX * sin + xy * perY * cos;
            yy = yx * perX * sin + yy * perY * cos;
            xx = nextXx;
            yx = nextYx;
            x -= xx * each.x() + xy * each.y();
            y -= yx * each.x() + yy * each.y();
        }
        return into.set(xx * point.x() + xy * point.y() + x, yx * point.x() + yy * point.y() + y);
    }

    static float rotation(LiveActor actor) {
        double angle = actor.rotation();
        for (LiveActor above = actor.parent(); above != null; above = above.parent()) {
            angle = above.rotation() + scaledAngle(angle, above.scaleX(), above.scaleY());
        }
        return (float) angle;
    }

    static void setRotation(LiveActor actor, float radians) {
        Deque<LiveActor> outermostFirst = new ArrayDeque<>();
        for (LiveActor above = actor.parent(); above != null; above = above.parent()) {
            outermostFirst.push(above);
        }
        double angle = radians;
        for (LiveActor above : outermostFirst) {
            // Undo this ancestor's rotation and scale. Scaling by (y, x) gives the same direction as scaling by (1/x,
            // 1/y), and only the direction matters here.
            angle = scaledAngle(angle - above.rotation(), above.scaleY(), above.scaleX());
        }
        actor.setRotation((float) angle);
    }

    static Vector2f scale(LiveActor actor) {
        return inheritedScale(actor).mul(actor.scaleX(), actor.scaleY());
    }

    static void setScale(LiveActor actor, float x, float y) {
        Vector2f inherited = inheritedScale(actor);
        actor.scale()
                .set(
                        inherited.x == 0 ? actor.scaleX() : x / inherited.x,
                        inherited.y == 0 ? actor.scaleY() : y / inherited.y);
    }

    /**
     * Returns the scale that the ancestors add along the actor's own axes. If they skew the actor, no scale describes
     * that exactly, so the result keeps the length of the x axis and the area.
     */
    private static Vector2f inheritedScale(LiveActor actor) {
        Vector2f inherited = new Vector2f(1);
        double angle = actor.rotation();
        for (LiveActor above = actor.parent(); above != null; above = above.parent()) {
            float x = above.scaleX();
            float y = above.scaleY();
            double alongX = Math.copySign(StrictMath.hypot(x * cos(angle), y * sin(angle)), x);
            inherited.mul((float) alongX, alongX == 0 ? y : (float) ((double) x * y / alongX));
            angle = above.rotation() + scaledAngle(angle, x, y);
        }
        return inherited;
    }

    /**
     * Returns the angle that a direction has after scaling by (x, y). If exactly one factor is negative, the angle is
     * negated. No half turn is added for a negative x, because the actor's world scale is then negative too, and
     * already expresses that flip.
     */
    private static double scaledAngle(double angle, float x, float y) {
        double mirrored = (x < 0) == (y < 0) ? angle : -angle;
        return Math.abs(x) == Math.abs(y) || x == 0 || y == 0
                ? mirrored
                : StrictMath.atan2(Math.abs(y) * sin(mirrored), Math.abs(x) * cos(mirrored));
    }

    // This sin and the cos below skip StrictMath for an angle of zero, as most actors are not rotated. On newer JDKs,
    // each call of StrictMath.sin or StrictMath.cos allocates an array.
    private static double sin(double angle) {
        return angle == 0 ? angle : StrictMath.sin(angle);
    }

    private static double cos(double angle) {
        return angle == 0 ? 1 : StrictMath.cos(angle);
    }
}
