package dev.molt.internal.reload.update;

import dev.molt.Component;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Recognizes the live objects that an initializer made, though the game may have changed or moved them since. */
final class Originals {
    /**
     * In the result of {@link #positions}, marks an element that the initializer put in a collection, and that the game
     * has since removed.
     */
    static final int GONE = -1;

    private Originals() {}

    /**
     * Whether the live {@code item} counts as the object that the initializer made, of which {@code first} is a fresh
     * copy. A script's object does if it has the same class and its final fields hold the same immutable values.
     */
    static boolean isOriginal(@Nullable Object item, @Nullable Object first) {
        if (item == null || first == null || item.getClass() != first.getClass() || Likeness.isUnchangeable(item)) {
            return Likeness.isAlike(item, first);
        }
        return Rows.of(item) != null
                || item instanceof Map<?, ?>
                || (isScriptObject(item) || item instanceof Record)
                        && Likeness.fieldsOf(item.getClass())
                                .filter(field -> Modifier.isFinal(field.field().getModifiers())
                                        && Likeness.isUnchangeable(field.get(first)))
                                .allMatch(field -> Likeness.isAlike(field.get(item), field.get(first)))
                || Likeness.isAlike(item, first);
    }

    /**
     * Whether the object is of a script's class, and its fields can be updated one by one. Lambdas, components, maps
     * and read-only objects do not count.
     */
    static boolean isScriptObject(Object live) {
        Class<?> type = live.getClass();
        return ScriptLoader.of(type) != null
                && !type.isHidden()
                && !Likeness.isReadOnly(live)
                && !(live instanceof Forwarder || live instanceof Component || live instanceof Map<?, ?>);
    }

    /**
     * Returns, for each element that the old initializer gives ({@code firsts}), its index in the live collection
     * ({@code lives}), or {@link #GONE} if the game has removed it.
     */
    static int[] positions(List<@Nullable Object> firsts, List<@Nullable Object> lives) {
        int[] positions = new int[firsts.size()];
        Arrays.fill(positions, GONE);
        BitSet taken = new BitSet();
        // Match by name or by unchanged index before matching by equal content. Otherwise an equal item that the game
        // has added could be mistaken for the one that the initializer made.
        List<BiPredicate<Integer, Integer>> tests = List.of(
                (row, at) -> (row.equals(at) || Rows.nameOf(firsts.get(row)) != null)
                        && Objects.equals(Rows.nameOf(lives.get(at)), Rows.nameOf(firsts.get(row)))
                        && isOriginal(lives.get(at), firsts.get(row)),
                (row, at) -> Likeness.isAlike(lives.get(at), firsts.get(row)));
        for (BiPredicate<Integer, Integer> isMatch : tests) {
            for (int row = 0; row < positions.length; row++) {
                for (int at = taken.nextClearBit(0);
                        at < lives.size() && positions[row] == GONE;
                        at = taken.nextClearBit(at + 1)) {
                    if (isMatch.test(row, at)) {
                        positions[row] = at;
                        taken.set(at);
                    }
                }
            }
        }
        return positions;
    }
}
