package dev.molt.internal.editor.command;

import dev.molt.internal.core.actor.LiveActor;

/** A place inside another place. It belongs to the same actor and component as the outer one. */
abstract class InnerPlace extends Place {
    final Place parent;

    InnerPlace(Place parent) {
        this.parent = parent;
    }

    @Override
    final LiveActor owner() {
        return parent.owner();
    }

    @Override
    final Object holder() {
        return parent.holder();
    }
}
