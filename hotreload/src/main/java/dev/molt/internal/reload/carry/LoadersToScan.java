package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the scripts that a swap must search although it does not replace them. Most can be skipped because they are
 * <em>self-contained</em>: the declared types of their fields, statics and captured variables can never hold an object
 * of a swapped file. Fields of type {@code int} or {@code String} allow that, while one of type {@code Object} rules it
 * out.
 *
 * <p>The answer is cached for each loader, until the set of types that scripts extend changes.
 */
public final class LoadersToScan {
    private final Generation generation;
    private final Set<String> extended;
    private @Nullable TypeReachability anyReload;

    public LoadersToScan(Generation generation) {
        this.generation = generation;
        extended = generation.program().extendedTypes();
    }

    /**
     * Works out and caches which loaders' classes can never hold an object of a swapped file, so that the next swap
     * need not hold up the game to do that. It may be called on any thread.
     */
    public void prepare() {
        toSearch(Set.of());
    }

    /**
     * Returns the loaders whose objects and statics a swap must search, besides the {@code retiring} ones that it
     * replaces. They have initialized classes whose fields or captured variables could hold an object of a swapped
     * file.
     */
    Set<ScriptLoader> toSearch(Set<ScriptLoader> retiring) {
        Set<ScriptLoader> found = new LinkedHashSet<>();
        generation.forEachLoader(loader -> {
            if (!loader.selfContainment().isKnownAmong(extended)
                    && !loader.initializedClasses().isEmpty()
                    && !retiring.contains(loader)
                    && !loader.selfContainment().holdsAmong(extended, () -> isSelfContained(loader))) {
                found.add(loader);
            }
        });
        return found;
    }

    private boolean isSelfContained(ScriptLoader loader) {
        anyReload = anyReload == null ? TypeReachability.ofAnyReload(generation) : anyReload;
        try {
            return loader.units().stream()
                    .flatMap(unit -> unit.classes().keySet().stream())
                    .map(loader::load)
                    .flatMap(LoadersToScan::heldTypes)
                    .noneMatch(anyReload::mayLead);
        } catch (LinkageError | TypeNotPresentException optionalDependency) {
            return false;
        }
    }

    /**
     * Returns the declared types through which a class can hold objects: the class itself, for its instance fields, and
     * the types of its static fields and of the variables that its lambdas capture.
     */
    private static Stream<Type> heldTypes(Class<?> type) {
        List<Type> held = new ArrayList<>(List.of(type));
        Layout.of(type).staticFields().stream()
                .filter(field -> !field.isSynthetic())
                .forEach(field -> held.add(field.getGenericType()));
        if (!requireNonNull(SourceFacts.rewrittenOf(type)).sites().isEmpty()) {
            requireNonNull(ScriptLoader.of(type))
                    .methodsOf(type)
                    .filter(method -> method.getName().startsWith(Site.FACTORY_PREFIX))
                    .forEach(factory -> held.addAll(List.of(factory.getParameterTypes())));
        }
        return held.stream();
    }
}
