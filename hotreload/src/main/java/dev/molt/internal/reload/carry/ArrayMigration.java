package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.ArrayAdapter;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Replaces an array whose element class is swapped, as an old {@code Enemy[]} cannot hold new enemies. */
final class ArrayMigration implements Migration {
    private final Class<?> itemClass;
    private final Carry carry;

    ArrayMigration(Class<?> type, Carry carry) {
        Class<?> successor = carry.mapping.successor(type);
        // If the element class was deleted, copy the elements to an Object[]. The edit must then have changed the type
        // of the field that holds the array, and the elements may still be convertible to that type.
        itemClass = successor == null ? Object.class : successor.getComponentType();
        this.carry = carry;
    }

    @Override
    public boolean replaces() {
        return true;
    }

    @Override
    public Object replacementFor(Object old) {
        return Array.newInstance(itemClass, Array.getLength(old));
    }

    @Override
    public Adapter adapter() {
        return ArrayAdapter.INSTANCE;
    }

    @Override
    public void write(Object old, Object replacement) {
        @Nullable Object[] items = (Object[]) old;
        for (int i = 0; i < items.length; i++) {
            Object value = carry.resolve(items[i]);
            if (value == null || itemClass.isInstance(value)) {
                ((Object[]) replacement)[i] = value;
            } else {
                carry.warnings.noLongerFits(null, value, itemClass);
            }
        }
    }
}
