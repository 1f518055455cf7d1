package dev.molt.internal.core.sheet;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.ActorIndex;
import java.util.HashSet;
import java.util.Set;

/**
 * The sheets that have been read in the present pass, so that a wave of new sprites reads its file once. As an index it is
 * emptied for each pass, so a repeated frame makes the same reads as the first one did.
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
