package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies and restores the state of futures, latches, semaphores, phasers and locks. Their lists of waiting threads are
 * never written, as those belong to the threads.
 */
public final class Synchronizers {
    private static final List<Class<?>> TYPES = List.of(
            CompletableFuture.class,
            FutureTask.class,
            CountDownLatch.class,
            Semaphore.class,
            Phaser.class,
            ReentrantLock.class);

    private static final String WAITING_THREAD = "Signaller";

    private Synchronizers() {}

    public static boolean includes(Class<?> type) {
        return TYPES.stream().anyMatch(each -> each.isAssignableFrom(type));
    }

    /**
     * Whether it is the class of a callback that waits in a {@code CompletableFuture}, as {@code thenApply} adds one.
     */
    public static boolean isCallback(Class<?> type) {
        return isInAStack(type) && !type.getSimpleName().equals(WAITING_THREAD);
    }

    /**
     * The futures that are completed along with this one on the same thread, such as the result of its
     * {@code thenApply}.
     */
    public static List<CompletableFuture<?>> dependentsOf(CompletableFuture<?> future) {
        List<CompletableFuture<?>> dependents = new ArrayList<>();
        for (Object entry : stackOf(future)) {
            // For a callback that waits for two futures, as with thenCombine, the second future holds only a proxy,
            // whose field "base" is the real callback.
            Object base = valueOf(entry, "base");
            Object callback = base == null ? entry : base;
            if (valueOf(callback, "executor") == null
                    && valueOf(callback, "dep") instanceof CompletableFuture<?> dependent) {
                dependents.add(dependent);
            }
        }
        return dependents;
    }

    /**
     * Copies a synchronizer's state. For a future, the result is an array of its fields' values. For a lock, latch,
     * semaphore or phaser, it is a {@code long[]} with one number, such as the count.
     */
    static Object copy(Object object) {
        if (object instanceof CompletableFuture<?> || object instanceof FutureTask<?>) {
            return fieldsOfFuture(object).stream()
                    .map(field -> field.get(object))
                    .toArray();
        } else if (object instanceof ReentrantLock lock) {
            return new long[] {lock.getHoldCount()};
        } else if (object instanceof Phaser) {
            return new long[] {OpenField.of(Phaser.class, "state").bits(object)};
        }
        return new long[] {
            object instanceof CountDownLatch latch ? latch.getCount() : ((Semaphore) object).availablePermits()
        };
    }

    /**
     * Writes back what {@link #copy} returned.
     *
     * @param isAdvancedByOthers whether another thread completes this future, or changes this count. What that thread
     *     has done is then kept, because it will not do it a second time
     */
    static void restore(Object object, Object copy, boolean isAdvancedByOthers) {
        if (copy instanceof Object[] values) {
            restoreFuture(object, values, isAdvancedByOthers);
        } else if (object instanceof ReentrantLock lock) {
            restoreHolds(lock, ((long[]) copy)[0]);
        } else if (!isAdvancedByOthers) {
            restoreCount(object, ((long[]) copy)[0]);
        }
    }

    private static void restoreFuture(Object future, @Nullable Object[] values, boolean isAdvancedByOthers) {
        // A CompletableFuture has no result until it is done, and the first state of a FutureTask is zero.
        boolean wasDone = values[0] != null && !(future instanceof FutureTask<?> && values[0].equals(0));
        boolean isDone =
                future instanceof FutureTask<?> task ? task.isDone() : ((CompletableFuture<?>) future).isDone();
        boolean isAwaited = future instanceof CompletableFuture<?> stage
                && stackOf(stage).stream().anyMatch(entry -> !isCallback(entry.getClass()));
        // A FutureTask that was unfinished in the snapshot and still is has nothing to restore. Writing its fields
        // could overwrite the result of a thread that is finishing it just now.
        boolean isUnchangedTask = future instanceof FutureTask<?> && !wasDone && !isDone;
        if (isAwaited || isUnchangedTask || isAdvancedByOthers && isDone && !wasDone) {
            return;
        }
        List<OpenField> fields = fieldsOfFuture(future);
        for (int i = wasDone || isDone ? 0 : 1; i < values.length; i++) {
            fields.get(i).set(future, values[i]);
        }
    }

    /** Returns the fields that hold a future's state. The first is the one that tells whether it is done. */
    private static List<OpenField> fieldsOfFuture(Object future) {
        return future instanceof FutureTask<?>
                ? Stream.of("state", "callable", "outcome")
                        .map(name -> OpenField.of(FutureTask.class, name))
                        .toList()
                : Stream.of("result", "stack")
                        .map(name -> OpenField.of(CompletableFuture.class, name))
                        .toList();
    }

    /**
     * Locks or unlocks until the calling thread's hold count is {@code holds}. A lock that another thread holds is left
     * alone.
     */
    private static void restoreHolds(ReentrantLock lock, long holds) {
        while (lock.getHoldCount() > holds) {
            lock.unlock();
        }
        boolean isFree = true;
        while (isFree && lock.getHoldCount() < holds) {
            isFree = lock.tryLock();
        }
    }

    /**
     * Writes the count into the object's private state. That alone wakes no waiting thread, so a latch is taken from 1
     * to 0 by {@code countDown}, and a semaphore gets a {@code release(0)}.
     */
    private static void restoreCount(Object object, long count) {
        OpenField state = OpenField.of(AbstractQueuedSynchronizer.class, "state");
        if (object instanceof CountDownLatch latch) {
            state.setBits(OpenField.of(CountDownLatch.class, "sync").get(latch), count == 0 ? 1 : count);
            if (count == 0) {
                latch.countDown();
            }
        } else if (object instanceof Semaphore semaphore) {
            state.setBits(OpenField.of(Semaphore.class, "sync").get(semaphore), count);
            semaphore.release(0);
        } else {
            OpenField.of(Phaser.class, "state").setBits(object, count);
        }
    }

    private static boolean isInAStack(Class<?> type) {
        return OpenField.of(CompletableFuture.class, "stack").type().isAssignableFrom(type);
    }

    /** The callbacks and threads that wait for the future. */
    private static List<Object> stackOf(CompletableFuture<?> future) {
        List<Object> entries = new ArrayList<>();
        Object entry = OpenField.of(CompletableFuture.class, "stack").get(future);
        for (; entry != null; entry = valueOf(entry, "next")) {
            entries.add(entry);
        }
        return entries;
    }

    /** Returns the value of the callback's field with that name, or null if it has no such field. */
    private static @Nullable Object valueOf(Object callback, String name) {
        return OpenField.instanceFieldsOf(callback.getClass()).stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .map(field -> field.get(callback))
                .orElse(null);
    }
}
