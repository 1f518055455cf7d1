package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotReader;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import dev.molt.internal.reload.runtime.HashField;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the first field in which two runs of the same frames differ, going through both snapshots side by side. */
final class Difference {
    /** Caches, which looking at a game fills, and the engine's notes about speed. */
    private static final Set<String> IGNORED = Set.of(
            "keySet",
            "values",
            "entrySet",
            "modCount",
            "navigableKeySet",
            "descendingMap",
            "byId",
            "matching",
            "byHook",
            "defaults",
            "nanos",
            "shortStretchesLeft",
            "loop",
            "running",
            "extras",
            "scale",
            "bindings",
            "endedSeen",
            "site",
            "mouse",
            "mouseInView",
            "wentDown",
            "cameUp",
            "held",
            "words",
            "wordsInUse");

    /** The two runs' versions of one object, and what people call it; that is empty inside the engine. */
    private record Pair(Object recorded, Object repeated, String name) {}

    private final SnapshotReader recorded;
    private final SnapshotReader repeated;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Pair> open = new ArrayDeque<>();
    private @Nullable String found;
    private boolean engineDiffers;

    private Difference(Snapshot recorded, Snapshot repeated) {
        this.recorded = new SnapshotReader(recorded);
        this.repeated = new SnapshotReader(repeated);
    }

    /** Such as {@code ball.Ball.speed}. The world must be in the state of {@code repeated}. */
    static Optional<String> between(Snapshot recorded, Snapshot repeated, LiveWorld world) {
        Difference search = new Difference(recorded, repeated);
        search.open.add(new Pair(world, world, ""));
        search.compareStatics();
        while (search.found == null && !search.open.isEmpty()) {
            search.compare(search.open.remove());
        }
        return Optional.ofNullable(search.found)
                .or(() -> Optional.of("the world's actors, clock or random generator")
                        .filter(unused -> search.engineDiffers));
    }

    private void compareStatics() {
        SnapshotReader.Held before = requireNonNull(recorded.of(Snapshot.STATICS));
        SnapshotReader.Held now = requireNonNull(repeated.of(Snapshot.STATICS));
        Map<OpenField, @Nullable Object> values = new HashMap<>();
        IntStream.range(0, now.fields().size())
                .forEach(i -> values.put(now.fields().get(i), now.values().get(i)));
        for (int i = 0; i < before.fields().size(); i++) {
            OpenField field = before.fields().get(i);
            Class<?> owner = field.field().getDeclaringClass();
            // A library's statics are mostly caches and pools.
            if (ScriptLoader.of(owner) != null && values.containsKey(field)) {
                offer(before.values().get(i), values.get(field), owner.getSimpleName() + "." + field.name());
            }
        }
    }

    private void compare(Pair pair) {
        SnapshotReader.Held before = recorded.of(pair.recorded);
        SnapshotReader.Held now = repeated.of(pair.repeated);
        if (before == null || now == null) {
            return;
        }
        Slot slot = pair.repeated instanceof Component component ? Slot.of(component) : null;
        String name =
                slot != null ? slot.toString() : pair.repeated instanceof LiveActor actor ? actor.name() : pair.name;
        for (int i = 0; i < before.fields().size(); i++) {
            OpenField field = before.fields().get(i);
            Class<?> owner = field.field().getDeclaringClass();
            boolean isUsers = !Layout.isJdk(owner) && !owner.getName().startsWith("dev.molt.");
            if (isUsers
                    ? !field.name().equals(HashField.NAME)
                    : !IGNORED.contains(field.name()) && !isHashTable(field)) {
                boolean isShown = isUsers
                        || owner == LiveActor.class
                                && Set.of("position", "rotation", "layer").contains(field.name());
                boolean isEngines = !isShown && owner.getName().startsWith("dev.molt.");
                offer(
                        before.values().get(i),
                        now.values().get(i),
                        isEngines ? "" : isShown && !name.isEmpty() ? name + "." + field.name() : name);
            }
        }
        if (before.items() instanceof Object[] items
                && now.items() instanceof Object[] others
                && items.length == others.length) {
            IntStream.range(0, items.length).forEach(i -> offer(items[i], others[i], name));
        } else if (!Objects.deepEquals(before.items(), now.items())) {
            note(name);
        }
    }

    /** Where a key stands in a hash table may be left to chance without the game being any different. Its size is still compared. */
    private static boolean isHashTable(OpenField field) {
        return field.name().equals("table")
                || field.name().equals("hash")
                || field.name().equals("next") && Map.Entry.class.isAssignableFrom(field.type());
    }

    private void offer(@Nullable Object before, @Nullable Object now, String name) {
        if (before == null
                || now == null
                || ObjectKind.of(before.getClass()) == ObjectKind.VALUE
                || before instanceof Enum<?> && before != now) {
            if (!Objects.equals(before, now)) {
                note(name);
            }
        } else if (!before.getClass().getName().equals(now.getClass().getName())) {
            // A lambda's class gets a new name whenever its site is linked again.
            if (!before.getClass().isHidden()
                    && !(before instanceof Forwarder)
                    && !before.getClass().isArray()) {
                note(name);
            }
        } else if (before.getClass() == now.getClass() && seen.add(before)) {
            open.add(new Pair(before, now, name));
        }
    }

    private void note(String name) {
        engineDiffers |= name.isEmpty();
        found = found == null && !name.isEmpty() ? name : found;
    }
}
