package dev.molt.internal.core.actor;

import java.util.Set;
import java.util.function.Supplier;

/** The part of the ticker that cancels the bindings of a hook that has failed, or that is about to run again. */
public interface Bindings {
    /** A position in the order of bindings, which is valid until ended bindings are next dropped. */
    int mark();

    /** Ends what the owner has bound since the mark. */
    void unbindSince(int mark, Slot owner);

    /**
     * Records that the set-up code of {@code maker} created the bindings since the mark. Those that a nested set-up
     * created keep their own maker.
     */
    void noteMakerSince(int mark, Slot maker, Supplier<SetUpWork> work);

    /**
     * Cancels the bindings that this set-up work created. It also cancels the owners' bindings, except those that
     * another component's set-up created.
     */
    void unbindSetUp(Set<Slot> owners, Set<SetUpWork> work);
}
