package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Records;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings an edit of an initializer into a live value. It compares three values: the <em>live</em> one, the <em>first</em> that the
 * old code gives, and what the new code gives <em>now</em>. Where live and first agree, the game has changed nothing, and now wins.
 *
 * <p>Objects and collections are updated in place where they can be, so whatever else holds them stays right. If
 * {@code new Item("saw", 5)} becomes {@code new Item("saw", 6)}, the saw in the player's bag is still the one in the table.
 */
final class Merge {
    /** Deeper values, such as the rest of a long chain, are compared as a whole. */
    private static final int MOST_DEPTH = 40;

    /** What {@link Merge} already knows about a live value, compared with the result of the old initializer. */
    private enum Origin {
        /** The game may have put another object there. */
        UNKNOWN,
        /** It is the one that the initializer made, as it stands in a final field, though its content may have changed. */
        ORIGINAL,
        /** It is just like the first. */
        UNTOUCHED
    }

    private final UpdateWriter changes;
    private final Predicate<Object> existed;
    private final boolean isExact;

    /** From each object that the new code has made to the live one that goes on in its place. */
    private final Map<Object, Object> twins = new IdentityHashMap<>(2);

    private final List<Object> adopted = new ArrayList<>();
    private final List<Runnable> writes = new ArrayList<>();
    private final List<Field> kept = new ArrayList<>();

    /** The live values that stay whole, though the edit concerns them. */
    private final Set<Object> unmerged = Collections.newSetFromMap(new IdentityHashMap<>(2));

    /**
     * @param existed tells the objects that the new code has only looked up, and not made
     * @param isExact whether first and now differ by the edit alone, and not by chance
     */
    Merge(UpdateWriter changes, Predicate<Object> existed, boolean isExact) {
        this.changes = changes;
        this.existed = existed;
        this.isExact = isExact;
    }

    /**
     * Returns false if the field's value stays whole, though the edit concerns it.
     *
     * @param isOriginal whether the field is known to hold the object that its initializer made
     */
    boolean follow(Field field, Object holder, @Nullable Object first, @Nullable Object now, boolean isOriginal) {
        follow(field, field, holder, first, now, isOriginal ? Origin.ORIGINAL : Origin.UNKNOWN, 0);
        return !unmerged.contains(OpenField.of(field).get(holder));
    }

    /** Gives the field that value, whatever it holds. */
    void replace(Field field, Object holder, @Nullable Object now) {
        adopt(now);
        writes.add(() -> changes.set(field, holder, liveFor(now)));
    }

    /** Makes the changes, and returns the fields in which a part of the edit gave way to the game's own changes. */
    List<Field> finish() {
        Twins.replace(twins, adopted, existed);
        writes.forEach(Runnable::run);
        return kept;
    }

    Map<Object, Object> twins() {
        return twins;
    }

    private void follow(
            Field root,
            Field field,
            Object holder,
            @Nullable Object first,
            @Nullable Object now,
            Origin above,
            int depth) {
        Object live = OpenField.of(field).get(holder);
        Origin origin = above == Origin.UNTOUCHED
                ? above
                : SourceFacts.isDeclaredFinal(field) || isBuffer(live, first) || depth == 0 && above == Origin.ORIGINAL
                        ? Origin.ORIGINAL
                        : Origin.UNKNOWN;
        Object merged = merge(root, live, first, now, origin, depth);
        if (merged != live) {
            writes.add(() -> changes.set(field, holder, liveFor(merged)));
        }
    }

    private @Nullable Object merge(
            Field root, @Nullable Object live, @Nullable Object first, @Nullable Object now, Origin known, int depth) {
        if (live == now || now != null && twins.containsKey(now)) {
            return liveFor(now);
        }
        Origin origin = known == Origin.UNTOUCHED || Likeness.isAlike(live, first) ? Origin.UNTOUCHED : known;
        boolean isShared = now != null && existed.test(now);
        if (live != null
                && first != null
                && now != null
                && live != first
                && !isShared
                && origin != Origin.UNKNOWN
                && depth < MOST_DEPTH
                && live.getClass() == first.getClass()) {
            if (live instanceof Map<?, ?> map
                    && now instanceof Map<?, ?> entries
                    && Stream.of(map, (Map<?, ?>) first, entries)
                            .flatMap(each -> each.keySet().stream())
                            .allMatch(Likeness::isUnchangeable)) {
                return mergeEntries(root, map, (Map<?, ?>) first, entries, origin, depth + 1);
            } else if (live instanceof Collection<?> && now instanceof Collection<?>
                    || live.getClass().isArray() && live.getClass() == now.getClass()) {
                return mergeItems(root, live, first, now, origin, depth + 1);
            } else if (live.getClass() == now.getClass() && isUpdatedInPlace(live, origin)) {
                twins.put(now, live);
                changes.noteUpToDate(live);
                Likeness.fieldsOf(live.getClass())
                        .forEach(field ->
                                follow(root, field.field(), live, field.get(first), field.get(now), origin, depth + 1));
                return live;
            }
        }
        if (isShared ? first == now : Likeness.isAlike(first, now)) {
            return live;
        }
        return origin == Origin.UNTOUCHED
                        || isExact
                                && origin == Origin.ORIGINAL
                                && Likeness.isUnchangeable(live)
                                && Rows.of(live) == null
                ? adopt(now)
                : keep(root, live);
    }

    private @Nullable Object mergeItems(Field root, Object live, Object first, Object now, Origin origin, int depth) {
        List<@Nullable Object> lives = requireNonNull(Rows.of(live));
        List<@Nullable Object> firsts = requireNonNull(Rows.of(first));
        List<@Nullable Object> nows = requireNonNull(Rows.of(now));
        boolean isBuffer = live.getClass().isArray() && isBlank(first) && isBlank(now);
        boolean hasOwnItems = origin == Origin.UNTOUCHED
                || lives.size() == firsts.size()
                        && IntStream.range(0, lives.size()).allMatch(i -> isOriginal(lives.get(i), firsts.get(i)));
        // A slot of an array of plain values stays that row's, whatever the game has written into it.
        hasOwnItems |= !isBuffer
                && live.getClass().isArray()
                && live.getClass().getComponentType().isPrimitive()
                && lives.size() == firsts.size()
                && nows.size() > firsts.size()
                && Rows.keepsAll(firsts, nows)
                && !changes.isIndexedByTable(root)
                && !changes.hasComputedIndex(root);
        boolean hasSameSlots = lives.size() == firsts.size()
                && (firsts.size() == nows.size() ? !(live instanceof Set<?>) && canRefill(live, now) : isBuffer);
        if (!hasOwnItems && !hasSameSlots || isBuffer && origin != Origin.UNTOUCHED && changes.isIndexedByTable(root)) {
            twins.put(now, live);
            return isBuffer || Likeness.isAlike(first, now) ? live : keep(root, live);
        }
        if (isBuffer && origin != Origin.UNTOUCHED && firsts.size() != nows.size()) {
            requireResizable(root, lives, firsts, nows);
        }
        int[] sources =
                hasOwnItems && !isBuffer ? Rows.sources(firsts, nows) : Rows.inPlace(firsts.size(), nows.size());
        List<@Nullable Object> merged = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            int old = sources[i];
            merged.add(
                    old == Rows.NEW
                            ? adopt(nows.get(i))
                            : merge(
                                    root,
                                    lives.get(old),
                                    firsts.get(old),
                                    nows.get(i),
                                    originOf(lives.get(old), firsts.get(old), origin),
                                    depth));
        }
        if (canRefill(live, now) && (!live.getClass().isArray() || merged.size() == lives.size())
                || live.getClass() == now.getClass() && isSame(merged, lives) && hasSameOrder(live, now)) {
            twins.put(now, live);
            if (origin == Origin.UNTOUCHED) {
                changes.noteUpToDate(live);
            }
            if (!isSame(merged, lives)) {
                writes.add(() ->
                        changes.refill(live, merged.stream().map(this::liveFor).toList()));
            }
            return live;
        }
        for (int i = 0; i < merged.size() && now.getClass().isArray(); i++) {
            Array.set(now, i, merged.get(i));
        }
        adopt(now);
        return now;
    }

    private @Nullable Object mergeEntries(
            Field root, Map<?, ?> live, Map<?, ?> first, Map<?, ?> now, Origin origin, int depth) {
        Map<?, ?> lives = new LinkedHashMap<>(live);
        Map<?, ?> firsts = new LinkedHashMap<>(first);
        Map<?, ?> nows = new LinkedHashMap<>(now);
        Set<@Nullable Object> keys =
                new LinkedHashSet<>(lives.keySet().equals(firsts.keySet()) ? nows.keySet() : lives.keySet());
        keys.addAll(nows.keySet());
        keys.addAll(lives.keySet());
        Map<@Nullable Object, @Nullable Object> merged = new LinkedHashMap<>();
        for (Object key : keys) {
            Object held = lives.get(key);
            Origin own = originOf(held, firsts.get(key), origin);
            if (!firsts.containsKey(key)) {
                merged.put(key, lives.containsKey(key) ? held : adopt(nows.get(key)));
            } else if (lives.containsKey(key) && nows.containsKey(key)) {
                merged.put(key, merge(root, held, firsts.get(key), nows.get(key), own, depth));
            } else if (lives.containsKey(key) && own == Origin.UNKNOWN) {
                merged.put(key, held);
            }
        }
        boolean isSame = new ArrayList<>(merged.keySet()).equals(new ArrayList<>(lives.keySet()))
                && isSame(new ArrayList<>(merged.values()), new ArrayList<>(lives.values()));
        if (canRefill(live, now) || isSame && live.getClass() == now.getClass() && hasSameOrder(live, now)) {
            twins.put(now, live);
            if (!isSame) {
                writes.add(() -> {
                    merged.replaceAll((key, value) -> liveFor(value));
                    changes.refill(live, merged);
                });
            }
            return live;
        }
        if (!Likeness.isUnchangeable(now)) {
            Containers.asMap(now).keySet().retainAll(merged.keySet());
            Containers.asMap(now).putAll(merged);
        } else if (!merged.keySet().equals(nows.keySet())) {
            return keep(root, live);
        }
        adopt(now);
        return now;
    }

    private void requireResizable(
            Field root, List<@Nullable Object> lives, List<@Nullable Object> firsts, List<@Nullable Object> nows) {
        int size = nows.size();
        if (size > lives.size() && nows.contains(null) && !lives.isEmpty() && !lives.contains(null)) {
            throw new SaveWaits(
                    root,
                    "the array '" + root.getName() + "' has an object in every slot, and would gain an empty one");
        }
        if (changes.hasComputedIndex(root)
                || IntStream.range(size, lives.size()).anyMatch(i -> !Likeness.isAlike(lives.get(i), firsts.get(i)))) {
            throw new SaveWaits(
                    root,
                    "the array '" + root.getName()
                            + "' gets another size, and what the game has put into it has no clear place there");
        }
    }

    private static Origin originOf(@Nullable Object item, @Nullable Object first, Origin ofContainer) {
        return ofContainer == Origin.UNTOUCHED
                ? ofContainer
                : isOriginal(item, first) ? Origin.ORIGINAL : Origin.UNKNOWN;
    }

    /** An item counts as the one that the initializer put there if its class and its final values are still the same. */
    private static boolean isOriginal(@Nullable Object item, @Nullable Object first) {
        if (item == null || first == null || item.getClass() != first.getClass() || Likeness.isUnchangeable(item)) {
            return Likeness.isAlike(item, first);
        }
        return Rows.of(item) != null
                || item instanceof Map<?, ?>
                || isUpdatedInPlace(item, Origin.ORIGINAL)
                        && Likeness.fieldsOf(item.getClass())
                                .filter(field -> Modifier.isFinal(field.field().getModifiers())
                                        && Likeness.isUnchangeable(field.get(first)))
                                .allMatch(field -> Likeness.isAlike(field.get(item), field.get(first)))
                || Likeness.isAlike(item, first);
    }

    /** A vector is one value, so it follows only as a whole. */
    private static boolean isUpdatedInPlace(Object live, Origin origin) {
        Class<?> type = live.getClass();
        return type.getName().startsWith("org.joml.")
                ? origin == Origin.UNTOUCHED
                : ScriptLoader.of(type) != null
                        && !type.isHidden()
                        && !Likeness.isUnchangeable(live)
                        && !(live instanceof Forwarder || live instanceof Component || live instanceof Map<?, ?>);
    }

    private static boolean canRefill(Object live, Object now) {
        Class<?> type = live.getClass();
        return type == now.getClass()
                && (type.isArray()
                        || Layout.isJdk(type) && Modifier.isPublic(type.getModifiers()) && hasSameOrder(live, now));
    }

    private static boolean hasSameOrder(Object one, Object other) {
        return Likeness.isAlike(comparatorOf(one), comparatorOf(other));
    }

    private static @Nullable Object comparatorOf(Object container) {
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        return container instanceof SortedSet<?> set
                ? set.comparator()
                : container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    /** An array of the length that {@code new} gave it is taken to be that array, though its field is not final. */
    private static boolean isBuffer(@Nullable Object live, @Nullable Object first) {
        return live != null
                && first != null
                && live.getClass() == first.getClass()
                && isBlank(first)
                && Array.getLength(live) == Array.getLength(first);
    }

    /**
     * Whether the value is an array that holds only zeros, nulls or other such arrays, as {@code new int[3][4]} does.
     */
    private static boolean isBlank(@Nullable Object array) {
        return array != null
                && array.getClass().isArray()
                && requireNonNull(Rows.of(array)).stream()
                        .allMatch(item -> Objects.equals(
                                        item, Records.zero(array.getClass().getComponentType()))
                                || isBlank(item));
    }

    private static boolean isSame(List<@Nullable Object> some, List<@Nullable Object> others) {
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> some.get(i) == others.get(i));
    }

    private @Nullable Object adopt(@Nullable Object now) {
        if (now != null && ObjectKind.of(now.getClass()) != ObjectKind.VALUE) {
            adopted.add(now);
        }
        return now;
    }

    private @Nullable Object keep(Field root, @Nullable Object live) {
        kept.add(root);
        if (live != null) {
            unmerged.add(live);
        }
        return live;
    }

    private @Nullable Object liveFor(@Nullable Object value) {
        return value == null ? null : twins.getOrDefault(value, value);
    }
}
