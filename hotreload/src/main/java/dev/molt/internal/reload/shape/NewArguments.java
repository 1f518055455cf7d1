package dev.molt.internal.reload.shape;

import org.jspecify.annotations.Nullable;

/**
 * The one parameter of the spare constructor, which holds the code of every constructor that patches have added to its
 * class.
 *
 * @param constructor the {@link #idOf id} of the added constructor that is to run
 * @param values that constructor's arguments
 */
@SuppressWarnings("ArrayRecordComponent")
public record NewArguments(int constructor, @Nullable Object[] values) {
    public static int idOf(String descriptor) {
        return descriptor.hashCode();
    }
}
