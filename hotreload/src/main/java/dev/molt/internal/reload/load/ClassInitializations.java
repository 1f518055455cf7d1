package dev.molt.internal.reload.load;

import dev.molt.internal.core.chance.ScriptChance;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the static initializers of one loader's classes. Reading a static would run its class's initializer, so a
 * reload asks here first. Safe on any thread.
 */
public final class ClassInitializations {
    private final Platform platform;

    private final Set<Class<?>> begun = ConcurrentHashMap.newKeySet();

    /** The classes whose static initializers are running or have thrown, each with the thread that began it. */
    private final Map<Class<?>, Thread> unfinished = new ConcurrentHashMap<>();

    private final Queue<Class<?>> finished = new ConcurrentLinkedQueue<>();
    /** The classes whose initialization a jump in time has taken back. They count as never used. */
    private final Set<Class<?>> undone = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Consumer<Class<?>> standIn;

    ClassInitializations(Platform platform) {
        this.platform = platform;
    }

    /**
     * From now on, calls {@code replacement} with each of this loader's classes that the JVM initializes, and skips the
     * class's own static initializer. Pass null to run the real initializers again.
     */
    public void replaceWith(@Nullable Consumer<Class<?>> replacement) {
        standIn = replacement;
    }

    /** Called as a class's static initializer begins. Returns false if the rest of it must be skipped. */
    boolean begin(Class<?> type) {
        unfinished.put(type, Thread.currentThread());
        begun.add(type);
        ScriptChance.beginInitializer(type);
        platform.unfinishedClasses().incrementAndGet();
        Consumer<Class<?>> replacement = standIn;
        if (replacement != null) {
            replacement.accept(type);
        }
        return replacement == null;
    }

    void finish(Class<?> type) {
        ScriptChance.endInitializer();
        unfinished.remove(type);
        finished.add(type);
        platform.unfinishedClasses().decrementAndGet();
        platform.initializationListeners().forEach(listener -> listener.accept(type));
    }

    /** Whether static initializers are being replaced just now; see {@link #replaceWith}. */
    public boolean isSkipping() {
        return standIn != null;
    }

    public void setUndone(Class<?> type, boolean isUndone) {
        if (isUndone) {
            undone.add(type);
        } else {
            undone.remove(type);
        }
    }

    boolean anyIsUndone() {
        return !undone.isEmpty();
    }

    boolean hasBegun(Class<?> type) {
        return begun.contains(type) && !undone.contains(type);
    }

    boolean hasFinished(Class<?> type) {
        return hasBegun(type) && !unfinished.containsKey(type);
    }

    /** Whether a static initializer has thrown, or is running just now. */
    boolean anyIsUnfinished() {
        return !unfinished.isEmpty();
    }

    /**
     * The classes whose static initializers have thrown on this thread. Call it only while the thread runs no script,
     * as an initializer that is still running looks the same.
     */
    public List<Class<?>> failedOnThisThread() {
        return unfinished.entrySet().stream()
                .filter(entry -> entry.getValue() == Thread.currentThread() && !undone.contains(entry.getKey()))
                .<Class<?>>map(Map.Entry::getKey)
                .toList();
    }

    /** The classes whose static initializers have finished, in that order. */
    Collection<Class<?>> finished() {
        return undone.isEmpty()
                ? finished
                : finished.stream().filter(type -> !undone.contains(type)).toList();
    }
}
