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

        /** The sender waits without a time limit, so the reply must be delivered even when the heap is full. */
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
         * The sender may check for leaks as soon as it has the reply, so the reference to the work is dropped first.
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

    /** Cancelling the result withdraws work that has not begun. */
    public <T> CompletableFuture<T> post(Supplier<T> work) {
        return post(() -> false, work);
    }

    /**
     * Runs {@code slice} for as long as it returns true, each time behind what has been posted meanwhile, and then {@code work}. The
     * sender has nothing to do in between, so it needs no memory while a script is filling the heap.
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

    /** Does the work that is waiting now. What arrives meanwhile waits, so that frames are never starved. */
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
        // A script may have left the flag set, which would turn every sleep into a spin.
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
