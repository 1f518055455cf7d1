package dev.molt.internal.core.replay;

import static dev.molt.internal.core.chance.Scrambler.mix;

import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.world.LiveWorld;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a digest (a hash) for each field of the scripts' classes, combined over all objects that have the field. It
 * finds the objects by walking from the components and the static fields.
 *
 * <p>For {@code List<Mob> mobs} in {@code Hero}, the key {@code Hero.mobs} covers the list's size, and
 * {@code Hero.mobs.hp} the {@code hp} of each mob, by position. Field names are not hashed, so renaming a field changes
 * its key but not its digest. Nor does a digest depend on the order of the walk, on a hash table's order, or on which
 * other fields exist.
 */
final class FieldDigests {
    /**
     * Joins a field's key to a class name, as in {@code Hero.state is Idle}. Such a key tells where the field holds
     * objects of that class. The name is kept out of the digests, so that the class can be renamed.
     */
    static final String OF_CLASS = " is ";

    private static final String DIGEST_MARK = "#";

    /** Arrays and collections that lie deeper inside each other than this are not looked into. */
    private static final int MOST_NESTING = 32;

    /**
     * A value's <em>summary</em> is a map of digests. This key holds the digest of the value itself. Other keys, such
     * as ".hp", hold the digests of its fields.
     */
    private static final String ITSELF = "";

    private static final Set<String> ITERATION = Set.of("iterator", "listIterator", "entrySet");

    private final Map<String, Long> sums = new HashMap<>();

    /**
     * The readable values of fields, such as "73" for {@code Hero.hp}, which a replay stores in place of a hash. A
     * field gets one only if a single object has the field, and its value is short.
     */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<Object, Map<String, Long>> summaries = new IdentityHashMap<>();
    private final Map<Class<?>, List<Field>> fieldsByClass = new HashMap<>();
    private final Map<Class<?>, Boolean> variants = new HashMap<>();
    private final Map<Class<?>, Boolean> ownIterations = new HashMap<>();
    private final Deque<Object> unvisited = new ArrayDeque<>();

    private FieldDigests() {}

    /** Returns each field's value as text, or else its digest. */
    static Map<String, String> of(LiveWorld world) {
        FieldDigests walk = new FieldDigests();
        for (LiveActor actor : world.actors().list()) {
            for (Slot slot : actor.slots()) {
                Component component = slot.component();
                if (component != null) {
                    walk.addComponent(component, actor.id());
                }
            }
        }
        world.context().scripts().initializedClasses().forEach(walk::addStatics);
        while (!walk.unvisited.isEmpty()) {
            walk.addHelper(walk.unvisited.remove());
        }
        Map<String, String> values = new HashMap<>(walk.texts);
        walk.sums.forEach((key, sum) ->
                values.putIfAbsent(key, DIGEST_MARK + HexFormat.of().toHexDigits((int) mix(sum))));
        return values;
    }

    static boolean isDigest(String value) {
        return value.startsWith(DIGEST_MARK);
    }

    private void addComponent(Component component, long actorId) {
        for (Field field : fieldsOf(component.getClass())) {
            Object value = Reflect.get(field, component);
            // Leave properties out, as ActorValues compares those. The exception is a property that may hold objects of
            // the scripts' classes, because ActorValues does not see their private fields.
            if (!Layout.of(component.getClass()).properties().containsKey(field.getName()) || mayHoldHelpers(value)) {
                add(field, value, actorId);
            }
        }
    }

    private void addStatics(Class<?> type) {
        for (Field field :
                type.isInterface() ? List.<Field>of() : Layout.of(type).staticFields()) {
            boolean isConstant = Modifier.isFinal(field.getModifiers())
                    && (field.getType().isPrimitive() || field.getType() == String.class);
            if (field.getDeclaringClass() == type && isChecked(field) && !isConstant) {
                Object value = Reflect.get(field, null);
                if (!field.isEnumConstant() || mayHoldHelpers(value)) {
                    add(field, value, 0);
                }
            }
        }
    }

    /**
     * Adds the digests for a <em>helper</em>, which is an object of a script's class that is not a component. Only its
     * fields that hold containers or further helpers are added. Its numbers and strings are already part of the digest
     * of each field that refers to the helper.
     */
    private void addHelper(Object helper) {
        for (Field field : fieldsOf(helper.getClass())) {
            Object value = field.getType().isPrimitive() ? null : Reflect.get(field, helper);
            if (mayHoldHelpers(value)) {
                add(field, value, 0);
            }
        }
    }

    private void add(Field field, @Nullable Object value, long place) {
        String owner = field.getDeclaringClass().getName();
        String key = owner.substring(owner.lastIndexOf('.') + 1) + "." + field.getName();
        String text = sums.containsKey(key) ? null : PlainValues.textOf(value);
        texts.compute(key, (unused, before) -> text);
        summaryOf(value, 0).forEach((part, digest) -> sums.merge(key + part, at(place, digest), Long::sum));
    }

    private Map<String, Long> summaryOf(@Nullable Object value, int depth) {
        if (value == null || !mayHoldHelpers(value) || depth > MOST_NESTING) {
            return Map.of(ITSELF, PlainValues.digestOf(value));
        }
        Map<String, Long> summary = summaries.get(value);
        if (summary == null) {
            // Cache an empty result first. If a container holds itself, the nested call finds it, and the recursion
            // ends.
            summaries.put(value, Map.of());
            summary = isContainer(value) ? summaryOfContainer(value, depth + 1) : new HashMap<>();
            if (isHelper(value)) {
                addFieldsOfHelper(summary, value);
            }
            summaries.put(value, summary);
        }
        return summary;
    }

    private void addFieldsOfHelper(Map<String, Long> summary, Object helper) {
        unvisited.add(helper);
        summary.putIfAbsent(ITSELF, PlainValues.digestOf(helper));
        if (isVariant(helper.getClass())) {
            summary.merge(OF_CLASS + helper.getClass().getName(), 1L, Long::sum);
        }
        for (Field field : fieldsOf(helper.getClass())) {
            summary.merge("." + field.getName(), PlainValues.digestOf(Reflect.get(field, helper)), Long::sum);
        }
    }

    private Map<String, Long> summaryOfContainer(Object container, int depth) {
        try {
            return summaryOfItems(container, depth);
        } catch (ConcurrentModificationException | IllegalStateException staleView) {
            // A game may keep a view that can no longer be read, such as a subList of a list that has grown since.
            return new HashMap<>();
        }
    }

    private Map<String, Long> summaryOfItems(Object container, int depth) {
        Map<String, Long> summary = new HashMap<>(Map.of(ITSELF, 1L));
        if (container instanceof Optional<?> optional) {
            merge(summary, 0, optional.orElse(null), depth);
        } else if (container instanceof Map.Entry<?, ?> pair) {
            merge(summary, 0, pair.getKey(), depth);
            merge(summary, 1, pair.getValue(), depth);
        } else if (container instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                merge(summary, 0, entry.getKey(), depth);
                merge(summary, 1 + PlainValues.digestOf(entry.getKey()), entry.getValue(), depth);
            }
        } else if (container instanceof Collection<?> items) {
            boolean isOrdered = items instanceof List || items instanceof Queue && !(items instanceof PriorityQueue);
            long index = 0;
            for (Object item : items) {
                merge(summary, isOrdered ? index++ : 0, item, depth);
            }
        } else {
            for (int i = 0; i < Array.getLength(container); i++) {
                merge(summary, i, Array.get(container, i), depth);
            }
        }
        return summary;
    }

    private void merge(Map<String, Long> summary, long place, @Nullable Object item, int depth) {
        summaryOf(item, depth).forEach((part, digest) -> summary.merge(part, at(place, digest), Long::sum));
    }

    private List<Field> fieldsOf(Class<?> type) {
        return fieldsByClass.computeIfAbsent(
                type,
                unused -> isScripts(type)
                        ? Layout.of(type).instanceFields().stream()
                                .filter(field -> isScripts(field.getDeclaringClass()) && isChecked(field))
                                .toList()
                        : List.of());
    }

    private boolean isHelper(Object value) {
        return !(value instanceof Component) && (!fieldsOf(value.getClass()).isEmpty() || isVariant(value.getClass()));
    }

    /**
     * Whether it is a named class that extends or implements another of the scripts' types, as {@code Idle} does
     * {@code State}. Which of those classes an object has is then a part of the game's state.
     */
    private boolean isVariant(Class<?> type) {
        return variants.computeIfAbsent(
                type,
                unused -> isScripts(type)
                        && !type.isSynthetic()
                        && !type.isEnum()
                        && !type.isAnonymousClass()
                        && !type.isLocalClass()
                        && Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()))
                                .anyMatch(FieldDigests::isScripts));
    }

    private boolean mayHoldHelpers(@Nullable Object value) {
        return value != null && (isContainer(value) || isHelper(value));
    }

    /** Whether it is an array of objects, or a container of the JDK, or a script's subclass of such a container. */
    private boolean isContainer(Object value) {
        if (!(value instanceof Collection
                || value instanceof Map
                || value instanceof Map.Entry
                || value instanceof Optional)) {
            return value instanceof Object[];
        }
        Class<?> base = value.getClass();
        while (isScripts(base)) {
            if (iteratesItsOwnWay(base)) {
                return false;
            }
            base = base.getSuperclass();
        }
        // A script's own kind of container, such as a subclass of AbstractList, has its items in its own fields.
        boolean holdsTheItems = (Collection.class.isAssignableFrom(base) || Map.class.isAssignableFrom(base))
                ? !Modifier.isAbstract(base.getModifiers())
                : base == value.getClass();
        // Concurrent collections and WeakHashMaps are left out, because another thread or the garbage collector may
        // change them at any time.
        return holdsTheItems
                && Layout.isJdk(base)
                && !base.getPackageName().equals("java.util.concurrent")
                && !(value instanceof WeakHashMap);
    }

    /** A check must not call such a class's methods, as they may change the game, for example by shuffling a deck. */
    private boolean iteratesItsOwnWay(Class<?> type) {
        return ownIterations.computeIfAbsent(
                type,
                unused ->
                        Stream.of(type.getDeclaredMethods()).anyMatch(method -> ITERATION.contains(method.getName())));
    }

    private static long at(long place, long digest) {
        return mix(mix(place + 1) + digest);
    }

    /**
     * Whether replays compare this field. They skip synthetic fields, volatile ones, which another thread may change,
     * and transient ones, as {@code transient} is how a script excludes a field.
     */
    private static boolean isChecked(Field field) {
        return !field.isSynthetic() && (field.getModifiers() & (Modifier.TRANSIENT | Modifier.VOLATILE)) == 0;
    }

    /**
     * Whether the class is one of the project's own. Lambda classes do not count, because they differ between a
     * hot-reloaded game and a built one.
     */
    private static boolean isScripts(Class<?> type) {
        return !type.isHidden()
                && !type.isArray()
                && !type.getName().startsWith("dev.molt.")
                && !Layout.isJdk(type)
                && ScriptOrigin.owns(type);
    }
}
