package dev.molt.internal.core.script;

import dev.molt.Component;
import org.jspecify.annotations.Nullable;

/**
 * Calls one hook on a range of one script's instances, and skips nulls. Before each call it writes the index to the
 * {@link CallCursor}, so that a failure or a hang can be traced to its component.
 */
public interface HookLoop {
    /** Returns the array type that the caller must use for {@code items}, such as {@code Bullet[]}. */
    default Class<? extends Component[]> arrayType() {
        return Component[].class;
    }

    void update(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor);

    void lateUpdate(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor);
}
