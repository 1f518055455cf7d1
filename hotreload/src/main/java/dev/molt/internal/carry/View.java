package dev.molt.internal.carry;

import java.util.Collection;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JDK collection that shows another and gives no way to it: a map's keys, values or entries, or a sublist. Where
 * its map is found, it is that map's view again. Otherwise nothing else can change what it shows, and a copy will do.
 */
final class View extends Derived {
    private static final List<Function<Map<?, ?>, Object>> VIEWS = List.of(Map::keySet, Map::values, Map::entrySet);

    private View(Object view) {
        super(view, Contents.snapshot(view));
    }

    static Node of(Object view) {
        try {
            // A sublist writes through to its list, whoever else holds that.
            return view.getClass().getName().matches("java\\.util\\.\\w+\\$\\w*SubList")
                    ? new Contents(view, view)
                    : new View(view);
        } catch (java.util.ConcurrentModificationException alreadyBroken) {
            return Node.fixed(view, view);
        }
    }

    @Override
    boolean readsParts() {
        return true;
    }

    @Override
    boolean mustRebuild(Carry carry) {
        return anyPartChanges(carry)
                || old.getClass().getEnclosingClass() == EnumMap.class
                || old.getClass().getEnclosingClass() == TreeMap.class;
    }

    @Override
    @Nullable
    Object rebuild(Carry carry) {
        Source source = carry.viewSources().get(old);
        if (source != null) {
            return source.resolve(carry);
        }
        if (!anyPartChanges(carry)) {
            return old;
        }
        Object copy = old instanceof Map<?, ?>
                ? new LinkedHashMap<>()
                : old instanceof Set<?> ? new LinkedHashSet<>() : new LinkedList<>();
        JdkBase.refill(copy, resolvedParts(carry), item -> true, carry::progress);
        return copy;
    }

    /** A map, and which of its views. */
    record Source(Node map, Function<Map<?, ?>, Object> view) {
        @Nullable
        Object resolve(Carry carry) {
            return carry.resolve(map) instanceof Map<?, ?> current ? view.apply(current) : null;
        }
    }

    /** The JDK's maps hand out the same view each time, so identity tells whose a view is. */
    static Map<Object, Source> sourcesAmong(Collection<Node> nodes) {
        Map<Object, Source> sources = new IdentityHashMap<>();
        for (Node node : nodes) {
            if (node.old instanceof Map<?, ?> map && Map.class.isAssignableFrom(JdkBase.of(map.getClass()))) {
                VIEWS.forEach(view -> sources.put(view.apply(map), new Source(node, view)));
            }
        }
        return sources;
    }
}
