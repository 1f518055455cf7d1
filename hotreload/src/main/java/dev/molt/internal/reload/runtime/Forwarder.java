package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/** What scripts hold in place of a lambda. A generated subclass passes each call on to {@link #target}. */
@Rewound
public abstract class Forwarder implements Cloneable {
    /** Everything that a reload changes in a forwarder. */
    public record State(
            @Nullable Object target,
            @Nullable Object owner,
            @Nullable CallbackSite site,
            String origin) {}

    /** The lambda or object that receives the calls, or null once an edit has removed the callback's code. */
    public volatile @Nullable Object target;

    @Nullable
    Object owner;

    @NotCompared
    @Nullable
    CallbackSite site;

    private String origin = "";

    /**
     * Whether this forwarder may be garbage, left over from game frames that a rewind has discarded. Later swaps skip
     * such forwarders. A move through the history that crosses a save sets this flag in every forwarder, and restoring
     * the snapshot then clears it in those that the game still holds.
     */
    @NotCompared
    public boolean mayBeStale;

    protected Forwarder() {}

    /**
     * Returns the current state. In it, {@code owner} is the {@code this} of the code that made the lambda.
     * {@code origin} is the file and line of a lambda that an edit has removed, for messages.
     */
    public final State state() {
        return new State(target, owner, site, origin);
    }

    public final void become(State state) {
        owner = state.owner;
        site = state.site;
        origin = state.origin;
        target = state.target;
    }

    /** Creates the exception to throw if a callback must return a value, but an edit has removed its code. */
    protected final RuntimeException gone() {
        return RemovedCallback.refusal(origin);
    }

    /** Makes Java serialization write the lambda itself, and not this forwarder. */
    protected final @Nullable Object writeReplace() {
        return target;
    }

    /** Returns a copy. New forwarders are made this way, as cloning is cheaper than a reflective constructor call. */
    public final Forwarder copy() {
        try {
            return (Forwarder) clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }
}
