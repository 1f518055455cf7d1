package dev.molt.internal.core.script;

import dev.molt.Component;
import dev.molt.internal.core.rewind.NotRewound;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The {@link HookLoop} that works for any script. A script can get its own copy of this class, so that each call site
 * sees only one receiver class, and the JIT can inline the hook.
 */
@NotRewound
public final class PlainLoop implements HookLoop {
    /**
     * In a script's own copy of this class, that script's array type, such as {@code Bullet[]}. Casting the array to
     * this constant once saves the JIT from checking each item's class.
     */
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
