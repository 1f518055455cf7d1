package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.ArrayAdapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.ref.Reference;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The static tables in which the libraries on a host's class path look things up by class, such as Ashley's table of
 * component types. A swap exchanges the scripts' classes in them, but no snapshot holds them. So a jump in time must
 * exchange those classes again, or the code of that time would not find its entries.
 */
public final class HostRegistries {
    /** A place in a table that refers to a script's class. */
    private record Entry(Object holder, Adapter adapter, int index, Class<?> type) {}

    private HostRegistries() {}

    /** Replaces the classes of {@code from} in those tables by the classes of the same names in {@code to}. */
    public static void switchClasses(Generation from, Generation to) {
        Set<ScriptLoader> leaving = new HashSet<>(from.loaders());
        leaving.removeIf(to::has);
        LibraryStatics.ofTheHost(from, leaving).stream()
                .filter(HostRegistries::isKeyedByClass)
                .forEach(field -> switchClasses(entriesIn(field), leaving, to));
    }

    private static void switchClasses(List<Entry> entries, Set<ScriptLoader> leaving, Generation to) {
        Set<Class<?>> listed = entries.stream().map(Entry::type).collect(Collectors.toSet());
        for (Entry entry : entries) {
            Class<?> counterpart = leaving.contains(ScriptLoader.of(entry.type))
                    ? to.load(ScriptLoader.internalName(entry.type))
                    : null;
            // After a rerun, a table lists the classes of both plays, and each must keep its own entry.
            if (counterpart != null && !listed.contains(counterpart)) {
                entry.adapter.replace(entry.holder, entry.index, entry.type, counterpart);
            }
        }
    }

    private static boolean isKeyedByClass(OpenField field) {
        try {
            return field.field().getGenericType() instanceof ParameterizedType table
                    && Stream.of(table.getActualTypeArguments())
                            .limit(1)
                            .anyMatch(key -> TypeRules.erasure(key) == Class.class);
        } catch (LinkageError | TypeNotPresentException optionalDependency) {
            return false;
        }
    }

    private static List<Entry> entriesIn(OpenField table) {
        List<Entry> entries = new ArrayList<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Walk walk = new Walk(object -> {
            Adapter adapter = seen.add(object) ? adapterFor(object) : null;
            for (int i = 0; adapter != null && i < adapter.size(object); i++) {
                if (adapter.get(object, i) instanceof Class<?> type && ScriptLoader.of(type) != null) {
                    entries.add(new Entry(object, adapter, i, type));
                }
            }
            return adapter;
        });
        walk.add(table.get(null));
        walk.run();
        return entries;
    }

    /** Returns how to read a part of a table. It is null for the game's own objects, which the snapshot restores. */
    private static @Nullable Adapter adapterFor(Object object) {
        Class<?> type = object.getClass();
        if (object instanceof Object[]) {
            return ArrayAdapter.INSTANCE;
        } else if (ObjectKind.of(type) != ObjectKind.FIELDS
                || object instanceof Reference
                || ScriptLoader.of(type) != null
                || TypeReachability.isEnginePart(type)) {
            return null;
        }
        try {
            return new FieldsAdapter(ObjectKind.stateFields(type));
        } catch (LinkageError optionalDependency) {
            return null;
        }
    }
}
