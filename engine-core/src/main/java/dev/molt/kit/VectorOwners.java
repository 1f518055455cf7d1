package dev.molt.kit;

import dev.molt.Actor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Maps each vector that places or shapes a collider to the actors that use it. Those can be several, as colliders may
 * share one {@code size}. An outdated entry only costs a needless comparison, so entries are not removed one by one:
 * the map is made anew once most of its entries are outdated.
 */
@SuppressWarnings("ReferenceEquality")
final class VectorOwners {
    /**
     * With more entries than this for each actor, most must be outdated, and the map is rebuilt. It is twice the four
     * vectors that an actor can use: its position and scale, and its collider's size and offset.
     */
    private static final int MOST_ENTRIES_PER_ACTOR = 8;

    private Map<Vector2fc, List<Actor>> byVector = Map.of();
    private int entries;
    private boolean isInUse;
    private boolean hasSubclass;
    private boolean hasSharedPosition;

    Map<Vector2fc, List<Actor>> byVector() {
        return byVector;
    }

    /**
     * Whether the map from vectors to actors has been built, by {@link #fill}. A world with few colliders never needs
     * it.
     */
    boolean isInUse() {
        return isInUse;
    }

    boolean isMostlyOutdated(int actors) {
        return entries > MOST_ENTRIES_PER_ACTOR * actors;
    }

    /**
     * Whether any registered vector is an instance of a subclass of {@code Vector2f}. Writes to such a vector are not
     * reported, so each query must then check every collider for changes.
     */
    boolean hasSubclass() {
        return hasSubclass;
    }

    /** Whether a tracked actor's position is also some collider's size or offset. */
    boolean hasSharedPosition() {
        return hasSharedPosition;
    }

    void fill(Collection<TrackedActor> actors) {
        byVector = new IdentityHashMap<>();
        entries = 0;
        hasSubclass = false;
        hasSharedPosition = false;
        isInUse = true;
        actors.forEach(TrackedActor::addVectors);
    }

    void add(@Nullable Vector2fc vector, Actor actor) {
        if (vector == null || !isInUse) {
            return;
        }
        entries++;
        hasSubclass |= vector.getClass() != Vector2f.class;
        List<Actor> earlier = byVector.putIfAbsent(vector, List.of(actor));
        if (earlier != null) {
            hasSharedPosition |=
                    vector == actor.position() || vector == earlier.get(0).position();
            List<Actor> all = earlier.size() == 1 ? new ArrayList<>(earlier) : earlier;
            all.add(actor);
            byVector.put(vector, all);
        }
    }
}
