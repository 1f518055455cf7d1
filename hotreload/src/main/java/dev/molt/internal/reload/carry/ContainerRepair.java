package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.graph.KeyedContainer;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * Repairs containers after a swap. It drops the keys whose class or enum constant was removed, and refills the hashed
 * or sorted containers in which a look-up no longer finds the keys.
 */
final class ContainerRepair {
    /**
     * The most rounds of repair. One is not enough if a key's {@code hashCode} or {@code compareTo} reads another
     * container, which must be repaired first.
     */
    private static final int ROUNDS = 3;

    private final Carry carry;
    private final ContainerLocks locks;
    private final List<Object> containers = new ArrayList<>();
    private final Map<Object, Suspect> known = new IdentityHashMap<>();
    private final Map<Class<?>, Optional<KeyedContainer>> kinds = new IdentityHashMap<>();

    ContainerRepair(Carry carry, ContainerLocks locks) {
        this.carry = carry;
        this.locks = locks;
    }

    /**
     * Whether objects of the class may need repair. A list never does: it may hold null, and does not place its items
     * by hash or order.
     */
    static boolean concerns(Class<?> type) {
        return Map.class.isAssignableFrom(type)
                || Set.class.isAssignableFrom(type)
                || Queue.class.isAssignableFrom(type)
                || Libraries.isTable(type);
    }

    static boolean isImmutableTable(Class<?> type) {
        return concerns(type)
                && Layout.isJdk(type)
                && type.getEnclosingClass() == List.of().getClass().getEnclosingClass();
    }

    /**
     * Remembers a collection or map that the swap has found among the live objects, so that {@link #dropGoneMembers}
     * and {@link #repair} process it later.
     */
    void note(Object container) {
        containers.add(container);
    }

    /**
     * Returns a copy of an immutable {@code Set.of} or {@code Map.of} without the entries whose class or enum constant
     * the swap removes. Returns the container itself if it has no such entry.
     */
    Object withoutGoneKeys(Object table) {
        Object copy = table;
        if (table instanceof Map<?, ?> map) {
            if (map.entrySet().stream().anyMatch(entry -> isGone(entry.getKey()) || isGone(entry.getValue()))) {
                Map<?, ?> rest = new LinkedHashMap<>(map);
                rest.entrySet().removeIf(entry -> isGone(entry.getKey()) || isGone(entry.getValue()));
                copy = Collections.unmodifiableMap(rest);
            }
        } else if (((Set<?>) table).stream().anyMatch(this::isGone)) {
            Set<?> rest = new LinkedHashSet<>((Set<?>) table);
            rest.removeIf(this::isGone);
            copy = Collections.unmodifiableSet(rest);
        }
        if (copy != table) {
            carry.discover(copy);
        }
        return copy;
    }

    /**
     * Copies the items of a script's container whose JDK superclass has changed, say from {@code ArrayList} to
     * {@code LinkedList}. The two have different fields, so the items are added one by one.
     */
    void moveContents(Object old, Object replacement) {
        if (old instanceof Map<?, ?> map
                && replacement instanceof Map<?, ?>
                && isConcrete(old)
                && isConcrete(replacement)) {
            Map<?, ?> contents = (Map<?, ?>) requireNonNull(carry.discover(new LinkedHashMap<>(map)));
            carry.later(() -> Containers.asMap(replacement).putAll(contents));
        } else if (old instanceof Collection<?> items
                && replacement instanceof Collection<?>
                && isConcrete(old)
                && isConcrete(replacement)) {
            List<?> contents = (List<?>) requireNonNull(carry.discover(new ArrayList<>(items)));
            carry.later(() -> Containers.asCollection(replacement).addAll(contents));
        }
    }

    /**
     * Removes from the maps, and from collections other than lists, the keys and items whose class or enum constant the
     * swap deletes. Call it before the swap writes to any object, while the containers can still find their keys.
     */
    void dropGoneMembers() {
        for (Object container : List.copyOf(containers)) {
            if (!(container instanceof List<?>) && isConcrete(container)) {
                locks.runHolding(container, () -> dropGoneMembersOf(container));
            }
        }
    }

    private void dropGoneMembersOf(Object container) {
        if (container instanceof Map<?, ?>) {
            Map<@Nullable Object, @Nullable Object> map = Containers.asMap(container);
            boolean refusesNull = map instanceof ConcurrentMap<?, ?> || map instanceof Hashtable<?, ?>;
            Map<@Nullable Object, @Nullable Object> gone = new IdentityHashMap<>();
            map.forEach((key, value) -> {
                if (isGone(key) || refusesNull && isGone(value)) {
                    gone.put(key, value);
                }
            });
            gone.keySet().forEach(map::remove);
            carry.journal.onUndoLast(() -> locks.runHolding(map, () -> gone.forEach(map::put)));
        } else if (container instanceof Collection<?> items) {
            List<?> gone = Arrays.stream(items.toArray()).filter(this::isGone).toList();
            gone.forEach(items::remove);
            carry.journal.onUndoLast(
                    () -> locks.runHolding(items, () -> gone.forEach(Containers.asCollection(items)::add)));
        }
    }

    /**
     * Refills each container in which a look-up would fail. Unless {@code isFinal}, the keys' new fields may not be
     * initialized yet, so an exception from a key is tolerated.
     */
    void repair(boolean isFinal) {
        List<Suspect> suspects = new ArrayList<>();
        for (int i = containers.size() - 1; i >= 0; i--) {
            Object container = carry.resolve(containers.get(i));
            Suspect suspect = container == null
                    ? null
                    : known.computeIfAbsent(container, unused -> locks.holding(container, () -> suspect(container)));
            if (suspect != null) {
                suspects.add(suspect);
            }
        }
        boolean settled = false;
        for (int round = 1; round <= ROUNDS && !settled; round++) {
            boolean isLastRound = isFinal && round == ROUNDS;
            settled = true;
            for (Suspect suspect : suspects) {
                carry.progress();
                settled &= locks.holding(suspect.container, () -> suspect.check(isLastRound));
            }
        }
    }

    /**
     * Returns a {@link Suspect} for checking later that the container still finds its keys after the swap, or null if
     * it needs no such check. A library's container gives null too, as it is handed to {@link Libraries#repair} at
     * once.
     */
    private @Nullable Suspect suspect(Object container) {
        KeyedContainer kind = kinds.computeIfAbsent(
                        container.getClass(), type -> Optional.ofNullable(KeyedContainer.of(type)))
                .orElse(null);
        if (kind == null) {
            Libraries.repair(container, carry);
            return null;
        }
        try {
            List<Map.Entry<Object, Object>> entries = kind.entries(container);
            return kind.hasOwnOrder(container) || entries.stream().anyMatch(entry -> mayRunScripts(entry.getKey()))
                    ? new Suspect(container, kind)
                    : null;
        } catch (ConcurrentModificationException inUseByAnotherThread) {
            return null;
        }
    }

    private boolean mayRunScripts(@Nullable Object key) {
        return key != null
                && (ScriptLoader.of(key.getClass()) != null || carry.migrations.of(key.getClass()) != Migration.NONE);
    }

    private boolean isGone(@Nullable Object member) {
        return member != null && carry.discover(member) == null;
    }

    /**
     * Whether the container is, or extends, one of the JDK's public mutable containers, and not a view or an abstract
     * class.
     */
    private static boolean isConcrete(Object container) {
        Class<?> base = JdkClasses.baseOf(container.getClass());
        return Modifier.isPublic(base.getModifiers())
                && !Modifier.isAbstract(base.getModifiers())
                && base.getEnclosingClass() == null
                && (Collection.class.isAssignableFrom(base) || Map.class.isAssignableFrom(base));
    }

    /** A hashed or sorted container in which look-ups may fail after the swap. */
    private final class Suspect {
        private final Object container;
        private final KeyedContainer kind;

        /**
         * The container's entries, as read before it was refilled. If the keys' new fields are not initialized yet, a
         * refill may find two keys equal and lose one. The next refill then starts from this list, to get it back.
         */
        private List<Map.Entry<Object, Object>> entries = List.of();

        private int lost;

        Suspect(Object container, KeyedContainer kind) {
            this.container = container;
            this.kind = kind;
        }

        /**
         * Returns true if the container finds all its keys, and otherwise refills it. In the last round, an exception
         * from a key undoes the reload.
         */
        boolean check(boolean isLastRound) {
            try {
                if (lost == 0) {
                    entries = kind.entries(container);
                    if (kind.isSound(container, entries)) {
                        return true;
                    }
                }
                lost = kind.refill(container, entries, carry.journal::onUndo);
                if (lost > 0 && isLastRound) {
                    throw losesKeys();
                }
            } catch (ConcurrentModificationException inUseByAnotherThread) {
                if (isLastRound) {
                    throw SharedContainers.busy(container, carry);
                }
            } catch (RuntimeException tooEarly) {
                if (isLastRound) {
                    throw tooEarly;
                }
            }
            return false;
        }

        private SaveWaits losesKeys() {
            Object key = entries.get(0).getKey();
            Class<?> type = key instanceof Class<?> own ? own : key == null ? Object.class : key.getClass();
            return new SaveWaits(
                    ScriptLoader.of(type) == null ? carry.mapping.place() : SourceFacts.placeOf(type, ""),
                    "a live set or map would lose " + Wording.count(lost, "key")
                            + " that the new code takes for equal to others");
        }
    }
}
