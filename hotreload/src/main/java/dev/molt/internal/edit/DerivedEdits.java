package dev.molt.internal.edit;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;

/**
 * Refuses edits of <em>derived</em> actors and components: those that an {@code onCreated} or a tile map makes. They
 * are made again at each load, so saving an edited copy in the scene would give two.
 */
public final class DerivedEdits {
    private DerivedEdits() {}

    /**
     * Throws if the target, an actor or a slot, is left out of the scene. Call it before a stopped world is changed.
     */
    public static void requireEditable(Object target) {
        if (isDerived(target)) {
            throw refusal(
                    target,
                    "an edit of it",
                    "Edit its prefab, its map or the script that makes it. During play you can try values on it.");
        }
    }

    /** As {@link #requireEditable}, for the target of a reference, or for a new parent. */
    public static void requireReferable(Object target) {
        if (isDerived(target)) {
            throw refusal(
                    target,
                    "a reference to it",
                    "Look it up in start(), as with world().find, or put it in the scene with 'place' or 'spawn'.");
        }
    }

    private static boolean isDerived(Object target) {
        return target instanceof Slot slot
                ? slot.isDerived() || slot.actor().isDerived()
                : target instanceof LiveActor actor && actor.isDerived();
    }

    private static MoltException refusal(Object target, String what, String remedy) {
        String name = target instanceof LiveActor actor ? actor.name() : target.toString();
        return new MoltException("A map or an onCreated makes '" + name
                + "' anew at each load, so the scene cannot hold " + what + ". " + remedy);
    }
}
