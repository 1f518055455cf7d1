package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.kit.ShapeCaster.Contact;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * One {@link Collider#move}: it pushes the shape out of what it is stuck in, and then slides it along the wanted path.
 */
final class SlidingMove {
    /**
     * The limit on how many overlaps one move pushes the shape out of, and on how often its path changes direction to
     * slide along a surface.
     */
    private static final int MAX_TURNS = 6;

    private final ShapeCaster caster;
    private final double startX;
    private final double startY;
    private final List<Hit> hits = new ArrayList<>();
    private double movedX;
    private double movedY;
    private double travelled;

    /** Prepares a move of {@code caster}'s shape, whose centre starts at x, y. */
    SlidingMove(ShapeCaster caster, double x, double y) {
        this.caster = caster;
        startX = x;
        startY = y;
    }

    Movement run(Actor actor, float dx, float dy) {
        for (int i = 0; i < MAX_TURNS; i++) {
            Contact overlap = caster.deepestOverlap(startX + movedX, startY + movedY);
            if (overlap == null) {
                break;
            }
            // The push out of an overlap collides like any other move. Otherwise one solid could push the shape through
            // another.
            slide(overlap.normalX() * overlap.distance(), overlap.normalY() * overlap.distance());
            note(overlap);
        }
        slide(dx, dy);
        if (movedX != 0 || movedY != 0) {
            Vector2f away = new Vector2f();
            hits.forEach(hit -> away.add(hit.normal()));
            Vector2fc from = actor.worldPosition();
            actor.setWorldPosition(rounded(from.x() + movedX, away.x), rounded(from.y() + movedY, away.y));
        }
        return new Movement(new Vector2f((float) movedX, (float) movedY), List.copyOf(hits));
    }

    private void slide(double dx, double dy) {
        double restX = dx;
        double restY = dy;
        Contact previous = null;
        for (int turn = 0; turn < MAX_TURNS; turn++) {
            double length = Math.sqrt(restX * restX + restY * restY);
            Contact contact = length <= ConvexShape.EPSILON
                    ? null
                    : caster.castShape(startX + movedX, startY + movedY, restX / length, restY / length, length);
            double part = contact == null ? 1 : contact.distance() / length;
            movedX += part * restX;
            movedY += part * restY;
            travelled += part * length;
            if (contact == null) {
                return;
            }
            note(contact);
            double into = restX * contact.normalX() + restY * contact.normalY();
            restX = (1 - part) * (restX - into * contact.normalX());
            restY = (1 - part) * (restY - into * contact.normalY());
            boolean isCornered =
                    previous != null && restX * previous.normalX() + restY * previous.normalY() < -ConvexShape.EPSILON;
            if (isCornered || restX * dx + restY * dy < 0) {
                return;
            }
            previous = contact;
        }
    }

    /**
     * Adds the contact to the hits, unless they have that surface already. A move may meet one surface twice, or at
     * several of its tiles.
     */
    private void note(Contact contact) {
        Hit hit = contact.toHit(startX + movedX, startY + movedY, travelled);
        for (Hit earlier : hits) {
            if (earlier.actor().equals(hit.actor())
                    && earlier.group().equals(hit.group())
                    && earlier.normal().equals(hit.normal(), 1e-3f)) {
                return;
            }
        }
        hits.add(hit);
    }

    /**
     * Rounds towards the side that {@code away} points to, so that the shape does not end up overlapping what it hit.
     */
    private static float rounded(double exact, float away) {
        float nearest = (float) exact;
        boolean isInside = (exact - nearest) * Math.signum(away) > ConvexShape.EPSILON / 2;
        return isInside ? Math.nextAfter(nearest, away * Double.POSITIVE_INFINITY) : nearest;
    }
}
