package dev.molt.internal.core.actor;

import java.util.Set;
import java.util.function.Supplier;

/**
 * What this package needs from the ticker. It mainly serves to cancel the bindings (timers, lerpers and coroutines)
 * that a hook created, when that hook has thrown or is about to run again.
 */
public interface Bindings {
    /**
     * Returns the present end of the list of bindings, so that those added later can be found. The mark is valid until
     * the ticker next removes ended bindings from that list.
     */
    int mark();

    /**
     * Makes the ticker check again whether the owner of each sleeping coroutine still runs, as ticks count only while
     * it does. Call it when a component stops running.
     */
    void wakeSleepers();

    /** Cancels the bindings that were added for {@code owner} after {@link #mark} returned this mark. */
    void unbindSince(int mark, Slot owner);

    /**
     * Records that the set-up code of {@code maker} created the bindings added since {@link #mark} returned this mark.
     * A binding that already has a creator keeps it, such as one from the {@code onCreated} of an actor that
     * {@code maker} spawned.
     */
    void noteMakerSince(int mark, Slot maker, Supplier<SetUpWork> work);

    /**
     * Cancels bindings before set-up code runs again: those that {@code work} created, and those of {@code owners} that
     * no other component's set-up created. For example, a timer that a spawner's {@code start} put on an enemy is
     * cancelled when the spawner is rerun, but not when the enemy is.
     */
    void unbindSetUp(Set<Slot> owners, Set<SetUpWork> work);
}
