package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's thread-safe containers in one swap. Another thread may move their items to other nodes and arrays at any
 * time, so a walk through their fields can miss some. Iterating with their own methods finds those.
 */
final class SharedContainers {
    /**
     * How many times the swap tries to replace the old objects in one thread-safe container before the save waits. A
     * try can miss an object that another thread is moving within the container.
     */
    private static final int TRIES = 20;

    private final Carry carry;
    private final ContainerLocks locks;
    private final List<Object> unvisited = new ArrayList<>();
    private final List<Object> containers = new ArrayList<>();

    SharedContainers(Carry carry, ContainerLocks locks) {
        this.carry = carry;
        this.locks = locks;
    }

    /**
     * Whether the class is one of the JDK's concurrent or synchronized containers. Concurrent views and sets do not
     * count, as the swap finds the lists and maps behind them through their fields.
     */
    static boolean concerns(Class<?> type) {
        boolean isConcurrent = type.getPackageName().equals(ConcurrentMap.class.getPackageName())
                && type.getEnclosingClass() == null
                && !Set.class.isAssignableFrom(type)
                && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
        return Layout.isJdk(type) && (isConcurrent || ContainerLocks.synchronizes(type));
    }

    static SaveWaits busy(Object container, Carry carry) {
        return new SaveWaits(
                carry.mapping.place(),
                "another thread keeps a " + container.getClass().getSimpleName()
                        + " busy that holds objects of the old code");
    }

    /** Queues a thread-safe container that the swap has found among the live objects, for {@link #visitItems}. */
    void note(Object container) {
        unvisited.add(container);
    }

    /**
     * Has the swap visit the items of each thread-safe container that it has found, by iterating over the container.
     * Following its fields may have missed items that another thread was moving. Containers that are found among the
     * items are treated in the same way.
     */
    void visitItems() {
        while (!unvisited.isEmpty()) {
            List<Object> found = new ArrayList<>(unvisited);
            unvisited.clear();
            carry.progress();
            Object held = locks.addUnlessOneIsHeld(
                    found.stream().filter(SharedContainers::synchronizes).toList());
            if (held != null) {
                throw busy(held, carry);
            }
            for (Object container : found) {
                containers.add(container);
                for (Object item : itemsOf(container)) {
                    if (item != null) {
                        carry.visit(item);
                    }
                }
            }
        }
    }

    /**
     * Replaces the old objects that the swap has missed because another thread was moving them within a container. It
     * repeats until one iteration over the container finds no old object. None can reappear after that, as the other
     * thread then has only new objects to move.
     */
    void updateItems(Exchange exchange) {
        for (Object container : containers) {
            for (int tries = 0; itemsOf(container).stream().anyMatch(exchange::concerns); tries++) {
                if (tries == TRIES) {
                    throw busy(container, carry);
                }
                locks.runHolding(container, () -> updateParts(container, exchange));
            }
        }
    }

    /**
     * Replaces the references in the container's internal nodes and arrays as {@code exchange} directs. It searches for
     * those nodes and arrays anew, as another thread may have created some meanwhile.
     */
    private void updateParts(Object container, Exchange exchange) {
        Set<Object> parts = Collections.newSetFromMap(new IdentityHashMap<>());
        Walk walk = new Walk(part -> {
            if (!Layout.isJdk(part.getClass())
                    || !(carry.migrations.of(part.getClass()) instanceof InPlaceMigration staying)
                    || !parts.add(part)) {
                return null;
            }
            Adapter adapter = staying.adapter();
            exchange.applyTo(part, adapter);
            return adapter;
        });
        walk.add(container);
        walk.run();
    }

    /** Lists the container's items through its own methods. For a map, those are its keys and values. */
    private List<@Nullable Object> itemsOf(Object container) {
        carry.progress();
        return locks.holding(container, () -> {
            List<@Nullable Object> items = new ArrayList<>();
            try {
                if (container instanceof Map<?, ?>) {
                    Containers.asMap(container).forEach((key, value) -> Collections.addAll(items, key, value));
                } else {
                    items.addAll(
                            Arrays.asList(Containers.asCollection(container).toArray()));
                }
            } catch (RuntimeException cannotList) {
                // Treat a container that cannot be iterated as empty. A synchronized wrapper throws if it wraps an
                // invalidated subList(), or a script's container whose new fields are not set yet.
                items.clear();
            }
            return items;
        });
    }

    private static boolean synchronizes(Object container) {
        return ContainerLocks.synchronizes(container.getClass());
    }
}
