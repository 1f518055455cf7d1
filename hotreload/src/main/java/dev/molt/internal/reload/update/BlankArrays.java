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

/** The rules for an array that its initializer leaves empty, as {@code new int[8]} does. All that it holds is the game's. */
final class BlankArrays {
    private BlankArrays() {}

    /** An array of the length that {@code new} gave it is taken to be that array, though its field is not final. */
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

    /** Has the save wait if the live items do not fit an array of the new size. */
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
