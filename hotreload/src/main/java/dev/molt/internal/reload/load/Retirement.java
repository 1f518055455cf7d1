package dev.molt.internal.reload.load;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.WeakList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimerTask;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Keeps weak references to replaced loaders, to report those that are never collected. Safe on any thread. */
public final class Retirement {
    /** The pauses double, and add up to about three seconds. The JIT may need one for a long method. */
    private static final long FIRST_PAUSE_MILLIS = 25;

    private static final long LAST_PAUSE_MILLIS = 1600;

    /** An old loader that is still alive, with the threads that probably hold it. */
    public record Leak(List<String> files, List<String> threads) {}

    private final WeakList<ScriptLoader> retired = new WeakList<>();

    public void retire(Collection<ScriptLoader> loaders) {
        loaders.forEach(retired::add);
        // Every mapper that a script makes shares this cache, and it holds classes strongly.
        if (loaders.stream()
                .flatMap(loader -> loader.units().stream())
                .anyMatch(unit -> unit.file().names().contains("ObjectMapper"))) {
            TypeFactory.defaultInstance().clearCache();
        }
    }

    /**
     * Asks for the survivors until a thread accounts for each, or the time is up. The JIT holds every class that it is
     * compiling or inlining, so a loader may outlive a collection and be no leak.
     */
    public static List<Leak> lasting(Supplier<List<Leak>> survivors) {
        List<Leak> left = survivors.get();
        for (long pause = FIRST_PAUSE_MILLIS;
                pause <= LAST_PAUSE_MILLIS
                        && left.stream().anyMatch(leak -> leak.threads().isEmpty());
                pause *= 2) {
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
            left = survivors.get();
        }
        return left;
    }

    /** The old loaders that outlive one garbage collection, but for those that are kept on purpose and that no thread holds. */
    public List<Leak> survivors(Set<ScriptLoader> keptOnPurpose) {
        if (retired.snapshot().isEmpty()) {
            // A collection would pause the game for nothing.
            return List.of();
        }
        TypeFactory.defaultInstance().clearCache();
        System.gc();
        Map<Thread, StackTraceElement[]> threads = Thread.getAllStackTraces();
        return retired.snapshot().stream()
                .distinct()
                .filter(loader -> !keptOnPurpose.contains(loader)
                        || !threadsHolding(loader, threads).isEmpty())
                .map(loader ->
                        new Leak(loader.units().stream().map(Unit::path).toList(), threadsHolding(loader, threads)))
                .toList();
    }

    private static List<String> threadsHolding(ScriptLoader loader, Map<Thread, StackTraceElement[]> threads) {
        Set<String> classNames =
                loader.initializedClasses().stream().map(Class::getName).collect(Collectors.toSet());
        boolean hasTimerTask = loader.initializedClasses().stream().anyMatch(TimerTask.class::isAssignableFrom);
        return threads.entrySet().stream()
                .filter(entry -> entry.getKey().getClass().getClassLoader() == loader
                        || hasTimerTask && entry.getKey().getClass().getName().equals("java.util.TimerThread")
                        || Arrays.stream(entry.getValue())
                                .anyMatch(frame -> ScriptOrigin.NAME.equals(frame.getClassLoaderName())
                                        && classNames.contains(frame.getClassName())))
                .map(entry -> entry.getKey().getName())
                .distinct()
                .sorted()
                .toList();
    }
}
