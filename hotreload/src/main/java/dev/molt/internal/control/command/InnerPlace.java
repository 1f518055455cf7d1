package dev.molt.internal.control.command;

import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.LiveActor;
import org.jspecify.annotations.Nullable;

/** A place inside another place. It belongs to the same actor and component as the outer one. */
abstract class InnerPlace extends Place {
    final Place parent;

    InnerPlace(Place parent) {
        this.parent = parent;
    }

    @Override
    final @Nullable LiveActor owner() {
        return parent.owner();
    }

    @Override
    final ActorWorld world() {
        return parent.world();
    }

    @Override
    final Object holder() {
        return parent.holder();
    }

    @Override
    void changedInside() {
        parent.changedInside();
    }
}
