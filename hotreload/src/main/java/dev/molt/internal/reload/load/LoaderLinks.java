package dev.molt.internal.reload.load;

import dev.molt.internal.reload.plan.Graphs;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Which other loader a script's loader asks for each class of another file. A link never changes, so old code never meets new. Safe on any thread. */
public final class LoaderLinks {
    private final ScriptLoader loader;
    private final Map<String, ScriptLoader> byClass = new ConcurrentHashMap<>();
    private final Set<ScriptLoader> foundByName = ConcurrentHashMap.newKeySet();

    LoaderLinks(ScriptLoader loader) {
        this.loader = loader;
    }

    /** Null if there is no link for that class yet. */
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

    /** Looks for a script class that has no link; null if there is no such class. */
    @Nullable
    ScriptLoader search(String className) {
        // A generated class may name a type that only an inherited method mentions.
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
