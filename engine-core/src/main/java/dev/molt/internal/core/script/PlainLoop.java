package dev.molt.internal.core.script;

import dev.molt.Component;
import dev.molt.internal.core.rewind.NotRewound;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The loop for any script. A copy of this class for each script makes its calls monomorphic. */
@NotRewound
public final class PlainLoop implements HookLoop {
    /** In a copy, an array of its script. A cast to this constant spares the JIT a check of each item's class. */
    private static final Class<? extends Component[]> ARRAY_TYPE = findArrayType();

    @Override
    public Class<? extends Component[]> arrayType() {
        return ARRAY_TYPE;
    }

    @Override
    public void update(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor) {
        @Nullable Component[] typed = ARRAY_TYPE.cast(items);
        for (int i = from; i < to; i++) {
            Component item = typed[i];
            if (item != null) {
                cursor.index = i;
                item.update(dt);
            }
        }
    }

    @Override
    public void lateUpdate(@Nullable Component[] items, int from, int to, float dt, CallCursor cursor) {
        @Nullable Component[] typed = ARRAY_TYPE.cast(items);
        for (int i = from; i < to; i++) {
            Component item = typed[i];
            if (item != null) {
                cursor.index = i;
                item.lateUpdate(dt);
            }
        }
    }

    private static Class<? extends Component[]> findArrayType() {
        try {
            Class<?> script = MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Class.class);
            return script == null ? Component[].class : script.arrayType().asSubclass(Component[].class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
