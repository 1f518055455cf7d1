package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a swap knows about particular libraries. Any other library object is treated as plain fields. */
final class Libraries {
    /**
     * The names of the fields in which libraries cache reflection data, by the class that declares them. A swap clears
     * these caches, as they would not list a field that the save adds.
     */
    private static final Map<String, List<String>> CACHES = Map.of(
            "com.google.gson.Gson", List.of("typeTokenCache"),
            "com.badlogic.gdx.utils.Json", List.of("typeToFields", "classToDefaultValues"));

    /** Clears the caches of a Jackson {@code ObjectMapper}. The swap does not search or update the mapper's fields. */
    static final Migration CLEAR_CACHE = new Migration() {
        @Override
        public Object replacementFor(Object mapper) {
            ((ObjectMapper) mapper).clearCaches();
            return mapper;
        }
    };

    private static final Set<String> GDX_TABLES =
            Set.of("ObjectMap", "ObjectSet", "ObjectIntMap", "ObjectFloatMap", "ObjectLongMap");

    private Libraries() {}

    static boolean isCache(Class<?> type) {
        return ObjectMapper.class.isAssignableFrom(type);
    }

    /** Returns an action that clears the {@link #CACHES} in an object of that class, or null if it has none. */
    static @Nullable Consumer<Object> cacheClearer(Class<?> type) {
        List<OpenField> caches = OpenField.instanceFieldsOf(type).stream()
                .filter(field -> CACHES.getOrDefault(
                                field.field().getDeclaringClass().getName(), List.of())
                        .contains(field.name()))
                .toList();
        return caches.isEmpty()
                ? null
                : owner -> caches.forEach(field -> call(requireNonNull(field.get(owner)), "clear"));
    }

    /** Whether it is one of libGDX's hash tables, which do not implement {@code Map}. */
    static boolean isTable(Class<?> type) {
        return gdxTableOf(type) != null;
    }

    /**
     * Repairs a library's hash table that no longer finds its keys after the swap. A libGDX table is rehashed. Molt
     * cannot rehash another library's table, so the save waits. This is rarely needed, as a replaced key keeps its
     * identity hash.
     */
    static void repair(Object table, Carry carry) {
        Class<?> gdx = gdxTableOf(table.getClass());
        if (gdx != null) {
            repairGdx(table, gdx, carry);
        } else if (!Layout.isJdk(table.getClass())
                && carry.mapping.mayChangeHashes()
                && ScriptLoader.of(table.getClass()) == null) {
            Collection<?> keys =
                    table instanceof Map<?, ?> map ? map.keySet() : table instanceof Set<?> set ? set : Set.of();
            keys.stream()
                    .filter(key -> key != null && ScriptLoader.of(key.getClass()) != null && !keys.contains(key))
                    .findFirst()
                    .filter(key -> !carry.mapping.isRemadeByHooks())
                    .ifPresent(key -> {
                        throw new SaveWaits(
                                SourceFacts.placeOf(key.getClass(), ""),
                                "a library's " + table.getClass().getSimpleName()
                                        + " would no longer find its keys of this class, whose hash codes have changed");
                    });
        }
    }

    private static void repairGdx(Object table, Class<?> gdx, Carry carry) {
        @Nullable
        Object[] keys = (Object[]) requireNonNull(OpenField.of(gdx, "keyTable").get(table));
        Method locate = method(gdx, "locateKey", Object.class);
        if (IntStream.range(0, keys.length)
                .anyMatch(i -> keys[i] != null && !Integer.valueOf(i).equals(Reflect.call(locate, table, keys[i])))) {
            // Resizing swaps the arrays for new ones, so undoing it means putting the old ones back.
            OpenField.instanceFieldsOf(gdx).forEach(field -> carry.journal.set(field.field(), table, field.get(table)));
            Reflect.call(method(gdx, "resize", int.class), table, keys.length);
        }
    }

    private static @Nullable Class<?> gdxTableOf(Class<?> type) {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            if (each.getPackageName().equals("com.badlogic.gdx.utils")
                    && GDX_TABLES.contains(each.getSimpleName())
                    && Arrays.stream(each.getDeclaredMethods())
                            .anyMatch(method -> method.getName().equals("locateKey"))) {
                return each;
            }
        }
        return null;
    }

    private static void call(Object container, String name) {
        Reflect.call(method(container instanceof Map<?, ?> ? Map.class : container.getClass(), name), container);
    }

    private static Method method(Class<?> type, String name, Class<?>... parameters) {
        try {
            Method method = type.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
