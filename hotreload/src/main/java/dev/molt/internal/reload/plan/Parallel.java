package dev.molt.internal.reload.plan;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Shares work on many files among the processor's cores, on plain threads. A parallel stream would start the common
 * {@code ForkJoinPool}, which belongs to the user's program. That pool reads its system properties only once, so it
 * would miss those that the program's {@code main} sets later. The JDK's other pools are no help, as they start the
 * common pool too once a worker waits for a task.
 */
public final class Parallel {
    /** A thread is not worth starting for fewer items. */
    private static final int ITEMS_PER_THREAD = 16;

    private Parallel() {}

    /** Returns once the action has run for each item, on this thread or another. It rethrows what the action throws. */
    public static <T> void forEach(List<T> items, Consumer<T> action) {
        AtomicInteger next = new AtomicInteger();
        Runnable work = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                action.accept(items.get(i));
            }
        };
        List<FutureTask<Boolean>> others = Stream.generate(() -> new FutureTask<>(work, true))
                .limit(Math.min(Runtime.getRuntime().availableProcessors() - 1, items.size() / ITEMS_PER_THREAD))
                .toList();
        for (FutureTask<Boolean> task : others) {
            Thread thread = new Thread(task, "molt-worker");
            thread.setDaemon(true);
            thread.start();
        }
        work.run();
        others.forEach(Parallel::await);
    }

    private static void await(FutureTask<Boolean> task) {
        try {
            task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }
}
