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
 * Finds the surviving scripts that a reload must look at. Most are self-contained: whatever else is reloaded, none of their
 * fields, statics or captures can lead to it. That is worked out once for a loader, and again when another type is extended.
 */
public final class LoadersToScan {
    private final Generation generation;
    private final Set<String> extended;
    private @Nullable TypeReachability anyReload;

    public LoadersToScan(Generation generation) {
        this.generation = generation;
        extended = generation.program().extendedTypes();
    }

    /** Finds the self-contained loaders now, on any thread, so that the next reload need not hold up the game for that. */
    public void prepare() {
        toSearch(Set.of());
    }

    /** The loaders that stay, have state, and are not self-contained. */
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

    /** The class itself, its statics' types, and what its lambdas capture. */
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
