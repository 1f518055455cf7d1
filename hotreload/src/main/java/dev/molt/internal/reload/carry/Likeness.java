package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.ArrayAdapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two object graphs by value, to any depth. An object that both graphs share counts as equal without being
 * examined.
 */
public final class Likeness {
    private final Map<Object, Object> partners = new IdentityHashMap<>();
    private final Deque<Object> open = new ArrayDeque<>();

    private Likeness() {}

    /**
     * Compares two object graphs. {@code twins} maps objects of the first graph to objects of the second that count as
     * equal without being compared.
     */
    public static boolean isAlike(@Nullable Object one, @Nullable Object other, Map<Object, Object> twins) {
        Likeness search = new Likeness();
        search.partners.putAll(twins);
        boolean alike = search.pair(one, other);
        while (alike && !search.open.isEmpty()) {
            Object next = search.open.remove();
            alike = search.pairParts(next, requireNonNull(search.partners.get(next)));
        }
        return alike;
    }

    public static boolean isAlike(@Nullable Object one, @Nullable Object other) {
        return one == other
                || one != null
                        && (ObjectKind.of(one.getClass()) == ObjectKind.VALUE
                                ? one.equals(other)
                                : isAlike(one, other, Map.of()));
    }

    /**
     * Whether the game cannot have changed the value or anything in it, so that it may be shared or replaced without
     * loss. A record that holds an {@code ArrayList} fails this test, and so does a {@code List.of} of plain objects.
     */
    public static boolean isUnchangeable(@Nullable Object value) {
        if (value == null || ObjectKind.of(value.getClass()) == ObjectKind.VALUE) {
            return true;
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>(List.of(value));
        while (!open.isEmpty()) {
            Object next = open.remove();
            if (!isReadOnly(next)) {
                return false;
            }
            contentsOf(next).filter(part -> part != null && seen.add(part)).forEach(open::add);
        }
        return true;
    }

    /**
     * Whether the object itself cannot be written to: it is a number, string, constant, colour, record or immutable
     * collection. What it holds may still change; see {@link #isUnchangeable}.
     */
    public static boolean isReadOnly(@Nullable Object value) {
        if (value == null
                || value instanceof Enum<?>
                || value instanceof Class<?>
                || value instanceof Record
                || value instanceof Optional<?>
                || ObjectKind.of(value.getClass()) == ObjectKind.VALUE) {
            return true;
        }
        return (value instanceof Collection<?> || value instanceof Map<?, ?>)
                && ScriptLoader.of(value.getClass()) == null
                && value.getClass().getName().matches(".*(Immutable|Unmodifiable|Collections\\$(Empty|Singleton)).*");
    }

    private static Stream<?> contentsOf(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.stream();
        } else if (value instanceof Collection<?> items) {
            return items.stream();
        } else if (value instanceof Map<?, ?> map) {
            return Stream.concat(map.keySet().stream(), map.values().stream());
        }
        return value instanceof Record && hasParts(value)
                ? ObjectKind.stateFields(value.getClass()).stream().map(field -> field.get(value))
                : Stream.empty();
    }

    /** The value and every object that is reachable from it. Enum constants are included, but not entered. */
    static Set<Object> reach(@Nullable Object value) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Walk walk = new Walk(object -> !seen.add(object) || object instanceof Enum<?> ? null : adapterOf(object));
        walk.add(value);
        walk.run();
        return seen;
    }

    /** An adapter for the object's references, or null for a plain value or an object of the engine or the JVM. */
    public static @Nullable Adapter adapterOf(Object object) {
        try {
            return object instanceof Object[]
                    ? ArrayAdapter.INSTANCE
                    : hasParts(object) ? new FieldsAdapter(ObjectKind.stateFields(object.getClass())) : null;
        } catch (LinkageError optionalDependency) {
            return null;
        }
    }

    private static boolean hasParts(Object object) {
        return hasParts(object.getClass());
    }

    public static boolean hasParts(Class<?> type) {
        return ObjectKind.of(type) == ObjectKind.FIELDS && !TypeReachability.isEnginePart(type);
    }

    private boolean pair(@Nullable Object one, @Nullable Object other) {
        if (one == null || other == null || one == other) {
            return one == other;
        }
        Object known = partners.get(one);
        if (known != null) {
            return known == other;
        }
        if (one.getClass() != other.getClass() || one instanceof Enum<?> || one instanceof Component) {
            return false;
        }
        if (!one.getClass().isArray() && !hasParts(one)) {
            return one.equals(other);
        }
        partners.put(one, other);
        return open.add(one);
    }

    private boolean pairParts(Object one, Object other) {
        if (one instanceof Object[] items) {
            return pairAll(Arrays.asList(items), Arrays.asList((Object[]) other));
        } else if (one.getClass().isArray()) {
            return Objects.deepEquals(one, other);
        } else if (one instanceof Forwarder callback) {
            Forwarder.State first = callback.state();
            Forwarder.State second = ((Forwarder) other).state();
            return first.site() == second.site()
                    && (first.site() == null
                            ? pair(first.target(), second.target())
                            : pairAll(
                                    CallbackSite.capturesOf(requireNonNull(first.target())),
                                    CallbackSite.capturesOf(requireNonNull(second.target()))));
        } else if (Layout.isJdk(one.getClass()) && one instanceof Map<?, ?> map) {
            // Compare the entries and not the fields, as a map's capacity and modification count depend on its past.
            return pairAll(map.keySet(), ((Map<?, ?>) other).keySet())
                    && pairAll(map.values(), ((Map<?, ?>) other).values());
        } else if (Layout.isJdk(one.getClass()) && one instanceof Collection<?> items) {
            return pairAll(items, (Collection<?>) other);
        }
        return fieldsOf(one.getClass())
                .allMatch(field -> field.isReference()
                        ? pair(field.get(one), field.get(other))
                        : field.bits(one) == field.bits(other));
    }

    /** The fields that hold an object's state, with those that patches have added, and without Molt's own. */
    public static Stream<OpenField> fieldsOf(Class<?> type) {
        return Stream.concat(
                ObjectKind.stateFields(type).stream()
                        .filter(field -> ScriptLoader.of(field.field().getDeclaringClass()) == null),
                Layout.of(type).instanceFields().stream()
                        .filter(field -> ScriptLoader.of(field.getDeclaringClass()) != null
                                && !field.getName().equals(HashField.NAME))
                        .map(OpenField::of));
    }

    private boolean pairAll(Collection<?> ones, Collection<?> others) {
        Iterator<?> partner = others.iterator();
        return ones.size() == others.size() && ones.stream().allMatch(one -> pair(one, partner.next()));
    }
}
