package dev.molt.internal.core.sheet;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.ActorIndex;
import java.util.HashSet;
import java.util.Set;

/**
 * The sheets that have been read in the present pass, such as one script's updates, so that many new sprites read their
 * file only once. It is an {@link ActorIndex} so that the world empties it for each pass. A frame that is run again
 * then makes the same reads as it did the first time.
 */
final class SheetsOfPass implements ActorIndex {
    private final Set<String> read = new HashSet<>();

    /** Notes the sheet, and says whether it is yet to be read in this pass. */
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
