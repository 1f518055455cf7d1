package dev.molt.internal.reload.load;

import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.WeakList;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds script classes for look-ups by name, such as {@code Class.forName("Boss")}. The JVM caches each loader's answer
 * for good, so a script that has done such a look-up, an <em>asker</em>, must be swapped whenever the class is. Safe on
 * any thread.
 */
public final class ClassesByName {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final WeakList<ScriptLoader> askers = new WeakList<>();
    private volatile Supplier<@Nullable Generation> current = () -> null;
    private volatile WeakReference<Generation> newest = new WeakReference<>(null);

    /**
     * Maps each file's path to the files that have looked up one of its classes by name. Of several files that share a
     * loader, only one appears, as key or as value, because they are swapped together anyway.
     */
    public Map<String, Set<String>> askers(Generation running) {
        Map<String, Set<String>> byFile = new HashMap<>();
        for (ScriptLoader asker : askers.snapshot()) {
            if (running.has(asker)) {
                asker.links()
                        .foundByName()
                        .forEach(found -> byFile.computeIfAbsent(found.anyPath(), unused -> new HashSet<>())
                                .add(asker.anyPath()));
            }
        }
        return byFile;
    }

    /**
     * Returns the files that must be swapped because they have looked up a class by name, and hold a version of it that
     * {@code generation} has replaced. That happens if a file's first look-up comes after a reload was planned.
     */
    public Set<String> outdatedAskers(Generation generation) {
        Set<String> paths = new TreeSet<>();
        for (ScriptLoader asker : askers.snapshot()) {
            if (generation.has(asker) && !asker.links().foundByName().stream().allMatch(generation::has)) {
                paths.add(asker.anyPath());
            }
        }
        return paths;
    }

    void follow(Supplier<@Nullable Generation> running) {
        current = running;
    }

    void noteNewest(Generation generation) {
        newest = new WeakReference<>(generation);
    }

    void noteAsker(ScriptLoader asker) {
        askers.add(asker);
    }

    /**
     * Returns the compiled files of the newest version of the scripts, even if its reload has not been committed yet.
     */
    List<CompiledFile> sources() {
        Generation next = newest.get();
        Generation known = next != null ? next : current.get();
        return known == null
                ? List.of()
                : known.program().units().values().stream().map(Unit::file).toList();
    }

    /** Whether a swap or a stop has replaced or removed that script class. */
    boolean isOutdated(Class<?> type) {
        Generation running = current.get();
        ScriptLoader loader = ScriptLoader.of(type);
        return running != null && loader != null && !running.has(loader);
    }

    /**
     * The loader of the class with that binary name, or null. During a reload, a look-up from new code, such as a new
     * initializer, finds the new class, while one from running code still finds the old.
     */
    @Nullable
    ScriptLoader loaderOf(String name, @Nullable ScriptLoader asker) {
        String className = name.replace('.', '/');
        Generation running = current.get();
        Generation next = newest.get();
        ScriptLoader present = running == null ? null : running.loaderOf(className);
        ScriptLoader coming = next == null ? null : next.loaderOf(className);
        if (running == null || next == null || present == coming) {
            return running == null ? coming : present;
        }
        boolean forNewCode = isArriving(asker, running, next)
                || STACK.walk(frames -> frames.anyMatch(
                        frame -> isArriving(ScriptLoader.of(frame.getDeclaringClass()), running, next)));
        return forNewCode ? coming : present;
    }

    private static boolean isArriving(@Nullable ScriptLoader loader, Generation running, Generation next) {
        return loader != null && next.has(loader) && !running.has(loader);
    }
}
