package dev.molt.internal.graph;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The items of an array of objects. */
public final class ArrayAdapter implements Adapter {
    public static final ArrayAdapter INSTANCE = new ArrayAdapter();

    private static final VarHandle ITEM = MethodHandles.arrayElementVarHandle(Object[].class);

    private ArrayAdapter() {}

    @Override
    public int size(Object array) {
        return ((Object[]) array).length;
    }

    @Override
    public @Nullable Object get(Object array, int index) {
        return ((Object[]) array)[index];
    }

    @Override
    public Class<?> typeAt(Object array, int index) {
        return array.getClass().getComponentType();
    }

    @Override
    public boolean replace(Object array, int index, @Nullable Object expected, @Nullable Object value) {
        return ITEM.compareAndSet((Object[]) array, index, expected, value);
    }
}
