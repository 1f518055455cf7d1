package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.DepthSorted;

/**
 * Sorts its actor by y for drawing. The actor and its children are drawn in front of the actors of the same layer that
 * stand higher on the screen.
 */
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
