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
    /**
     * The first pause between two checks for leaks. The pauses double, and add up to about three seconds, which gives
     * the JIT time to finish a long method and release its classes.
     */
    private static final long FIRST_PAUSE_MILLIS = 25;

    private static final long LAST_PAUSE_MILLIS = 1600;

    /** An old loader that is still alive, with the threads that probably hold it. */
    public record Leak(List<String> files, List<String> threads) {}

    private final WeakList<ScriptLoader> retired = new WeakList<>();

    public void retire(Collection<ScriptLoader> loaders) {
        loaders.forEach(retired::add);
        // Clear Jackson's global type cache. Every ObjectMapper that a script makes shares it, and it would keep the
        // old classes in memory.
        if (loaders.stream()
                .flatMap(loader -> loader.units().stream())
                .anyMatch(unit -> unit.file().names().contains("ObjectMapper"))) {
            TypeFactory.defaultInstance().clearCache();
        }
    }

    /**
     * Returns the replaced class loaders that stay in memory even after a wait. It calls {@code survivors} repeatedly,
     * with pauses, until every remaining loader is held by a known thread, or about three seconds have passed. One
     * check is not enough, as the JIT keeps a class in memory while it compiles it.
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

    /**
     * Runs the garbage collector, and returns the retired loaders that are still in memory. One in
     * {@code keptOnPurpose} is reported only if a thread holds it.
     */
    public List<Leak> survivors(Set<ScriptLoader> keptOnPurpose) {
        if (retired.snapshot().isEmpty()) {
            // No loader can have leaked, so spare the game the pause of a garbage collection.
            return List.of();
        }
        TypeFactory.defaultInstance().clearCache();
        RecordHandles.clearCaches();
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
