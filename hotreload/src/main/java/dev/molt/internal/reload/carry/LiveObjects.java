package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.ArrayAdapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.ThreadLocals;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live objects of some script classes, starting from the same roots as a swap. It changes nothing, and skips
 * fields whose declared types cannot lead to such an object.
 */
public final class LiveObjects {
    private final Set<Class<?>> wanted;
    private final TypeReachability reachability;
    private final Map<Class<?>, Optional<Adapter>> adapters = new IdentityHashMap<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Object> found = new ArrayList<>();
    private final Walk walk = new Walk(this::enter);
    private final CallCursor cursor;

    private LiveObjects(Generation generation, Set<Class<?>> wanted, CallCursor cursor) {
        this.wanted = wanted;
        this.cursor = cursor;

        reachability = TypeReachability.ofObjects(generation, this::isWanted);
    }

    /**
     * The objects of those classes and their subclasses. Components that are in the world come from their pools,
     * without a search.
     */
    public static List<Object> of(Set<Class<?>> classes, LiveWorld world, Generation generation) {
        return of(classes, world, generation, any -> true);
    }

    /**
     * Finds the objects of those classes and their subclasses, searching only the statics that {@code isRoot} accepts.
     */
    public static List<Object> of(
            Set<Class<?>> classes, LiveWorld world, Generation generation, Predicate<Field> isRoot) {
        if (classes.stream().allMatch(Component.class::isAssignableFrom)) {
            return world.pools().list(type -> classes.stream().anyMatch(each -> each.isAssignableFrom(type))).stream()
                    .flatMap(pool -> pool.slots().stream())
                    .<Object>map(slot -> requireNonNull(slot.component()))
                    .toList();
        }
        Function<List<Object>, List<Object>> search = roots -> search(classes, world, generation, isRoot, roots);
        return generation.platform().isPlain()
                ? Census.take(classes, generation, search)
                : search.apply(otherRoots(world, generation));
    }

    private static List<Object> search(
            Set<Class<?>> classes,
            LiveWorld world,
            Generation generation,
            Predicate<Field> isRoot,
            List<Object> otherRoots) {
        LiveObjects search = new LiveObjects(generation, classes, world.cursor());
        for (Pool pool : world.pools()
                .list(type -> search.isWanted(type) || search.adapterOf(type).isPresent())) {
            pool.slots().forEach(slot -> search.walk.add(slot.component()));
        }
        otherRoots.forEach(search.walk::add);
        List<OpenField> statics = new ArrayList<>(LibraryStatics.of(
                generation,
                generation.loadersOf(classes.stream()
                        .map(ScriptLoader::of)
                        .filter(Objects::nonNull)
                        .map(ScriptLoader::anyPath)
                        .toList()),
                search.reachability));
        for (ScriptLoader loader : generation.loaders()) {
            loader.initializedClasses().stream()
                    .flatMap(type -> OpenField.staticsOf(type).stream())
                    .filter(search::mayLead)
                    .forEach(statics::add);
        }
        statics.stream().filter(field -> isRoot.test(field.field())).forEach(field -> search.walk.add(field.get(null)));
        ThreadLocals.tables().forEach(search.walk::add);
        Timers.scheduled().forEach(search.walk::add);
        search.walk.run();
        return search.found;
    }

    /**
     * Returns the roots of a search besides the components and static fields: the timers and the host's objects, or for
     * a plain program the {@link Census#roots}. These can hold script objects that no component refers to.
     */
    public static List<Object> otherRoots(LiveWorld world, Generation generation) {
        if (generation.platform().isPlain()) {
            return Census.roots(generation);
        }
        world.ticker().sweep();
        return Stream.concat(world.ticker().jobs().stream(), world.context().hostObjects().stream())
                .toList();
    }

    private boolean isWanted(Class<?> type) {
        return wanted.stream().anyMatch(each -> each.isAssignableFrom(type));
    }

    private boolean mayLead(OpenField field) {
        return field.isReference() && reachability.mayLead(field.field().getGenericType());
    }

    private @Nullable Adapter enter(Object object) {
        Adapter adapter = adapterOf(object.getClass()).orElse(null);
        if (adapter == null || !seen.add(object)) {
            return null;
        }
        cursor.index++;
        if (isWanted(object.getClass())) {
            found.add(object);
        }
        return adapter;
    }

    private Optional<Adapter> adapterOf(Class<?> type) {
        return adapters.computeIfAbsent(type, unused -> {
            if (type.isArray()) {
                return reachability.mayLead(type) ? Optional.of(ArrayAdapter.INSTANCE) : Optional.empty();
            }
            if (ObjectKind.of(type) != ObjectKind.FIELDS && !isWanted(type) || TypeReachability.isEnginePart(type)) {
                return Optional.empty();
            }
            try {
                List<OpenField> fields = reachability.fieldsThatMayLead(type);
                return fields.isEmpty() && !isWanted(type) ? Optional.empty() : Optional.of(new FieldsAdapter(fields));
            } catch (LinkageError | TypeNotPresentException optionalDependency) {
                return Optional.empty();
            }
        });
    }
}
