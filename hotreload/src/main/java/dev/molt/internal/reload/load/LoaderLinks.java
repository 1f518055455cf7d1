package dev.molt.internal.reload.load;

import dev.molt.internal.reload.plan.Graphs;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The delegation table of one {@link ScriptLoader}: for each class that it uses from another file, the loader that
 * defines that class. An entry never changes, so old code never sees a swapped class's new version. Safe on any thread.
 */
public final class LoaderLinks {
    private final ScriptLoader loader;
    private final Map<String, ScriptLoader> byClass = new ConcurrentHashMap<>();
    private final Set<ScriptLoader> foundByName = ConcurrentHashMap.newKeySet();

    LoaderLinks(ScriptLoader loader) {
        this.loader = loader;
    }

    /** Returns the loader to which requests for the named class are delegated, or null if none is recorded yet. */
    public @Nullable ScriptLoader to(String className) {
        return byClass.get(className);
    }

    void add(String className, ScriptLoader other) {
        byClass.putIfAbsent(className, other);
    }

    /**
     * The loaders in which this one has found classes by name alone, as {@code Class.forName} does, and not through a
     * reference in its compiled code.
     */
    Set<ScriptLoader> foundByName() {
        return foundByName;
    }

    /** Finds the loader of a script class for which there is no link, or returns null if no script has that class. */
    @Nullable
    ScriptLoader search(String className) {
        // First search the loaders that are linked indirectly. A generated class, such as a lambda's, may name a type
        // that appears only in the signature of an inherited method.
        for (ScriptLoader other :
                Graphs.reach(byClass.values(), each -> each.links().byClass.values())) {
            if (other.versionWith(className) != null) {
                return other;
            }
        }
        ClassesByName byName = loader.platform().classesByName();
        ScriptLoader found = byName.loaderOf(className, loader);
        if (found == null || found == loader) {
            return null;
        }
        if (foundByName.add(found)) {
            byName.noteAsker(loader);
        }
        add(className, found);
        return found;
    }
}
