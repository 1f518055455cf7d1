package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.DepthSorted;

/** Draws its actor, and that one's children, in front of those in the same layer that stand further up. */
public final class YSort extends Component implements DepthSorted {
    /** How far below the actor's position its feet are, in the world's pixels. */
    public float offset;

    @Override
    public float depth() {
        Actor actor = actor();
        return offset
                + (actor.parent() == null ? actor.y() : actor.worldPosition().y());
    }
}
