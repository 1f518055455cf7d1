package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.KeyedContainer;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.carry.Conversions;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies an edited initializer to a live value, by a three-way merge. The values are <em>live</em>, which the game
 * holds, <em>first</em>, which the old initializer gives, and <em>now</em>, which the new one gives. Where live equals
 * first, the game has changed nothing, so now wins.
 *
 * <p>Objects and collections are updated in place where possible, so other references to them stay valid. If {@code new
 * Item("saw", 5)} becomes {@code new Item("saw", 6)}, the saw in the player's bag is still the one in the table.
 */
final class Merge {
    /**
     * Values nested deeper than this, as in a long linked list, are compared as a whole and not merged part by part.
     */
    private static final int MOST_DEPTH = 40;

    /** What {@link Merge} already knows about a live value, compared with the result of the old initializer. */
    private enum Origin {
        /** The game may have replaced the object that the initializer made with another. */
        UNKNOWN,
        /** The live value is the object that the initializer made, as in a final field, but may have been modified. */
        ORIGINAL,
        /** The live value deeply equals the old initializer's result, so the game has not changed it. */
        UNTOUCHED
    }

    private final UpdateWriter changes;
    private final Predicate<Object> existed;
    private final boolean isExact;

    /** Maps each object that the new initializer made (a <em>twin</em>) to the live object that is kept instead. */
    private final Map<Object, Object> twins = new IdentityHashMap<>(2);

    private final List<Object> adopted = new ArrayList<>();
    private final List<Runnable> writes = new ArrayList<>();

    /** The fields passed to {@link #follow} in which a part of the edit could not be merged. */
    private final Set<Field> conflicts = new HashSet<>();

    private boolean hasConflict;

    /**
     * Whether the edit is merged into a collection that the game has added to or removed from. That is so for a static
     * collection, which is usually a registry. An instance field's, such as an inventory, is game state and is left
     * alone.
     */
    private boolean mergesChangedCollections;

    /** The live values that the edit affects, but that were left unchanged. */
    private final Set<Object> unmerged = Collections.newSetFromMap(new IdentityHashMap<>(2));

    /**
     * Creates a merge that writes through {@code changes}.
     *
     * @param existed tests whether an object existed before the new initializer ran. If so, the initializer did not
     *     create it, but only looked it up
     * @param isExact whether the old and new initializers are deterministic, so that only the edit makes them differ
     */
    Merge(UpdateWriter changes, Predicate<Object> existed, boolean isExact) {
        this.changes = changes;
        this.existed = existed;
        this.isExact = isExact;
    }

    /**
     * Merges the change from {@code first}, the old initializer's result, to {@code now}, the new one's, into the field
     * of {@code holder}. The writes happen in {@link #finish}. Returns false if the edit affects the live value, but
     * could not be applied to it.
     *
     * @param isOriginal whether the field is known to hold the object that its initializer made
     */
    boolean follow(Field field, Object holder, @Nullable Object first, @Nullable Object now, boolean isOriginal) {
        hasConflict = false;
        mergesChangedCollections = Modifier.isStatic(field.getModifiers());
        follow(field, holder, first, now, isOriginal ? Origin.ORIGINAL : Origin.UNKNOWN, 0);
        if (hasConflict) {
            conflicts.add(field);
        }
        return !unmerged.contains(OpenField.of(field).get(holder));
    }

    /**
     * Queues a write of {@code now}, the new initializer's result, to the field. {@link #finish} performs it even if
     * the game has changed the field.
     */
    void replace(Field field, Object holder, @Nullable Object now) {
        adopt(now);
        writes.add(() -> changes.set(field, holder, liveFor(now)));
    }

    /**
     * Whether the edit could not be applied to an array, collection or library object in the field, because the game
     * has changed that too. A number that the game has changed is no conflict: it is game state, and stays.
     */
    boolean hasConflictIn(Field field) {
        return conflicts.contains(field);
    }

    /** Performs the writes that {@link #follow} and {@link #replace} have queued. */
    void finish() {
        Twins.replace(twins, adopted, existed);
        writes.forEach(Runnable::run);
    }

    /** Converts the old initializer's result to the field's type, which the edit may have changed. */
    static @Nullable Object convert(@Nullable Object first, Field field) {
        return field.getType().isInstance(first) ? first : Conversions.convert(first, field.getGenericType());
    }

    Map<Object, Object> twins() {
        return twins;
    }

    private void follow(
            Field field, Object holder, @Nullable Object first, @Nullable Object now, Origin above, int depth) {
        Object live = OpenField.of(field).get(holder);
        changes.noteTable(field, holder, live);
        Origin origin = above == Origin.UNTOUCHED
                ? above
                : SourceFacts.isDeclaredFinal(field)
                                || BlankArrays.isBuffer(live, first)
                                || depth == 0 && above == Origin.ORIGINAL
                        ? Origin.ORIGINAL
                        : Origin.UNKNOWN;
        Object merged = merge(field, live, first, now, origin, depth);
        if (merged != live) {
            writes.add(() -> changes.set(field, holder, liveFor(merged)));
        }
    }

    private @Nullable Object merge(
            Field field, @Nullable Object live, @Nullable Object first, @Nullable Object now, Origin known, int depth) {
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
                return mergeEntries(field, map, (Map<?, ?>) first, entries, origin, depth + 1);
            } else if (live instanceof Collection<?> && now instanceof Collection<?>
                    || live.getClass().isArray() && live.getClass() == now.getClass()) {
                return mergeItems(field, live, first, now, origin, depth + 1);
            } else if (live.getClass() == now.getClass() && isUpdatedInPlace(live, origin)) {
                twins.put(now, live);
                changes.noteUpToDate(live);
                Likeness.fieldsOf(live.getClass())
                        .forEach(part -> follow(part.field(), live, part.get(first), part.get(now), origin, depth + 1));
                return live;
            } else if (live instanceof Record
                    && live.getClass() == now.getClass()
                    && origin == Origin.ORIGINAL
                    && !Likeness.isUnchangeable(live)) {
                return mergeRecord(live, first, now, depth + 1);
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
                : keep(live, origin == Origin.ORIGINAL && !PlainState.includes(live));
    }

    /**
     * Merges the edit into a record whose components the game has modified, as by adding to a list. Returns
     * {@code live} if no component must be replaced. Otherwise returns {@code now}, the new initializer's record, which
     * is given the merged components.
     */
    private Object mergeRecord(Object live, Object first, Object now, int depth) {
        Map<OpenField, @Nullable Object> parts = new LinkedHashMap<>();
        Likeness.fieldsOf(live.getClass())
                .forEach(part -> parts.put(
                        part,
                        merge(part.field(), part.get(live), part.get(first), part.get(now), Origin.ORIGINAL, depth)));
        if (parts.keySet().stream().allMatch(part -> isSameValue(parts.get(part), part.get(live)))) {
            twins.put(now, live);
            return live;
        }
        adopt(now);
        writes.add(() -> parts.forEach((part, value) -> part.set(now, liveFor(value))));
        return now;
    }

    private static boolean isSameValue(@Nullable Object one, @Nullable Object other) {
        return one == other || Likeness.isUnchangeable(one) && Likeness.isAlike(one, other);
    }

    private @Nullable Object mergeItems(Field field, Object live, Object first, Object now, Origin origin, int depth) {
        List<@Nullable Object> lives = requireNonNull(Rows.of(live));
        List<@Nullable Object> firsts = requireNonNull(Rows.of(first));
        List<@Nullable Object> nows = requireNonNull(Rows.of(now));
        boolean isBuffer = live.getClass().isArray() && BlankArrays.isBlank(first) && BlankArrays.isBlank(now);
        boolean hasOwnItems = origin == Origin.UNTOUCHED
                || lives.size() == firsts.size()
                        && IntStream.range(0, lives.size())
                                .allMatch(i -> Originals.isOriginal(lives.get(i), firsts.get(i)));
        // If the edit adds elements to an array and removes none, each live element still corresponds to the old
        // initializer's element at that index, even if the game has overwritten it.
        hasOwnItems |= !isBuffer
                && live.getClass().isArray()
                && lives.size() == firsts.size()
                && nows.size() > firsts.size()
                && Rows.keepsAll(firsts, nows)
                && !changes.isIndexedByTable(field)
                && !changes.hasComputedIndex(field);
        boolean hasSameSlots = lives.size() == firsts.size()
                && (firsts.size() == nows.size() ? !(live instanceof Set<?>) && canRefill(live, now) : isBuffer);
        if (!hasOwnItems
                && !hasSameSlots
                && mergesChangedCollections
                && live instanceof Collection<?>
                && !Likeness.isAlike(first, now)) {
            return mergeChangedCollection(field, live, firsts, now, depth);
        }
        if (!hasOwnItems && !hasSameSlots
                || isBuffer && origin != Origin.UNTOUCHED && changes.isIndexedByTable(field)) {
            twins.put(now, live);
            return isBuffer || Likeness.isAlike(first, now) ? live : keep(live, !changes.isIndexedByTable(field));
        }
        if (isBuffer && origin != Origin.UNTOUCHED && firsts.size() != nows.size()) {
            BlankArrays.requireResizable(field, lives, firsts, nows, changes);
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
                                    field,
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
        return supersede(field, live, now);
    }

    /**
     * Merges the edit into a collection that the game has added items to or removed items from. Those changes are kept,
     * and a new row is inserted after the row that precedes it in the source. For example, if the edit turns {@code [a,
     * b]} into {@code [a, x, b]} and the game holds {@code [a, b, c]}, the result is {@code [a, x, b, c]}.
     */
    private @Nullable Object mergeChangedCollection(
            Field field, Object live, List<@Nullable Object> firsts, Object now, int depth) {
        List<@Nullable Object> lives = requireNonNull(Rows.of(live));
        List<@Nullable Object> nows = requireNonNull(Rows.of(now));
        int[] positions = Originals.positions(firsts, lives);
        int[] sources = Rows.sources(firsts, nows);
        boolean isRefilled = canRefill(live, now);
        boolean isMoved =
                Stream.of(live, now).allMatch(each -> Layout.isJdk(each.getClass())) && !Likeness.isReadOnly(now);
        boolean lacksRows = IntStream.of(positions).anyMatch(at -> at == Originals.GONE);
        // Keep the live collection as it is if it can be neither refilled nor replaced. Do the same if it seems to lack
        // an element of the old initializer's result and that initializer is not deterministic: the element may be
        // there with other values.
        if (!isRefilled && !isMoved || lacksRows && !isExact) {
            twins.put(now, live);
            return keep(live, true);
        }
        List<@Nullable Object> rows = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            int old = sources[i];
            if (old == Rows.NEW) {
                rows.add(adopt(nows.get(i)));
            } else if (positions[old] == Originals.GONE) {
                rows.add(null);
            } else {
                rows.add(merge(field, lives.get(positions[old]), firsts.get(old), nows.get(i), Origin.ORIGINAL, depth));
            }
        }
        List<@Nullable Object> merged = Rows.interleave(lives, positions, rows, sources);
        changes.noteAddedRows(live, IntStream.of(positions).max().orElse(-1) + 1);
        Object target = isRefilled ? live : now;
        writes.add(
                () -> changes.refill(target, merged.stream().map(this::liveFor).toList()));
        if (!isRefilled) {
            writes.add(() -> changes.noteReplaced(field, live, now));
            return now;
        }
        twins.put(now, live);
        return live;
    }

    private @Nullable Object mergeEntries(
            Field field, Map<?, ?> live, Map<?, ?> first, Map<?, ?> now, Origin origin, int depth) {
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
                merged.put(key, merge(field, held, firsts.get(key), nows.get(key), own, depth));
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
        if (!Likeness.isReadOnly(now)) {
            Containers.asMap(now).keySet().retainAll(merged.keySet());
            Containers.asMap(now).putAll(merged);
        } else if (!merged.keySet().equals(nows.keySet())) {
            return keep(live, true);
        }
        return supersede(field, live, now);
    }

    private static Origin originOf(@Nullable Object item, @Nullable Object first, Origin ofContainer) {
        return ofContainer == Origin.UNTOUCHED
                ? ofContainer
                : Originals.isOriginal(item, first) ? Origin.ORIGINAL : Origin.UNKNOWN;
    }

    /**
     * Whether the object's fields are updated one by one. A vector counts as a single value: if the game has changed
     * its x, an edit of its y is not applied either.
     */
    private static boolean isUpdatedInPlace(Object live, Origin origin) {
        return PlainState.isVector(live) ? origin == Origin.UNTOUCHED : Originals.isScriptObject(live);
    }

    private static boolean canRefill(Object live, Object now) {
        Class<?> type = live.getClass();
        return type == now.getClass()
                && (type.isArray()
                        || Layout.isJdk(type) && Modifier.isPublic(type.getModifiers()) && hasSameOrder(live, now));
    }

    private static boolean hasSameOrder(Object one, Object other) {
        return Likeness.isAlike(KeyedContainer.comparatorOf(one), KeyedContainer.comparatorOf(other));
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

    /**
     * Returns {@code now} to replace an array or collection that cannot be updated in place, as when an array's length
     * changes. The replacement is recorded, so that other references to {@code live} are updated later.
     */
    private Object supersede(Field field, Object live, Object now) {
        adopt(now);
        writes.add(() -> changes.noteReplaced(field, live, now));
        return now;
    }

    private @Nullable Object keep(@Nullable Object live, boolean isConflict) {
        hasConflict |= isConflict;
        if (live != null) {
            unmerged.add(live);
        }
        return live;
    }

    private @Nullable Object liveFor(@Nullable Object value) {
        return value == null ? null : twins.getOrDefault(value, value);
    }
}
