package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.runtime.CallbackSite;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The {@link CallbackSite}s of one loader. A site is registered when it first runs, or when a reload moves a live
 * lambda to it. Safe on any thread.
 */
public final class LambdaRegistry {
    private final ScriptLoader loader;

    /** The registered lambda sites. A key is made of the source file's path and the site's id. */
    private final Map<String, CallbackSite> sites = new ConcurrentHashMap<>();

    LambdaRegistry(ScriptLoader loader) {
        this.loader = loader;
    }

    public Collection<CallbackSite> all() {
        return sites.values();
    }

    /** Returns the run-time object for a site, and creates it at the first call. */
    public CallbackSite of(Site site) {
        return sites.computeIfAbsent(
                keyOf(requireNonNull(loader.versionWith(site.host())), site.id()),
                unused -> new CallbackSite(loader.load(site.host()), site));
    }

    CallbackSite of(Class<?> caller, String id) {
        LoadedFile file = requireNonNull(loader.fileOf(caller));
        CallbackSite known = sites.get(keyOf(file, id));
        return known != null
                ? known
                : of(file.code().sites().stream()
                        .filter(site -> site.id().equals(id))
                        .findFirst()
                        .orElseThrow());
    }

    private static String keyOf(LoadedFile file, String id) {
        return file.unit().path() + " " + id;
    }
}
