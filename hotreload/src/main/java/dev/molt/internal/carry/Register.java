package dev.molt.internal.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.world.Slot;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a reload knows of old objects: their nodes, and the new objects that they were given. Live components are found by
 * their place in their pool, as hashing one's identity would cost more than carrying it.
 */
final class Register {
    record Row(
            @Nullable Object[] olds,
            @Nullable Object[] shells,
            @Nullable Node[] nodes) {}

    private final Map<Class<?>, Row> rows = new IdentityHashMap<>();
    private final Map<Object, Node> nodes = new IdentityHashMap<>();
    private final Map<Object, Object> shells = new IdentityHashMap<>();

    void give(Object old, Object shell) {
        shells.put(old, shell);
    }

    void giveAll(Class<?> type, @Nullable Object[] olds, @Nullable Object[] constructed) {
        rows.put(type, new Row(olds, constructed, new Node[olds.length]));
    }

    Row row(Class<?> type) {
        return requireNonNull(rows.get(type));
    }

    @Nullable
    Object shellOf(Object old) {
        int place = placeOf(old);
        return place >= 0 ? row(old.getClass()).shells[place] : shells.isEmpty() ? null : shells.get(old);
    }

    @Nullable
    Node nodeOf(Object old) {
        int place = placeOf(old);
        return place >= 0 ? row(old.getClass()).nodes[place] : nodes.get(old);
    }

    void add(Object old, Node node) {
        int place = placeOf(old);
        if (place >= 0) {
            row(old.getClass()).nodes[place] = node;
        } else {
            nodes.put(old, node);
        }
    }

    /** All but those in rows. */
    Collection<Node> otherNodes() {
        return nodes.values();
    }

    /** Its index in its class's row, or -1. */
    private int placeOf(Object old) {
        Slot slot = old instanceof Component component ? Slot.of(component) : null;
        Row row = slot == null ? null : rows.get(old.getClass());
        int place = slot == null ? -1 : slot.index();
        return row != null && place < row.olds.length && row.olds[place] == old ? place : -1;
    }
}
