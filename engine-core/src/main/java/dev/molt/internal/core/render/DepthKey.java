package dev.molt.internal.core.render;

import dev.molt.Component;
import dev.molt.hook.DepthSorted;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import java.util.function.Consumer;

/**
 * An actor's sort key for drawing: its layer, then its depth, then the order of the actors. It is mutable, so that one
 * object can be reused for many actors.
 */
final class DepthKey implements Comparable<DepthKey>, Consumer<Component> {
    private int layer;
    private float depth;

    /**
     * Breaks ties between equal depths. It is the position, in the world's order of actors, of the actor whose
     * {@link DepthSorted} supplied the depth, which is this actor or an ancestor. Children that take their parent's
     * depth thus share this value with it, so no unrelated actor is drawn between them.
     */
    private long familyAge;

    private long age;

    static DepthKey of(LiveActor actor) {
        DepthKey key = new DepthKey();
        key.read(actor, true);
        return key;
    }

    /**
     * Sets this key from the actor. Pass false for {@code mayHaveDepth} if the world has no {@link DepthSorted}, to
     * skip the search for one on the actor and its ancestors.
     */
    void read(LiveActor actor, boolean mayHaveDepth) {
        layer = actor.layer();
        depth = Float.NEGATIVE_INFINITY;
        familyAge = -1;
        age = actor.order();
        for (LiveActor each = actor; mayHaveDepth && each != null; each = each.parent()) {
            Slot slot = each.get(DepthSorted.class) instanceof Component sorter ? Slot.of(sorter) : null;
            if (slot != null && slot.runnable() && each.world().faults().call(slot, "depth", this)) {
                familyAge = each.order();
                return;
            }
        }
    }

    /** Reads the depth from the component. Adding zero turns -0 into 0, as {@link Float#compare} tells them apart. */
    @Override
    public void accept(Component sorter) {
        depth = ((DepthSorted) sorter).depth() + 0f;
    }

    @Override
    public int compareTo(DepthKey other) {
        if (layer != other.layer) {
            return Integer.compare(layer, other.layer);
        }
        int byDepth = Float.compare(depth, other.depth);
        if (byDepth != 0) {
            return byDepth;
        }
        return familyAge != other.familyAge ? Long.compare(familyAge, other.familyAge) : Long.compare(age, other.age);
    }
}
