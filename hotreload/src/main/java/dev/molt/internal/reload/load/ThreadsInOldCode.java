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
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the threads that a swap would leave running in replaced classes. One is made for each commit. */
public final class ThreadsInOldCode {
    /** How long to wait for threads to end, as a script's {@code beforeReload} may just have told them to. */
    private static final long GRACE_NANOS = 100_000_000;

    public static final ThreadsInOldCode NONE = new ThreadsInOldCode(List.of(), any -> false);

    private final Set<String> classNames;
    private final List<Thread> suspects;

    /**
     * Finds the threads that are running a method of one of the {@code replaced} classes, ignoring those that
     * {@code counts} rejects. Reading all stacks is slow, so call it before the commit, and not on the game thread.
     */
    public ThreadsInOldCode(List<Class<?>> replaced, Predicate<Thread> counts) {
        classNames = replaced.stream().map(Class::getName).collect(Collectors.toSet());
        suspects = replaced.isEmpty()
                ? List.of()
                : Thread.getAllStackTraces().entrySet().stream()
                        .filter(each -> counts.test(each.getKey())
                                && placeIn(each.getValue()).isPresent())
                        .map(Map.Entry::getKey)
                        .toList();
    }

    /**
     * Gives the threads a short time to leave the old code. Then calls the listener for each one that is still in it,
     * with the script line that it is running.
     */
    public void nameRemaining(BiConsumer<Thread, String> listener) {
        long deadline = System.nanoTime() + GRACE_NANOS;
        for (Thread thread : suspects) {
            while (placeIn(thread.getStackTrace()).isPresent() && System.nanoTime() < deadline) {
                LockSupport.parkNanos(GRACE_NANOS / 20);
            }
            placeIn(thread.getStackTrace()).ifPresent(place -> listener.accept(thread, place));
        }
    }

    /** The threads that are in any script's code just now. The set does not keep them alive. */
    public static Set<Thread> inScripts() {
        Set<Thread> threads = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
        Thread.getAllStackTraces().forEach((thread, stack) -> {
            if (Arrays.stream(stack).anyMatch(frame -> ScriptOrigin.NAME.equals(frame.getClassLoaderName()))) {
                threads.add(thread);
            }
        });
        return threads;
    }

    private Optional<String> placeIn(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> ScriptOrigin.NAME.equals(frame.getClassLoaderName())
                        && classNames.contains(frame.getClassName()))
                .map(frame -> frame.getFileName() + ":" + Math.max(1, frame.getLineNumber()))
                .findFirst();
    }
}
