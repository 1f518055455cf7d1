package dev.molt.internal.script;

import dev.molt.Component;
import org.jspecify.annotations.Nullable;

/** The loop for any script. A copy of this class for each script makes its calls monomorphic. */
public final class PlainLoop implements HookLoop {
    @Override
    public void update(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor) {
        for (int i = from; i < to; i++) {
            Component item = items[i];
            if (item != null) {
                cursor.index = i;
                item.update(dt);
            }
        }
    }

    @Override
    public void lateUpdate(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor) {
        for (int i = from; i < to; i++) {
            Component item = items[i];
            if (item != null) {
                cursor.index = i;
                item.lateUpdate(dt);
            }
        }
    }
}
