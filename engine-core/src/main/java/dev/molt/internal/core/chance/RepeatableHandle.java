package dev.molt.internal.core.chance;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the handles that the engine gives to scripts, such as a {@code TickHandle}. Each equals only
 * itself, and has a hash code that is the same in each run. With the JVM's identity hash, a set of handles would have
 * another order in a replay.
 */
@Rewound
public abstract class RepeatableHandle {
    @NotCompared
    private int hash;

    @Override
    public final int hashCode() {
        hash = ScriptChance.hashOfHandle(hash);
        return hash;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other;
    }
}
