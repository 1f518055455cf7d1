package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.KeyedContainer;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.reload.carry.Exchange;
import dev.molt.internal.reload.carry.Likeness;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Replaces references to <em>twins</em> with references to the live objects. A twin is the duplicate of a live object
 * that an initializer makes when it runs again.
 */
final class Twins {
    private Twins() {}

    /**
     * Replaces the twins in everything that is reachable from the roots.
     *
     * @param live maps each twin to its live object
     * @param skips tests for objects that cannot refer to a twin, which are not searched
     */
    static void replace(Map<Object, Object> live, Collection<?> roots, Predicate<Object> skips) {
        if (live.isEmpty()) {
            return;
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> containers = new ArrayList<>();
        Walk walk = new Walk(object -> {
            Adapter adapter = live.containsKey(object) || skips.test(object) || !seen.add(object)
                    ? null
                    : Likeness.adapterOf(object);
            if (adapter != null) {
                new Exchange(live::get).applyTo(object, adapter);
                if (KeyedContainer.of(object.getClass()) != null) {
                    containers.add(object);
                }
            }
            return adapter;
        });
        roots.forEach(walk::add);
        walk.run();
        Set<Object> arrivals = Collections.newSetFromMap(new IdentityHashMap<>());
        arrivals.addAll(live.values());
        for (Object container : containers) {
            // The live object may have another hash code than the twin that it replaced, so the keys may need
            // rehashing.
            KeyedContainer kind = requireNonNull(KeyedContainer.of(container.getClass()));
            List<Map.Entry<Object, Object>> entries = kind.entries(container);
            if (entries.stream().anyMatch(entry -> arrivals.contains(entry.getKey()))
                    && !kind.isSound(container, entries)) {
                kind.refill(container, entries, undo -> {});
            }
        }
    }
}
