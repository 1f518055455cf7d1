package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.World;
import dev.molt.hook.ActorIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the shapes of a world's colliders up to date in a {@link SpatialHash}.
 *
 * <p>The index finds changes by comparing values with those that it last saw. Doing that for every collider at every
 * query would be quadratic. So in a large world, a query checks the actors that the engine reports, which include those
 * whose vectors a script has written.
 *
 * <p>Code that Molt has not compiled, such as a library, does not report its writes. For its sake, the first queries of
 * each pass (such as one script's updates) check every collider too. Later ones also check the querying collider, and
 * the colliders that this query or the previous one found.
 */
@SuppressWarnings("ReferenceEquality")
final class ColliderIndex implements ActorIndex {
    /** In a world with up to this many colliders, each query first checks every collider for changes. */
    private static final int FEW = 256;

    /**
     * In a world with more than {@link #FEW} colliders, each query checks every collider for changes only until this
     * many checks in a row have found none.
     */
    private static final int FRUITLESS_LIMIT = FEW * FEW;

    private final World world;
    private final Map<Actor, TrackedActor> byActor = new HashMap<>();
    private final VectorOwners owners = new VectorOwners();
    private final NeighbourPrefetch prefetch = new NeighbourPrefetch();
    private final List<TrackedActor> ancestors = new ArrayList<>();

    /** The colliders, indexed by their numbers, so the oldest comes first. A removed collider leaves a null. */
    private @Nullable TrackedActor[] colliders = new TrackedActor[16];

    private SpatialHash hash = new SpatialHash(colliders.length);
    private int end;
    private int count;

    /**
     * The colliders that the latest search found. The next query checks them for changes first, as the script that got
     * them may have moved or resized them.
     */
    private final List<TrackedActor> found = new ArrayList<>();

    /**
     * Counts the <em>surprises</em> since the last {@link #refreshAll}. A surprise is a search that finds a collider
     * which has changed without the engine reporting it, as through a vector that a library has kept.
     */
    private long surprises;

    private long nextSurpriseToFollow;

    /**
     * How many colliders {@link #compareAll} has checked since it last found a changed one. It restarts at 0 in each
     * pass, such as one script's updates.
     */
    private long fruitless;

    /** Whether a script may have run since all colliders were last compared. */
    private boolean mayBeStale;

    /** Whether {@link #refreshAll} has run for the present query. */
    private boolean isJustRefreshed;

    private ColliderIndex(World world) {
        this.world = world;
    }

    /**
     * Returns the world's index, ready for one query. Call this again after any script code has run, as that code may
     * have changed colliders.
     */
    static ColliderIndex of(World world) {
        ColliderIndex index = world.index(ColliderIndex.class, ColliderIndex::new);
        index.mayBeStale = !index.isJustRefreshed;
        index.isJustRefreshed = false;
        for (int i = 0; i < index.found.size(); i++) {
            index.compareBriefly(index.found.get(i));
        }
        return index;
    }

    /** The collider's shape as it is now, or null if it has been removed or has a bad value. */
    @Nullable
    ConvexShape shapeOf(Collider collider) {
        TrackedActor tracked = byActor.get(collider.actor());
        if (tracked == null || tracked.collider != collider) {
            return null;
        }
        if (compareWithAncestors(tracked)) {
            followSurprise();
        }
        prefetch.beforeQuery(tracked.number, colliders, end, hash);
        return tracked.isValid ? tracked.shape : null;
    }

    /**
     * Returns the colliders whose bounding boxes touch that of {@code area}, oldest first. The next search overwrites
     * the returned list.
     */
    List<TrackedActor> near(ConvexShape area) {
        if (mayBeStale && (count <= FEW || fruitless < FRUITLESS_LIMIT || owners.hasSubclass())) {
            compareAll();
        }
        while (!search(area)) {
            followSurprise();
        }
        return found;
    }

    @Override
    public void refreshAll() {
        found.clear();
        isJustRefreshed = true;
        fruitless = 0;
        surprises = 0;
        nextSurpriseToFollow = 0;
        List<Collider> all = world.all(Collider.class);
        // Walk the tracked colliders and the world's colliders side by side, as both are ordered oldest first. Entries
        // that do not match, as after a rewind, are removed, and the world's remaining colliders are then added.
        int matched = 0;
        for (int i = 0; i < end; i++) {
            TrackedActor tracked = colliders[i];
            if (tracked != null && matched < all.size() && tracked.collider == all.get(matched)) {
                matched++;
                compare(tracked);
            } else if (tracked != null) {
                remove(tracked);
            }
        }
        all.subList(matched, all.size()).forEach(this::added);
        ancestors.removeIf(this::forgetIfDestroyed);
        compareAncestors();
    }

    @Override
    public void refresh(Actor actor) {
        TrackedActor tracked = byActor.get(actor);
        if (tracked != null) {
            compare(tracked);
        }
        // This actor's position vector may also be another collider's size or offset, so check those colliders too: a
        // write to the vector may be reported for this actor alone. For an actor that the index tracks,
        // hasSharedPosition() says whether any such sharing exists, which usually saves the look-up.
        if (tracked == null || owners.hasSharedPosition()) {
            List<Actor> users = owners.byVector().getOrDefault(actor.position(), List.of());
            for (int i = 0; i < users.size(); i++) {
                TrackedActor user = byActor.get(users.get(i));
                if (user != null) {
                    compare(user);
                }
            }
        }
    }

    @Override
    public void added(Component component) {
        if (component instanceof Collider collider) {
            if (end == colliders.length) {
                renumber();
            }
            TrackedActor tracked = track(collider.actor());
            compare(tracked);
            tracked.collider = collider;
            tracked.number = end++;
            colliders[tracked.number] = tracked;
            count++;
            tracked.readCollider();
            place(tracked);
        }
    }

    @Override
    public void removed(Component component) {
        TrackedActor tracked = component instanceof Collider ? byActor.get(component.actor()) : null;
        if (tracked != null && tracked.collider == component) {
            remove(tracked);
        }
    }

    @Override
    public Map<Vector2fc, List<Actor>> watchedVectors() {
        if (!owners.isInUse() && count > FEW) {
            // The world has just grown beyond FEW colliders. Writes to their vectors were not watched until now, so
            // check every collider once for changes since the last query.
            compareAll();
            owners.fill(byActor.values());
        } else if (owners.isMostlyOutdated(byActor.size())) {
            owners.fill(byActor.values());
        }
        return owners.byVector();
    }

    /**
     * Fills {@link #found} with the colliders whose bounding boxes touch that of {@code area}. Returns false if one of
     * them had changed since it was indexed, in which case the search must be repeated.
     */
    private boolean search(ConvexShape area) {
        found.clear();
        boolean changed = false;
        int hits = hash.search(area);
        for (int i = 0; i < hits; i++) {
            TrackedActor tracked = requireNonNull(colliders[hash.found(i)]);
            changed |= compareBriefly(tracked);
            found.add(tracked);
        }
        return !changed;
    }

    /**
     * Call this on finding a collider whose change was not reported to the index. It checks every collider, since code
     * that changed one has often changed others. If that finds nothing, the next full check waits until the count of
     * unreported changes has grown eightfold. That keeps a loop which moves one collider and then queries it from
     * taking quadratic time.
     */
    private void followSurprise() {
        if (++surprises >= nextSurpriseToFollow && !compareAll()) {
            nextSurpriseToFollow = 8 * surprises;
        }
    }

    private boolean compareAll() {
        boolean changed = false;
        for (int i = 0; i < end; i++) {
            TrackedActor tracked = colliders[i];
            changed |= tracked != null && compare(tracked);
        }
        changed |= compareAncestors();
        mayBeStale = false;
        fruitless = changed ? 0 : fruitless + count;
        return changed;
    }

    private boolean compareAncestors() {
        boolean changed = false;
        for (int i = 0; i < ancestors.size(); i++) {
            changed |= compare(ancestors.get(i));
        }
        return changed;
    }

    /**
     * A cheaper {@link #compare}. For an unmoved actor without a parent, it reads only the collider's fields. Rotation
     * and parent need no check, as the engine always reports changes to those.
     */
    private boolean compareBriefly(TrackedActor tracked) {
        if (tracked.mayHaveMoved()) {
            return compareWithAncestors(tracked);
        }
        boolean changed = tracked.readCollider();
        if (changed) {
            place(tracked);
        }
        return changed;
    }

    private boolean compareWithAncestors(TrackedActor tracked) {
        boolean changed = compare(tracked);
        for (Actor above = tracked.actor.parent(); above != null; above = above.parent()) {
            changed |= compare(trackAncestor(above));
        }
        return changed;
    }

    /** Brings the actor's collider, and those below it, up to date. Says whether anything had changed. */
    private boolean compare(TrackedActor tracked) {
        boolean moved = tracked.readTransform();
        if (!tracked.readCollider() && !moved) {
            return false;
        }
        place(tracked);
        if (moved && tracked.isAncestor) {
            placeDescendants(tracked.actor);
        }
        return true;
    }

    private void placeDescendants(Actor top) {
        Deque<Actor> open = new ArrayDeque<>(top.children());
        while (!open.isEmpty()) {
            TrackedActor below = byActor.get(open.remove());
            if (below != null) {
                below.readTransform();
                below.readCollider();
                place(below);
                open.addAll(below.actor.children());
            }
        }
    }

    private void place(TrackedActor tracked) {
        for (Actor above = tracked.actor.parent(); above != null; above = above.parent()) {
            trackAncestor(above);
        }
        if (tracked.collider == null) {
            return;
        }
        String problem = tracked.place();
        if (problem == null) {
            hash.put(tracked.number, tracked.shape);
        } else {
            hash.remove(tracked.number);
            world.warn("The Collider of '" + tracked.actor.name() + "' touches nothing, as " + problem);
        }
    }

    private TrackedActor track(Actor actor) {
        TrackedActor tracked = byActor.get(actor);
        if (tracked == null) {
            tracked = new TrackedActor(actor, owners);
            byActor.put(actor, tracked);
        }
        return tracked;
    }

    private TrackedActor trackAncestor(Actor actor) {
        TrackedActor tracked = track(actor);
        if (!tracked.isAncestor) {
            tracked.isAncestor = true;
            ancestors.add(tracked);
        }
        return tracked;
    }

    private boolean forgetIfDestroyed(TrackedActor ancestor) {
        return !ancestor.actor.alive() && byActor.remove(ancestor.actor, ancestor);
    }

    private void remove(TrackedActor tracked) {
        hash.remove(tracked.number);
        colliders[tracked.number] = null;
        count--;
        tracked.collider = null;
        if (!tracked.isAncestor) {
            byActor.remove(tracked.actor);
        }
    }

    /**
     * Renumbers the colliders to close the gaps that removed ones have left, and rebuilds the spatial hash with 50%
     * spare capacity.
     */
    private void renumber() {
        TrackedActor[] live = Arrays.stream(colliders).filter(Objects::nonNull).toArray(TrackedActor[]::new);
        colliders = Arrays.copyOf(live, 16 + count + count / 2);
        hash = new SpatialHash(colliders.length);
        end = 0;
        for (TrackedActor tracked : live) {
            tracked.number = end++;
            if (tracked.isValid) {
                hash.put(tracked.number, tracked.shape);
            }
        }
    }
}
