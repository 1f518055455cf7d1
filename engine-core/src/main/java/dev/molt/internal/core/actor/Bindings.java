package dev.molt.internal.core.actor;

import java.util.Set;
import java.util.function.Supplier;

/** The part of the ticker that cancels the bindings of a hook that has failed, or that is about to run again. */
public interface Bindings {
    /** A position in the order of bindings, which is valid until ended bindings are next dropped. */
    int mark();

    /** Ends what the owner has bound since the mark. */
    void unbindSince(int mark, Slot owner);

    /** Notes that the set-up of {@code maker} has made the bindings since the mark, but for those that a nested set-up has made. */
    void noteMakerSince(int mark, Slot maker, Supplier<SetUpWork> work);

    /** Ends the bindings that are part of that work, and those of the owners that no other component's set-up has made. */
    void unbindSetUp(Set<Slot> owners, Set<SetUpWork> work);
}
