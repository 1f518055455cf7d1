package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.ReportedByName;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotReader;
import dev.molt.internal.graph.Synchronizers;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the first field in which two runs of the same frames differ, going through both snapshots side by side. */
final class Difference {
    /**
     * Fields of the JDK's collections and buffers that are not compared: cached views, counters and addresses, which
     * can differ although the contents are equal.
     */
    private static final Set<String> IGNORED_IN_THE_JDK = Set.of(
            "keySet", "values", "entrySet", "modCount", "navigableKeySet", "descendingMap", "sizeIsSticky", "address");

    private static final String IN_THE_ENGINE = "the world's actors, clock or random generator";

    /**
     * The two runs' versions of one object, with its name for the warning. The name is empty for the engine's own
     * objects.
     */
    private record Pair(Object recorded, Object repeated, String name) {}

    private final SnapshotReader recorded;
    private final SnapshotReader repeated;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Pair> open = new ArrayDeque<>();
    private final Set<String> found = new LinkedHashSet<>();
    private final Set<String> pathsInLibraries = new HashSet<>();

    private Difference(Snapshot recorded, Snapshot repeated) {
        this.recorded = new SnapshotReader(recorded);
        this.repeated = new SnapshotReader(repeated);
    }

    /**
     * Returns the path of the first field that differs, such as {@code ball.Ball.speed}. The world must be in the state
     * of {@code repeated}.
     *
     * @param ignored fields that do not count, as {@link #all} returns them
     */
    static Optional<String> between(Snapshot recorded, Snapshot repeated, LiveWorld world, Set<String> ignored) {
        if (recorded.matches(repeated, Difference::mayMatter)) {
            return Optional.empty();
        }
        Difference search = search(recorded, repeated, world);
        // Prefer a script's field, which helps the user most, then the engine's state, and last a library's field.
        return search.found.stream()
                .filter(path -> !ignored.contains(fieldOf(path)))
                .min(Comparator.<String, Boolean>comparing(search.pathsInLibraries::contains)
                        .thenComparing(IN_THE_ENGINE::equals));
    }

    /**
     * Returns all fields that differ between the snapshots. A difference inside a field's value counts for the field,
     * so {@code hud.Hud.corner.x} is returned as {@code hud.Hud.corner}.
     */
    static Set<String> all(Snapshot recorded, Snapshot repeated, LiveWorld world) {
        return search(recorded, repeated, world).found.stream()
                .map(Difference::fieldOf)
                .collect(Collectors.toSet());
    }

    /** Shortens {@code hud.Hud.corner.x} to {@code hud.Hud.corner}. */
    private static String fieldOf(String path) {
        return Stream.of(path.split("\\.")).limit(3).collect(Collectors.joining("."));
    }

    private static Difference search(Snapshot recorded, Snapshot repeated, LiveWorld world) {
        Difference search = new Difference(recorded, repeated);
        search.open.add(new Pair(world, world, ""));
        search.compareStatics();
        while (!search.open.isEmpty()) {
            search.compare(search.open.remove());
        }
        return search;
    }

    private void compareStatics() {
        SnapshotReader.Held before = requireNonNull(recorded.of(Snapshot.STATICS));
        SnapshotReader.Held now = requireNonNull(repeated.of(Snapshot.STATICS));
        Map<String, @Nullable Object> values = new HashMap<>();
        IntStream.range(0, now.fields().size())
                .forEach(i ->
                        values.put(fullName(now.fields().get(i)), now.values().get(i)));
        for (int i = 0; i < before.fields().size(); i++) {
            OpenField field = before.fields().get(i);
            Class<?> owner = field.field().getDeclaringClass();
            // Compare only the scripts' statics. A library's are mostly caches and pools, which may differ harmlessly.
            if (ScriptLoader.of(owner) != null && values.containsKey(fullName(field))) {
                offer(before.values().get(i), values.get(fullName(field)), owner.getSimpleName() + "." + field.name());
            }
        }
    }

    private void compare(Pair pair) {
        SnapshotReader.Held before = recorded.of(pair.recorded);
        SnapshotReader.Held now = repeated.of(pair.repeated);
        if (before == null || now == null || !haveSameFields(before, now)) {
            return;
        }
        String name = nameOf(pair);
        for (int i = 0; i < before.fields().size(); i++) {
            compareField(
                    before.fields().get(i), before.values().get(i), now.values().get(i), name);
        }
        if (Synchronizers.includes(pair.recorded.getClass())) {
            // Skip the contents of a future, latch or the like, which another thread may have changed since the first
            // run. If a frame has seen that change, other fields differ too.
            return;
        }
        if (before.items() instanceof Object[] items
                && now.items() instanceof Object[] others
                && items.length == others.length) {
            IntStream.range(0, items.length).forEach(i -> offer(items[i], others[i], name));
        } else if (!Objects.deepEquals(before.items(), now.items())) {
            note(name);
        }
    }

    private static String nameOf(Pair pair) {
        Slot slot = pair.repeated instanceof Component component ? Slot.of(component) : null;
        if (slot != null) {
            return slot.toString();
        }
        return pair.repeated instanceof LiveActor actor
                ? actor.name()
                : pair.repeated instanceof Camera ? "camera" : pair.name;
    }

    private void compareField(OpenField field, @Nullable Object before, @Nullable Object now, String holder) {
        Class<?> owner = field.field().getDeclaringClass();
        String name = holder.isEmpty() ? "" : holder + "." + field.name();
        if (Layout.isJdk(owner)) {
            if (field.name().equals("table")) {
                compareTables(before, now, holder);
            } else if (!IGNORED_IN_THE_JDK.contains(field.name()) && !isPlaceInATable(field)) {
                offer(before, now, holder);
            }
        } else if (field.name().equals(Cell.SPARE_FIELD)) {
            compareCells(before, now, holder);
        } else if (owner.getName().startsWith("dev.molt.") && owner != Camera.class) {
            if (field.field().isAnnotationPresent(ReportedByName.class)) {
                // Null is no difference here: an actor creates its scale vector when that is first read.
                if (before != null && now != null) {
                    offer(before, now, name);
                }
            } else if (isCompared(field)) {
                offer(before, now, "");
            }
        } else if (!field.name().equals(HashField.NAME)) {
            if (ScriptLoader.of(owner) == null
                    && owner != Camera.class
                    && !owner.getName().startsWith("org.joml.")) {
                pathsInLibraries.add(name);
            }
            offer(before, now, name);
        }
    }

    /**
     * Compares the fields that patches have added to an object. Each lives in a cell that is created at first use, so
     * cells are matched by name, and one that exists in only one run is no difference.
     */
    private void compareCells(@Nullable Object before, @Nullable Object now, String holder) {
        Map<String, Cell> partners = Cell.byName(now);
        Cell.byName(before).forEach((field, cell) -> {
            SnapshotReader.Held first = recorded.of(cell);
            SnapshotReader.Held second = partners.containsKey(field) ? repeated.of(partners.get(field)) : null;
            for (int i = 0;
                    first != null && second != null && i < first.fields().size();
                    i++) {
                if (isCompared(first.fields().get(i))) {
                    offer(first.values().get(i), second.values().get(i), holder.isEmpty() ? "" : holder + "." + field);
                }
            }
        });
    }

    /**
     * Compares two hash tables, pairing their entries by their keys' hash codes. An entry without a partner is a
     * difference only if its key is a plain value, such as a string, because another key may have a random identity
     * hash in each run. The tables' sizes are compared as ordinary fields.
     */
    private void compareTables(@Nullable Object before, @Nullable Object now, String name) {
        Map<@Nullable Object, Deque<Object>> partners = entriesByHash(repeated, now);
        entriesByHash(recorded, before).forEach((hash, entries) -> {
            for (Object entry : entries) {
                Object partner = partners.getOrDefault(hash, new ArrayDeque<>()).poll();
                Object key = valueOf(recorded, entry, "key");
                if (partner != null) {
                    offer(entry, partner, name);
                } else if (key != null && ObjectKind.of(key.getClass()) == ObjectKind.VALUE) {
                    note(name);
                }
            }
        });
    }

    private static Map<@Nullable Object, Deque<Object>> entriesByHash(SnapshotReader snapshot, @Nullable Object table) {
        Map<@Nullable Object, Deque<Object>> entries = new LinkedHashMap<>();
        SnapshotReader.Held held = table == null ? null : snapshot.of(table);
        if (held != null && held.items() instanceof Map.Entry<?, ?>[] buckets) {
            for (Object first : buckets) {
                for (Object entry = first; entry != null; entry = valueOf(snapshot, entry, "next")) {
                    entries.computeIfAbsent(valueOf(snapshot, entry, "hash"), unused -> new ArrayDeque<>())
                            .add(entry);
                }
            }
        }
        return entries;
    }

    private static @Nullable Object valueOf(SnapshotReader snapshot, Object object, String field) {
        SnapshotReader.Held held = snapshot.of(object);
        for (int i = 0; held != null && i < held.fields().size(); i++) {
            if (held.fields().get(i).name().equals(field)) {
                return held.values().get(i);
            }
        }
        return null;
    }

    /**
     * Whether the quick comparison, {@link Snapshot#matches}, must look at the field. That comparison must cover at
     * least the fields that this class's detailed search does, or it could hide a difference. It may cover more, such
     * as the links between the {@link Cell}s that hold the fields which patches have added.
     */
    private static boolean mayMatter(OpenField field) {
        Class<?> owner = field.field().getDeclaringClass();
        return !owner.getName().startsWith("dev.molt.") || owner == Cell.class || isCompared(field);
    }

    private static boolean isCompared(OpenField field) {
        return !field.field().isAnnotationPresent(NotCompared.class);
    }

    private static boolean isPlaceInATable(OpenField field) {
        return field.name().equals("hash")
                || field.name().equals("next") && Map.Entry.class.isAssignableFrom(field.type());
    }

    /**
     * Whether both objects have fields of the same names, in the same order. Only names are compared, because repeating
     * a swap loads the classes anew.
     */
    private static boolean haveSameFields(SnapshotReader.Held before, SnapshotReader.Held now) {
        return before.fields().size() == now.fields().size()
                && IntStream.range(0, now.fields().size())
                        .allMatch(i -> before.fields()
                                .get(i)
                                .name()
                                .equals(now.fields().get(i).name()));
    }

    private static String fullName(OpenField field) {
        return field.field().getDeclaringClass().getName() + "." + field.name();
    }

    private void offer(@Nullable Object before, @Nullable Object now, String name) {
        if (before instanceof Pattern one && now instanceof Pattern other) {
            // A pattern has no equals of its own.
            offer(one.flags() + one.pattern(), other.flags() + other.pattern(), name);
        } else if (before == null || now == null || ObjectKind.of(before.getClass()) == ObjectKind.VALUE) {
            if (!Objects.equals(before, now)) {
                note(name);
            }
        } else if (before instanceof Enum<?> one
                && now instanceof Enum<?> other
                && !one.name().equals(other.name())) {
            note(name);
        } else if (!before.getClass().getName().equals(now.getClass().getName())) {
            // Objects of different classes are a difference, except lambdas and arrays. A lambda's class gets a new
            // name whenever its site is linked again.
            if (!before.getClass().isHidden()
                    && !(before instanceof Forwarder)
                    && !before.getClass().isArray()) {
                note(name);
            }
        } else if (seen.add(before)) {
            open.add(new Pair(before, now, name));
        }
    }

    private void note(String name) {
        found.add(name.isEmpty() ? IN_THE_ENGINE : name);
    }
}
