package dev.molt.internal.core.script;

import dev.molt.Component;
import org.jspecify.annotations.Nullable;

/** Calls one hook on a range of one script's instances. It skips nulls, and notes each index before the call. */
public interface HookLoop {
    /** The class that {@code items} must have. */
    default Class<? extends Component[]> arrayType() {
        return Component[].class;
    }

    void update(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor);

    void lateUpdate(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor);
}
