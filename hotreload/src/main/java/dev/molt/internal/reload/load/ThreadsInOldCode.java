package dev.molt.internal.reload.load;

import dev.molt.internal.core.script.ScriptOrigin;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the threads that a swap leaves running in replaced classes. For the thread that reloads. */
public final class ThreadsInOldCode {
    /** How long threads get to end that {@code beforeReload} has asked to. */
    private static final long GRACE_NANOS = 100_000_000;

    private final Set<Thread> named = Collections.newSetFromMap(new WeakHashMap<>());
    private Set<String> classNames = Set.of();
    private List<Thread> suspects = List.of();

    /** Call it before the commit: a stack does not tell old classes from new ones of the same name. */
    public void lookBefore(List<Class<?>> replaced, @Nullable Thread game) {
        classNames = replaced.stream().map(Class::getName).collect(Collectors.toSet());
        suspects = replaced.isEmpty()
                ? List.of()
                : Thread.getAllStackTraces().entrySet().stream()
                        .filter(each -> each.getKey() != game
                                && !named.contains(each.getKey())
                                && placeIn(each.getValue()).isPresent())
                        .map(Map.Entry::getKey)
                        .toList();
    }

    /** Tells of each of those threads that is still there, once, with the script line at which it stands. */
    public void nameRemaining(BiConsumer<Thread, String> listener) {
        long deadline = System.nanoTime() + GRACE_NANOS;
        for (Thread thread : suspects) {
            while (placeIn(thread.getStackTrace()).isPresent() && System.nanoTime() < deadline) {
                LockSupport.parkNanos(GRACE_NANOS / 20);
            }
            placeIn(thread.getStackTrace()).ifPresent(place -> {
                named.add(thread);
                listener.accept(thread, place);
            });
        }
        suspects = List.of();
    }

    private Optional<String> placeIn(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> ScriptOrigin.NAME.equals(frame.getClassLoaderName())
                        && classNames.contains(frame.getClassName()))
                .map(frame -> frame.getFileName() + ":" + Math.max(1, frame.getLineNumber()))
                .findFirst();
    }
}
