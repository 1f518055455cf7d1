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
     * Makes the ticker look again at each coroutine that is waiting for a time or a number of frames. Call it when a
     * component stops running, as when it is disabled, because the waits of its coroutines must then stop counting.
     */
    void wakeSleepers();

    /** Cancels the bindings that were added for {@code owner} after {@link #mark} returned this mark. */
    void unbindSince(int mark, Slot owner);

    /**
     * Records that the {@code onCreated} or {@code start} of {@code maker} created the bindings added since
     * {@link #mark} returned this mark. Bindings whose creator is already recorded are skipped. For example, if
     * {@code maker} spawned an enemy whose {@code onCreated} started a timer, the enemy stays that timer's creator.
     */
    void noteMakerSince(int mark, Slot maker, Supplier<SetUpWork> work);

    /**
     * Cancels bindings before {@code onCreated} and {@code start} run again. These are the bindings whose recorded
     * creator is in {@code work}, and those that belong to {@code owners} and were not created by those hooks of
     * another component. For example, a timer that a spawner's {@code start} put on an enemy is cancelled when the
     * spawner is rerun, but not when the enemy is.
     */
    void unbindSetUp(Set<Slot> owners, Set<SetUpWork> work);
}
