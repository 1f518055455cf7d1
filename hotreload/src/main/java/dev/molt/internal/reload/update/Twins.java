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

/** Puts live objects in the place of their twins: the objects that an initializer made when it was run again. */
final class Twins {
    private Twins() {}

    /**
     * @param live from each twin to the object that it stands for
     * @param skips tells the objects that cannot hold a twin, at which the search ends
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
            // A twin had another hash code than the object that is in its place now.
            KeyedContainer kind = requireNonNull(KeyedContainer.of(container.getClass()));
            List<Map.Entry<Object, Object>> entries = kind.entries(container);
            if (entries.stream().anyMatch(entry -> arrivals.contains(entry.getKey()))
                    && !kind.isSound(container, entries)) {
                kind.refill(container, entries, undo -> {});
            }
        }
    }
}
