package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of objects: mended in place, or made anew if its own item class is replaced. */
final class ArrayItems extends Slotted {
    private final @Nullable Object[] target;

    private ArrayItems(@Nullable Object[] old, @Nullable Object[] target) {
        super(old, target, Arrays.copyOf(old, old.length, Object[].class));
        this.target = target;
    }

    static Node of(@Nullable Object[] array, Carry carry) {
        Class<?> type = carry.succession.successor(array.getClass());
        if (type == array.getClass()) {
            return new ArrayItems(array, array);
        }
        // If the item class is gone, the field has another type by now, and may still take the items.
        return new ArrayItems(array, (Object[])
                Array.newInstance(type == null ? Object.class : type.getComponentType(), array.length));
    }

    @Override
    void write(int index, @Nullable Object value, Carry carry) {
        Object before = target[index];
        if (value == before) {
            return;
        }
        Class<?> itemClass = target.getClass().getComponentType();
        boolean fits = value == null || itemClass.isInstance(value);
        if (value != null && !fits) {
            carry.notes.noLongerFits(
                    ScriptLoader.placeOf(value.getClass(), "") + ": an array's item", value, itemClass);
        }
        target[index] = fits ? value : null;
        if (target == old) {
            carry.journal.onUndo(() -> target[index] = before);
        }
    }
}
