package dev.molt.internal.reload.load;

import dev.molt.internal.reload.runtime.ScriptFinder;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads' context class loader, which finds libraries and scripts. When the JDK or Jackson looks up a class
 * through it, the JVM caches the answer for good. So this loader defines no class itself, and a swap can replace it
 * with a fresh one.
 */
final class ContextLoader extends ClassLoader implements ScriptFinder {
    static {
        registerAsParallelCapable();
    }

    private final LibraryLoader libraries;
    private final Set<String> handedOut = ConcurrentHashMap.newKeySet();

    ContextLoader(LibraryLoader libraries) {
        super("context", libraries);
        this.libraries = libraries;
    }

    @Override
    public @Nullable ClassLoader loaderOfScript(String name) {
        return libraries.loaderOfScript(name);
    }

    /**
     * Returns the script classes that the JVM has cached for this loader. A look-up by name through this loader goes on
     * finding a cached class even after a swap has replaced it.
     */
    Stream<Class<?>> boundClasses() {
        return handedOut.stream().<Class<?>>map(this::findLoadedClass).filter(Objects::nonNull);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ClassLoader own = loaderOfScript(name);
        if (own == null) {
            return libraries.loadOtherThanScript(name);
        }
        handedOut.add(name);
        return own.loadClass(name);
    }
}
