package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.property.Containers;
import dev.molt.internal.report.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a mutable JDK collection or map holds. It is put back into the same container wherever that can stay, which
 * keeps aliases, views, comparators and access order. A map's parts are key, value, key, value.
 */
final class Contents extends Node {
    /** The container to fill, or the node that decides on it. */
    private final Object destination;

    private final boolean isMap;
    private boolean written;

    Contents(Object container, Object destination) {
        super(container, container, snapshot(container));
        this.destination = destination;
        isMap = container instanceof Map<?, ?>;
    }

    static @Nullable Object[] snapshot(Object container) {
        if (container instanceof Map<?, ?> map) {
            List<@Nullable Object> pairs = new ArrayList<>(2 * map.size());
            map.forEach((key, value) -> {
                pairs.add(key);
                pairs.add(value);
            });
            return pairs.toArray();
        }
        Object[] items = ((Collection<?>) container).toArray();
        return items.getClass() == Object[].class ? items : Arrays.copyOf(items, items.length, Object[].class);
    }

    /** Lists come early, as they may be part of a key. */
    @Override
    void fill(Carry carry) {
        if (old instanceof List<?> && Arrays.stream(parts).allMatch(carry::isReady)) {
            finish(carry);
        }
    }

    @Override
    void finish(Carry carry) {
        if (written) {
            return;
        }
        written = true;
        Object target = carry.resolve(destination);
        if (target == null || target == old && !anyPartChanges(carry)) {
            return;
        }
        List<@Nullable Object> values = resolvedParts(carry);
        if (target == old) {
            journal(carry);
        }
        if (target == old && target instanceof List<?>) {
            setItems(Containers.asCollection(target), values);
        } else if (!tryRefill(target, values, carry)) {
            carry.retryLater(() -> refill(target, values, carry));
        }
    }

    /** A key that stayed may hash differently now, and an edited comparator wants another order. */
    @Override
    void verify(Carry carry) {
        Object target = carry.resolve(destination);
        if (target == null || !dependsOnScripts()) {
            return;
        }
        List<@Nullable Object> now = Arrays.asList(snapshot(target));
        Collection<?> keys = target instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) target;
        boolean sound = !(target instanceof Queue<?>);
        for (int i = 0; i < now.size() && sound; i += isMap ? 2 : 1) {
            carry.progress();
            sound = keys.contains(now.get(i));
        }
        if (!sound) {
            if (target == old) {
                journal(carry);
            }
            refill(target, now, carry);
        }
    }

    private boolean dependsOnScripts() {
        if (!(isMap
                || old instanceof Set<?>
                || old instanceof PriorityQueue<?>
                || old instanceof PriorityBlockingQueue<?>)) {
            return false;
        }
        return Reordered.comparatorOf(old) != null
                || IntStream.range(0, parts.length).anyMatch(i -> (!isMap || i % 2 == 0) && parts[i] instanceof Node);
    }

    private void journal(Carry carry) {
        List<@Nullable Object> originals =
                Arrays.stream(parts).map(Node::original).toList();
        carry.journal.onUndoLast(() -> {
            if (old instanceof List<?>) {
                setItems(Containers.asCollection(old), originals);
            } else {
                JdkBase.refill(old, originals, item -> true, carry::progress);
            }
        });
    }

    /** A comparator or hash code may read a container whose turn has not come yet, and then throws or sees false ties. */
    private boolean tryRefill(Object target, List<@Nullable Object> values, Carry carry) {
        try {
            return insert(target, values, carry) == 0;
        } catch (RuntimeException tooEarly) {
            return false;
        }
    }

    /** Returns how many keys were lost as equal. Something that is gone cannot be a key or wait in a queue, so its entry goes. */
    private int insert(Object target, List<@Nullable Object> values, Carry carry) {
        boolean keepsNull = target instanceof List<?> || Arrays.stream(parts).anyMatch(Objects::isNull);
        int offered = JdkBase.refill(target, values, item -> item != null || keepsNull, carry::progress);
        int lost = offered - (target instanceof Map<?, ?> map ? map.size() : ((Collection<?>) target).size());
        if (lost == 0 && mayChainBackwards(target) && !holdsInOrder(target, values)) {
            JdkBase.refill(target, reversed(values), item -> item != null || keepsNull, carry::progress);
        }
        return lost;
    }

    /** These put a colliding key before the earlier ones, and a set that wraps a map may wrap one of them. */
    private static boolean mayChainBackwards(Object target) {
        return target instanceof WeakHashMap<?, ?>
                || target instanceof Hashtable<?, ?>
                || target instanceof Set<?> && target.getClass().getEnclosingClass() == Collections.class;
    }

    private static boolean holdsInOrder(Object target, List<@Nullable Object> values) {
        @Nullable Object[] held = snapshot(target);
        return held.length != values.size() || IntStream.range(0, held.length).allMatch(i -> held[i] == values.get(i));
    }

    private List<@Nullable Object> reversed(List<@Nullable Object> values) {
        int step = isMap ? 2 : 1;
        List<@Nullable Object> backwards = new ArrayList<>(values.size());
        for (int end = values.size(); end > 0; end -= step) {
            backwards.addAll(values.subList(end - step, end));
        }
        return backwards;
    }

    private void refill(Object target, List<@Nullable Object> values, Carry carry) {
        int lost = insert(target, values, carry);
        if (lost > 0 && ScriptLoader.of(target.getClass()) == null) {
            Object sample = values.get(0);
            carry.notes.warn((sample == null ? "" : ScriptLoader.placeOf(sample.getClass(), "") + ": ") + "a "
                    + target.getClass().getSimpleName() + " lost " + Wording.count(lost, "key")
                    + " that the new code takes for equal to others. Check equals, hashCode and the comparator.");
        }
    }

    /** Setting is no structural change, so sublists and iterators stay valid. */
    private static void setItems(Collection<@Nullable Object> collection, List<@Nullable Object> values) {
        List<@Nullable Object> list = (List<@Nullable Object>) collection;
        if (list.size() != values.size()) {
            list.clear();
            list.addAll(values);
        } else if (list instanceof CopyOnWriteArrayList<?>) {
            Iterator<@Nullable Object> next = values.iterator();
            list.replaceAll(item -> next.next());
        } else {
            ListIterator<@Nullable Object> places = list.listIterator();
            for (Object value : values) {
                if (places.next() != value) {
                    places.set(value);
                }
            }
        }
    }
}
