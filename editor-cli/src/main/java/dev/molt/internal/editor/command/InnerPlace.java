package dev.molt.internal.editor.command;

import dev.molt.internal.core.world.LiveActor;

/** A place that is reached through another, and belongs where that one does. */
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
