package dev.molt.internal.core.sheet;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.ActorIndex;
import java.util.HashSet;
import java.util.Set;

/**
 * Remembers which sprite sheets have been read in the current pass, so that many new sprites read their shared file
 * only once. A pass is one loop over components, such as the updates of all instances of one script.
 *
 * <p>This class is an {@link ActorIndex} only so that the world empties it for each pass. Nothing is remembered between
 * frames, so a frame that is run again reads the same files as in its first run.
 */
final class SheetsOfPass implements ActorIndex {
    private final Set<String> read = new HashSet<>();

    /** Marks the sheet as read. Returns true if it was not marked yet, so that the caller must read it. */
    boolean add(String asset) {
        return read.add(asset);
    }

    @Override
    public void refreshAll() {
        read.clear();
    }

    @Override
    public void refresh(Actor actor) {}

    @Override
    public void added(Component component) {}

    @Override
    public void removed(Component component) {}
}
