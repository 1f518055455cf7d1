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

    /** Null once the callback is switched off. */
    public volatile @Nullable Object target;

    @Nullable
    Object owner;

    @NotCompared
    @Nullable
    CallbackSite site;

    private String origin = "";

    protected Forwarder() {}

    /** The owner is the {@code this} of the code that made the callback; the origin says where a dead one came from. */
    public final State state() {
        return new State(target, owner, site, origin);
    }

    public final void become(State state) {
        owner = state.owner;
        site = state.site;
        origin = state.origin;
        target = state.target;
    }

    /** The exception for a call of a switched-off callback that must return a value. */
    protected final RuntimeException gone() {
        return RemovedCallback.refusal(origin);
    }

    /** A serializable lambda is written as itself. */
    protected final @Nullable Object writeReplace() {
        return target;
    }

    /** Cloning is the cheapest way to make an object of a generated class. */
    public final Forwarder copy() {
        try {
            return (Forwarder) clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }
}
