package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Records;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for an array whose initializer only allocates it, as {@code new int[8]} does. The game has written
 * everything that is in such an array, so its elements are state and must survive an edit.
 */
final class BlankArrays {
    private BlankArrays() {}

    /**
     * Whether the {@code live} array is assumed to be the one that its field's initializer allocated, even if the field
     * is not final. That is so if the old initializer's result, {@code first}, has the same type and length, and holds
     * only zeros or nulls.
     */
    static boolean isBuffer(@Nullable Object live, @Nullable Object first) {
        return live != null
                && first != null
                && live.getClass() == first.getClass()
                && isBlank(first)
                && Array.getLength(live) == Array.getLength(first);
    }

    /**
     * Whether the value is an array that holds only zeros, nulls or other such arrays, as {@code new int[3][4]} does.
     */
    static boolean isBlank(@Nullable Object array) {
        return array != null
                && array.getClass().isArray()
                && requireNonNull(Rows.of(array)).stream()
                        .allMatch(item -> Objects.equals(
                                        item, Records.zero(array.getClass().getComponentType()))
                                || isBlank(item));
    }

    /**
     * Throws {@link SaveWaits} if the live array cannot be resized safely: it is full of objects and would gain a null,
     * shrinking would drop an element that the game wrote, or its indexes are computed, as in {@code y * WIDTH + x}.
     * {@code lives} are the live array's elements, {@code firsts} those that the old initializer gives, and
     * {@code nows} those that the new one gives.
     */
    static void requireResizable(
            Field field,
            List<@Nullable Object> lives,
            List<@Nullable Object> firsts,
            List<@Nullable Object> nows,
            UpdateWriter changes) {
        int size = nows.size();
        if (size > lives.size() && nows.contains(null) && !lives.isEmpty() && !lives.contains(null)) {
            throw new SaveWaits(
                    field,
                    "the array '" + field.getName() + "' has an object in every slot, and would gain an empty one");
        }
        if (changes.hasComputedIndex(field)
                || IntStream.range(size, lives.size()).anyMatch(i -> !Likeness.isAlike(lives.get(i), firsts.get(i)))) {
            throw new SaveWaits(
                    field,
                    "the array '" + field.getName()
                            + "' gets another size, and what the game has put into it has no clear place there");
        }
    }
}
