package dev.molt.internal.core.actor;

import dev.molt.MoltException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Maintains the links between parent and child actors. The methods are static and the links are fields of
 * {@link LiveActor}, which saves an extra object for each actor.
 */
final class ParentLinks {
    private ParentLinks() {}

    /** Puts the actor under that parent, or at the top level if that is null. */
    static void move(LiveActor actor, @Nullable LiveActor parent) {
        if (parent != null && (!actor.alive || !parent.alive || parent.world() != actor.world())) {
            throw new MoltException(
                    "'" + actor.name + "' cannot go under '" + parent.name + "': both must be alive, in one world.");
        }
        // Refuse a cycle: the actor must not be the new parent or its ancestor. A childless actor is nobody's ancestor,
        // so the search then stops after one step, and building a long chain takes linear time.
        for (LiveActor above = parent; above != null; above = actor.children == null ? null : above.parent) {
            if (above == actor) {
                throw new MoltException("'" + actor.name + "' cannot go under itself or one of its own children.");
            }
        }
        if (actor.parent != null && actor.parent.children != null) {
            actor.parent.children.remove(actor);
        }
        actor.noteChange();
        actor.parent = parent;
        if (parent != null) {
            if (parent.children == null) {
                parent.children = new TreeSet<>(LiveActor.OLDEST_FIRST);
            }
            parent.children.add(actor);
        }
    }

    static @Nullable LiveActor childNamed(LiveActor parent, String name) {
        return parent.children == null
                ? null
                : parent.children.stream()
                        .filter(child -> child.name.equals(name))
                        .findFirst()
                        .orElse(null);
    }

    static List<LiveActor> subtree(LiveActor top) {
        List<LiveActor> found = new ArrayList<>(List.of(top));
        for (int i = 0; i < found.size(); i++) {
            Set<LiveActor> below = found.get(i).children;
            if (below != null) {
                found.addAll(below);
            }
        }
        return found;
    }

    /** If the actor is kept across scene changes and none of its ancestors is, moves it to the top level. */
    static void detachIfItOutlivesItsParents(LiveActor actor) {
        if (!actor.outlivesScene()) {
            return;
        }
        for (LiveActor above = actor.parent; above != null; above = above.parent) {
            if (above.outlivesScene()) {
                return;
            }
        }
        move(actor, null);
    }
}
