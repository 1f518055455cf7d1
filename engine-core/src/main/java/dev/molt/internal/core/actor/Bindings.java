package dev.molt.internal.core.actor;

/** The part of the ticker with which {@link Lifecycle} undoes the bindings of a hook that failed. */
public interface Bindings {
    /** A position in the order of bindings, which is valid until ended bindings are next dropped. */
    int mark();

    /** Ends what the owner has bound since the mark. */
    void unbindSince(int mark, Slot owner);
}
