package dev.molt.internal.edit;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.world.LiveWorld;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an edit did to one actor, as ids and JSON alone, so that it outlives any reload.
 *
 * @param before null for an actor that the edit made
 * @param after null for one that it destroyed
 */
public record ActorChange(
        int id, @Nullable ActorState before, @Nullable ActorState after) {
    /** An actor's data, and the id of the actor before it in the scene; -1 for the first. */
    public record ActorState(ActorData data, int predecessor) {}

    /** Returns the actor's data and its position in the scene's order, or null if the scene does not store it. */
    public static @Nullable ActorState stateOf(LiveWorld world, @Nullable LiveActor actor) {
        if (actor == null || !actor.alive() || actor.isDerived()) {
            return null;
        }
        LiveActor previous = actor.previous();
        while (previous != null && previous.isDerived()) {
            previous = previous.previous();
        }
        return new ActorState(world.scenes().capture().actor(actor), previous == null ? -1 : previous.id());
    }

    public ActorChange reversed() {
        return new ActorChange(id, after, before);
    }

    /** The change with both versions of the actor passed through the function. */
    public ActorChange map(UnaryOperator<ActorData> function) {
        return new ActorChange(
                id,
                before == null ? null : new ActorState(function.apply(before.data), before.predecessor),
                after == null ? null : new ActorState(function.apply(after.data), after.predecessor));
    }
}
