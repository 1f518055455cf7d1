package dev.molt.internal.core.session;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.script.Reflect;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that other threads post for the game thread, which does it between frames, in order. */
public final class Mailbox {
    private final class Task<T> {
        final CompletableFuture<T> reply = new CompletableFuture<>();
        private final BooleanSupplier slice;
        private @Nullable Supplier<T> work;

        Task(BooleanSupplier slice, Supplier<T> work) {
            this.slice = slice;
            this.work = work;
        }

        void run() {
            try {
                if (reply.isCancelled()) {
                    return;
                }
                if (slice.getAsBoolean()) {
                    enqueue(this);
                } else {
                    reply.complete(take().get());
                }
            } catch (Throwable thrown) {
                MemoryReserve.releaseFor(thrown);
                fail(thrown);
            }
        }

        /**
         * Completes the reply with the exception. If the heap is full, it releases reserved memory and tries again,
         * because the sender waits without a time limit.
         */
        private void fail(Throwable thrown) {
            while (!reply.isDone()) {
                try {
                    reply.completeExceptionally(thrown);
                } catch (OutOfMemoryError full) {
                    MemoryReserve.release();
                }
            }
        }

        /**
         * Returns the work, and clears this task's reference to it. The sender may check for leaked class loaders as
         * soon as it has the reply, and that reference would count as a leak.
         */
        private Supplier<T> take() {
            Supplier<T> taken = requireNonNull(work);
            work = null;
            return taken;
        }
    }

    private final Queue<Task<?>> tasks = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Thread waiting;
    private volatile boolean closed;

    /** Queues work for the game thread. Cancelling the returned future withdraws the work, unless it has begun. */
    public <T> CompletableFuture<T> post(Supplier<T> work) {
        return post(() -> false, work);
    }

    /**
     * Queues a long job in slices. The game thread calls {@code slice} until it returns false, and then {@code work}.
     * After each slice the job goes to the back of the queue, so other commands get their turn. The game thread
     * requeues the job itself, so the posting thread cannot run out of memory if a script fills the heap during a
     * slice.
     */
    public <T> CompletableFuture<T> post(BooleanSupplier slice, Supplier<T> work) {
        Task<T> task = new Task<>(slice, work);
        enqueue(task);
        return task.reply;
    }

    private void enqueue(Task<?> task) {
        tasks.add(task);
        if (closed) {
            close();
        }
        wake();
    }

    /** Posts the work and waits for it. What it throws is thrown here. */
    public <T> T call(Supplier<T> work) {
        try {
            return post(work).join();
        } catch (CompletionException e) {
            throw Reflect.rethrow(requireNonNull(e.getCause()));
        }
    }

    public void wake() {
        LockSupport.unpark(waiting);
    }

    /**
     * Runs the tasks that are queued now. Tasks that arrive meanwhile wait for the next call, so that they cannot keep
     * frames from running.
     */
    void deliver() {
        if (!tasks.isEmpty()) {
            for (int due = tasks.size(); due > 0; due--) {
                Task<?> task = tasks.poll();
                if (task != null) {
                    task.run();
                }
            }
        }
    }

    /** Sleeps that long, or until work arrives. */
    void await(long nanos) {
        waiting = Thread.currentThread();
        // Clear the interrupt flag. If a script had left it set, parkNanos would return at once, and the loop would
        // spin.
        Thread.interrupted();
        if (tasks.isEmpty()) {
            LockSupport.parkNanos(nanos);
        }
    }

    void close() {
        closed = true;
        for (Task<?> task = tasks.poll(); task != null; task = tasks.poll()) {
            task.reply.completeExceptionally(new MoltException("The engine has quit."));
        }
    }
}
